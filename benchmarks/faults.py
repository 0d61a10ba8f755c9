"""Disturb a night, run it again, and compare the end with that of an undisturbed one.

    python benchmarks/faults.py SHARED [kills] [server] [disk] [together]

`disk` mounts a tmpfs, so it needs root.
"""

import argparse
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
from harness import Home, home

KILLS = 30
SPARE_MEGABYTES = (0, 1, 3, 6)
ARTICLES = "SELECT external_id, title, event_id IS NULL AS waits FROM news.articles ORDER BY 1, 2"
BLOCKED = "SELECT count(*) FROM pg_locks WHERE NOT granted"


def ending(broadsheet: Home) -> object:
    return broadsheet.facts(), broadsheet.query(ARTICLES)


class Night:
    """A stopped home with one day's tables, and the command that adds another day."""

    def __init__(self, news: Path, folder: Path) -> None:
        self.folder = folder
        self.command = "run", news / "2023-12-31.jsonl.xz"
        self.backfill = "backfill", "2023-12-23", "2023-12-23", news / "2023-12-23.jsonl.xz"
        with home(folder) as broadsheet:
            broadsheet("run", news / "2023-12-24.jsonl.xz")
        with self.copy() as broadsheet:
            started = time.monotonic()
            broadsheet(*self.command)
            self.seconds, self.expected = time.monotonic() - started, ending(broadsheet)

    @contextmanager
    def copy(self, parent: Path | None = None) -> Iterator[Home]:
        with tempfile.TemporaryDirectory(dir=parent) as scratch:
            shutil.copytree(self.folder, scratch, dirs_exist_ok=True)
            with home(Path(scratch)) as broadsheet:
                yield broadsheet

    def recovers(self, broadsheet: Home) -> bool:
        broadsheet(*self.command)
        return ending(broadsheet) == self.expected


def orphans(broadsheet: Home) -> list[psutil.Process]:
    """Processes of this home that are still there after a few seconds. Its server has no home."""
    own = [
        process
        for process in psutil.process_iter(["environ"])
        if (process.info["environ"] or {}).get("BROADSHEET_HOME") == str(broadsheet.folder)
    ]
    return [p for p in psutil.wait_procs(own, timeout=5)[1] if p.status() != psutil.STATUS_ZOMBIE]


def kills(night: Night) -> Iterator[tuple[str, bool]]:
    chance, done = random.Random(0), 0
    while done < KILLS:
        with night.copy() as broadsheet:
            moment, run = chance.uniform(0, night.seconds), broadsheet.start(*night.command)
            time.sleep(moment)
            run.kill()
            if run.wait() == -signal.SIGKILL:
                done += 1
                well = not orphans(broadsheet) and night.recovers(broadsheet)
                yield f"killed at {moment:.1f} s", well


def server(night: Night) -> Iterator[tuple[str, bool]]:
    """A lock holds the run between writing its rows and their evidence, and there it is cut off."""
    for stop in (signal.SIGINT, signal.SIGQUIT, signal.SIGKILL):
        with night.copy() as broadsheet:
            blocker = psycopg.connect(broadsheet("db", "url").strip())
            blocker.execute("LOCK broadsheet_private.evidence IN SHARE MODE")
            run = broadsheet.start(*night.command)
            while run.poll() is None and blocker.execute(BLOCKED).fetchone() == (0,):
                time.sleep(0.1)
            pid_file = broadsheet.folder / "postgres" / "data" / "postmaster.pid"
            os.kill(int(pid_file.read_text().split()[0]), stop)
            said = run.communicate()[1].splitlines()[-1]
            blocker.close()
            well = run.returncode == 1 and night.recovers(broadsheet)
            yield f"{stop.name} ({said})", well


def disk(night: Night) -> Iterator[tuple[str, bool]]:
    for spare in SPARE_MEGABYTES:
        with small_disk() as mounted, night.copy(mounted) as broadsheet:
            broadsheet("status")
            ballast = mounted / "ballast"
            with suppress(OSError):
                ballast.write_bytes(bytes(shutil.disk_usage(mounted).free - spare * 2**20))
            run = broadsheet.start(*night.command)
            said = (run.communicate()[1].splitlines() or [""])[-1]
            ballast.unlink()
            outcome = f"exit {run.returncode}: {said}"
            yield f"{spare} MB free ({outcome})", night.recovers(broadsheet)


@contextmanager
def small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", folder], check=True)


def together(night: Night) -> Iterator[tuple[str, bool]]:
    commands, in_turn = (night.command, night.backfill), []
    for order in (commands, commands[::-1]):
        with night.copy() as broadsheet:
            for command in order:
                broadsheet(*command)
            in_turn.append(ending(broadsheet))
    with night.copy() as broadsheet:
        runs = [broadsheet.start(*command) for command in commands]
        well = [run.wait() for run in runs] == [0, 0] and ending(broadsheet) in in_turn
        yield "a night and a backfill", well


def main() -> None:
    trials = {trial.__name__: trial for trial in (kills, server, disk, together)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("trials", nargs="*", help=f"any of {', '.join(trials)}; all by default")
    options = parser.parse_args()
    news, failures = options.shared / "data" / "news" / "webz", 0
    with tempfile.TemporaryDirectory() as scratch:
        night = Night(news, Path(scratch))
        for name in options.trials or trials:
            for case, well in trials[name](night):
                failures += not well
                print(f"{name}: {case}: {'same end' if well else 'FAILED'}", flush=True)
    sys.exit(failures and f"{failures} failed")


if __name__ == "__main__":
    main()
