"""Time every feature through the interface that users call, small and large.

    python benchmarks/features.py SHARED --large HOME [GROUP...]

HOME is a stopped home that has published a large archive. Only a copy of it is used. The rest of
the news is Reuters' of 1987, reports of shootings, and Webz.io's of 2025. Prints a Markdown table.
"""

import argparse
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from timed import intake, jobs, reading
from timed.bench import Bench

# Those that only read come first, as the later ones change the homes.
GROUPS = {
    "commands": reading.commands,
    "sql": reading.sql,
    "export": reading.export,
    "pages": reading.pages,
    "corrections": reading.corrections,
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
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--large", type=Path, required=True, metavar="HOME")
    options = parser.parse_intermixed_args()
    if unknown := set(options.groups) - GROUPS.keys():
        parser.error(f"there is no group {min(unknown)}")
    if not options.large.is_dir() or any(options.large.glob("*/data/postmaster.pid")):
        parser.error(f"{options.large} must be a home, stopped with `broadsheet db stop`")
    print("| Feature | Small | Large |\n|---|---|---|")
    with ExitStack() as stack:
        bench = Bench(options.shared / "data", options.large, stack)
        for name in (name for name in GROUPS if name in (options.groups or GROUPS)):
            started = time.perf_counter()
            for feature, cells in GROUPS[name](bench):
                print(f"| {feature} | {' | '.join(cells)} |", flush=True)
            print(f"{name}: {time.perf_counter() - started:.0f} s", file=sys.stderr)


if __name__ == "__main__":
    main()
