"""Whether news that comes bit by bit gives the same facts, and what one more night costs.

    python benchmarks/nights.py SHARED [days] [files] [night] [--set LINE]

`days` loads the first quarter of 2024 at once, then day by day forwards and shuffled. `files` loads
all the news at once, then file by file. `night` times one day on an empty and on a full database.
"""

import argparse
import random
import time
from pathlib import Path

from accuracy import GENERAL, score
from harness import Home, agreement, home

NIGHT = "2023-12-29.jsonl.xz"
QUARTER = "2024-0[123].jsonl.xz"
DAYS = "SELECT DISTINCT day FROM news.coverage WHERE day IS NOT NULL ORDER BY 1"


def days(shared: Path, settings: list[str]) -> None:
    files = news(shared, QUARTER)
    with home() as broadsheet:
        broadsheet.configure(settings)
        broadsheet("run", *files)
        at_once, forwards = broadsheet.facts(), [row["day"] for row in broadsheet.query(DAYS)]
    shuffled = random.Random(0).sample(forwards, len(forwards))
    for name, order in (("forwards", forwards), ("shuffled", shuffled)):
        with home() as broadsheet:
            broadsheet.configure(settings)
            for day in order:
                broadsheet("backfill", day, day, *files)
            facts = broadsheet.facts()
            print(f"{len(order)} days {name}: {agreement(at_once, facts)}")
            broadsheet("backfill", order[0], order[0], *files)
            print(f"  after a day again: {agreement(facts, broadsheet.facts())}", flush=True)


def files(shared: Path, settings: list[str]) -> None:
    found = []
    for name, runs in (("at once", [news(shared)]), ("file by file", zip(news(shared)))):
        with home() as broadsheet:
            broadsheet.configure(settings)
            for paths in runs:
                broadsheet("run", *paths)
            found.append(broadsheet.facts())
            figures = score(broadsheet, shared / "tools", "cells", shared / "data" / GENERAL)
            print(f"{name}: {len(broadsheet.query('TABLE news.catalog'))} tables, {figures}")
    print(agreement(*found), flush=True)


def night(shared: Path, settings: list[str]) -> None:
    (day,) = news(shared, NIGHT)
    for name, before in (("empty", []), ("full", [p for p in news(shared) if p != day])):
        with home() as broadsheet:
            broadsheet.configure(settings)
            broadsheet(*(["run", *before] if before else ["status"]))
            first, again = timed(broadsheet, "run", day), timed(broadsheet, "run", day)
            print(f"{name}: {first:.1f} s; with nothing new {again:.1f} s", flush=True)


def news(shared: Path, pattern: str = "*.xz") -> list[Path]:
    return sorted((shared / "data" / "news" / "webz").glob(pattern))


def timed(broadsheet: Home, *arguments: object) -> float:
    started = time.perf_counter()
    broadsheet(*arguments)
    return time.perf_counter() - started


def main() -> None:
    trials = {trial.__name__: trial for trial in (days, files, night)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("trials", nargs="*", help=f"any of {', '.join(trials)}; all by default")
    parser.add_argument("--set", action="append", default=[], help="a line of settings.toml")
    options = parser.parse_args()
    for name in options.trials or trials:
        trials[name](options.shared, options.set)


if __name__ == "__main__":
    main()
