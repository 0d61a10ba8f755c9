"""Time every feature through the interface that users call, small and large.

    python benchmarks/features.py SHARED --large HOME [--small HOME] [--cpu] [GROUP...]

A HOME is stopped, and only a copy of it is used. The large one has published an archive with this
release, and the small one is the demo's. The rest of the news is Reuters' of 1987, reports of
shootings, and Webz.io's. The group `quick` stands for all that read 100 articles at most. Prints a
Markdown table.
"""

import argparse
import compileall
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from timed import asking, changing, intake, jobs, python, reading
from timed.bench import Bench
from timed.clock import Clock

# Those that only read come first, as the later ones change the homes.
QUICK = {
    "commands": reading.commands,
    "sql": reading.sql,
    "export": reading.export,
    "pages": reading.pages,
    "python": python.tables,
    "read": python.read,
    "ask": asking.ask,
    "corrections": changing.corrections,
    "watches": changing.watches,
}
GROUPS = QUICK | {
    "formats": intake.formats,
    "crawl": intake.crawl,
    "night": jobs.night,
    "backfill": jobs.backfill,
    "dag": jobs.dag,
    "extractors": jobs.extractors,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("groups", nargs="*", help=f"quick, {', '.join(GROUPS)}; all by default")
    parser.add_argument("--large", type=Path, required=True, metavar="HOME")
    parser.add_argument("--small", type=Path, metavar="HOME", help="default: run the demo")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a machine that is busy")
    options = parser.parse_intermixed_args()
    chosen = {name for given in options.groups for name in (QUICK if given == "quick" else [given])}
    if unknown := chosen - GROUPS.keys():
        parser.error(f"there is no group {min(unknown)}")
    for folder in filter(None, (options.small, options.large)):
        if not folder.is_dir() or any(folder.glob("*/data/postmaster.pid")):
            parser.error(f"{folder} must be a home, stopped with `broadsheet db stop`")
    # As pip does. Under PYTHONDONTWRITEBYTECODE, every command would else compile its modules.
    for package in ("broadsheet", "crawler", "discovery", "storage"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    print("| Feature | Small | Large |\n|---|---|---|")
    with ExitStack() as stack:
        bench = Bench(
            options.shared / "data", options.small, options.large, Clock(options.cpu), stack
        )
        for name in (name for name in GROUPS if name in (chosen or GROUPS)):
            started = time.perf_counter()
            for feature, cells in GROUPS[name](bench):
                print(f"| {feature} | {' | '.join(cells)} |", flush=True)
            print(f"{name}: {time.perf_counter() - started:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
