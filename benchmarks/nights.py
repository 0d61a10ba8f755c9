"""Whether news that comes bit by bit gives the same facts.

    python benchmarks/nights.py SHARED [days] [files] [--set LINE]

`days` loads the first quarter of 2024 at once, then day by day forwards and shuffled. `files` loads
all the news at once, then file by file, in order and shuffled.
"""

import argparse
import random
from pathlib import Path

from accuracy import GENERAL, score
from harness import agreement, home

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
    paths = news(shared)
    shuffled = random.Random(0).sample(paths, len(paths))
    expected = None
    for name, runs in (("at once", [paths]), ("in order", zip(paths)), ("shuffled", zip(shuffled))):
        with home() as broadsheet:
            broadsheet.configure(settings)
            for own in runs:
                broadsheet("run", *own)
            facts, tables = broadsheet.facts(), broadsheet.tables()
            figures = score(broadsheet, shared / "tools", "cells", shared / "data" / GENERAL)
        expected = expected or (facts, tables)
        print(f"{name}: {figures}\n  facts: {agreement(expected[0], facts)}")
        print(f"  tables: {agreement(expected[1], tables)}", flush=True)


def news(shared: Path, pattern: str = "*.xz") -> list[Path]:
    return sorted((shared / "data" / "news" / "webz").glob(pattern))


def main() -> None:
    trials = {trial.__name__: trial for trial in (days, files)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("trials", nargs="*", help=f"any of {', '.join(trials)}; all by default")
    parser.add_argument("--set", action="append", default=[], help="a line of settings.toml")
    options = parser.parse_args()
    for name in options.trials or trials:
        trials[name](options.shared, options.set)


if __name__ == "__main__":
    main()
