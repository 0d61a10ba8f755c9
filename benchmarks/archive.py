"""Time a night on an archive of a million articles, beside the same night on an empty one.

    python benchmarks/archive.py SHARED FOLDER [--size ARTICLES]

FOLDER keeps the homes, so a build that was stopped goes on. It needs about 16 GB.
"""

import argparse
from datetime import date
from pathlib import Path

from harness import home
from nights import news
from replay import replay
from speed import timed

NIGHT = "2023-12-29.jsonl.xz"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=1_000_000)
    options = parser.parse_args()
    (night,) = news(options.shared, NIGHT)
    with home(options.folder / "archive") as archive, home() as empty:
        with home(options.folder / "source") as source:
            source("run", *(path for path in news(options.shared) if path != night))
            for stored in replay(source, archive, options.size, date.fromisoformat(NIGHT[:10])):
                print(f"{stored:,} articles: {timed(archive, 'discover')}", flush=True)
        for name, broadsheet in {"empty": empty, "archive": archive}.items():
            broadsheet("db", "url")
            print(f"night on {name}: {timed(broadsheet, 'run', night)}")
            print(f"  with nothing new: {timed(broadsheet, 'run', night)}", flush=True)


if __name__ == "__main__":
    main()
