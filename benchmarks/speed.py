"""Time the whole job, files to published tables, beside the peer on the same files.

    python benchmarks/speed.py SHARED [FILE...] [--peer-python PYTHON] [--set LINE]

The peer, SHARED/tools/peer_triples.py, needs a Python with spacy and textacy. Memory is the peak
of the summed proportional set sizes of the command, its workers and its PostgreSQL server.
"""

import argparse
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from harness import PROGRAM, Home, home

from broadsheet.models import locate_model
from broadsheet.settings import Settings

DENSE_DAYS = "data/news/webz/2023-12-2[89].jsonl.xz"


def megabytes(roots: list[int]) -> float:
    total = 0
    for pid in roots:
        with suppress(psutil.Error):
            root = psutil.Process(pid)
            total += sum(p.memory_full_info().pss for p in (root, *root.children(recursive=True)))
    return total / 1e6


def measure(
    command: list[object], environment: dict[str, str], folder: Path
) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    start, peak = time.perf_counter(), 0.0
    process = subprocess.Popen(list(map(str, command)), env=environment, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        servers = (path.read_text().split()[:1] for path in folder.glob("*/data/postmaster.pid"))
        peak = max(peak, megabytes([process.pid, *(int(pid) for pids in servers for pid in pids)]))
        with suppress(subprocess.TimeoutExpired):
            process.wait(2)
    if process.returncode:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - start, peak


def timed(broadsheet: Home, *arguments: object) -> str:
    seconds, peak = measure([PROGRAM, *arguments], broadsheet.environment, broadsheet.folder)
    return f"{seconds:.1f} s, {peak:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("files", nargs="*", type=Path, help="the two dense days by default")
    parser.add_argument("--peer-python", default=sys.executable)
    parser.add_argument("--set", action="append", default=[], help="a line of settings.toml")
    options = parser.parse_args()
    files = options.files or sorted(options.shared.glob(DENSE_DAYS))
    with home() as broadsheet:
        broadsheet.configure(options.set)
        model = locate_model(Settings().model, broadsheet.folder)
        environment = {**broadsheet.environment, "OPENBLAS_NUM_THREADS": "1"}
        ours = measure([PROGRAM, "run", *files], environment, broadsheet.folder)
        rebuild = measure([PROGRAM, "discover", "--rebuild"], environment, broadsheet.folder)
        articles = broadsheet.query("SELECT count(*) FROM news.articles")[0]["count"]
        broadsheet("db", "stop")
        command = [options.peer_python, options.shared / "tools" / "peer_triples.py", model, *files]
        peer = measure(command, environment, broadsheet.folder)
    for name, (seconds, peak) in {"run": ours, "rebuild": rebuild, "peer": peer}.items():
        print(f"{name}: {seconds:.0f} s, {articles / seconds:.1f} articles a second, {peak:.0f} MB")
    print(f"{peer[0] / ours[0]:.2f} times the peer's speed on {articles} articles")


if __name__ == "__main__":
    main()
