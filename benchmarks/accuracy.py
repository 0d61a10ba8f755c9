"""Score the whole job on the labelled sets.

    python benchmarks/accuracy.py SHARED [SET...] [--set 'profile = "thesis"'] [--homes FOLDER]

SHARED holds `data` and `tools`. Each set gets a home of its own and the same settings.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from harness import Home, home

GENERAL = "gold/general/answers.jsonl.xz"
CASES = "cases/answers.jsonl"


def gold(name: str, *scorers: str) -> tuple[list[str], str, tuple[str, ...]]:
    return [f"gold/{name}/articles.jsonl.xz"], f"gold/{name}/answers.jsonl.xz", scorers


# The articles, the answers and the scorers of each set.
SETS = {
    "general": (["news/webz/*.xz"], GENERAL, ("cells",)),
    "dense": (["news/webz/2023-12-2[89].jsonl.xz"], GENERAL, ()),
    "shootings": gold("shootings", "names", "stories"),
    "cyber": gold("cyber", "cells"),
    "ecbplus": gold("ecbplus", "stories"),
    "basil": gold("basil", "stories"),
    "cases": (["cases/articles.jsonl"], CASES, ("cases",)),
    "mixed-cases": (["cases/articles.jsonl", "news/webz/2024-03.jsonl.xz"], CASES, ("cases",)),
}
TOTALS = """
    WITH shown AS (
        SELECT DISTINCT a.event_id FROM news.facts f
        JOIN news.cells USING (row_id) JOIN news.evidence USING (cell_id)
        JOIN news.articles a USING (article_id) WHERE f.published)
    SELECT (SELECT count(*) FROM news.catalog) AS tables,
           (SELECT count(*) FROM news.facts WHERE published) AS rows,
           count(*) FILTER (WHERE independent_reports >= 2) AS "events reported twice",
           count(shown.event_id) FILTER (WHERE independent_reports >= 2) AS "of them with a row",
           sum(articles) AS articles,
           sum(articles) FILTER (WHERE shown.event_id IS NOT NULL) AS "in events with a row"
    FROM news.events LEFT JOIN shown USING (event_id)"""


def score(broadsheet: Home, tools: Path, scorer: str, answers: Path) -> str:
    query = tools / ("stories.sql" if scorer == "stories" else "cells.sql")
    export = broadsheet.folder / "export.csv"
    export.write_text(broadsheet("sql", "--format", "csv", query.read_text()))
    command = [sys.executable, tools / "score.py", scorer, answers, export]
    return subprocess.check_output(command, text=True).splitlines()[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(SETS)}; all by default")
    parser.add_argument("--set", action="append", default=[], help="a line of settings.toml")
    parser.add_argument("--homes", type=Path, help="keep the homes here, to parse only once")
    options = parser.parse_args()
    data = options.shared / "data"
    for name in options.sets or SETS:
        patterns, answers, scorers = SETS[name]
        with home(options.homes and options.homes / name) as broadsheet:
            broadsheet.configure(options.set)
            broadsheet(
                "run", *(path for pattern in patterns for path in sorted(data.glob(pattern)))
            )
            totals = broadsheet.query(TOTALS)[0]
            print(f"{name}:", ", ".join(f"{label} {count}" for label, count in totals.items()))
            for scorer in scorers:
                figures = score(broadsheet, options.shared / "tools", scorer, data / answers)
                print(f"{name}: {scorer} {figures}", flush=True)


if __name__ == "__main__":
    main()
