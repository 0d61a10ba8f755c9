"""Draw rows or tables from a home at random, or search it, for judging from the sentences.

    python benchmarks/sample.py HOME rows|tables COUNT [--seed N]
    python benchmarks/sample.py HOME keywords

The keywords are the 40 of table 4.8 in Shinyama's thesis. docs/figures.md has the criteria.
"""

import argparse
import json
import random
from pathlib import Path

from harness import Home, home

KEYWORDS = (
    "bankruptcy shutdown merger launch attack bombing demonstration meet phone acquit appeal "
    "arrest indict convict execute extradite fine pardon parole lawsuit sentence testify birth "
    "marriage divorce injure death murder kill trip election resign nomination appointment buy "
    "pay baseball golf earthquake hurricane"
)
ROWS_A_TABLE = 5
ROWS = """
    SELECT f.row_id, f.table_name, k.description, f.status, f.confidence, f.evidence_sentence,
           CASE f.date_basis WHEN 'text' THEN f.event_date || '/' || f.date_precision END AS date,
           (SELECT string_agg(column_name || '=' || value, '; ' ORDER BY cell_id)
            FROM news.cells c WHERE c.row_id = f.row_id) AS cells,
           (SELECT array_agg(DISTINCT e.sentence) FROM news.cells c, LATERAL (
                SELECT sentence FROM news.evidence v WHERE v.cell_id = c.cell_id
                ORDER BY sentence <> f.evidence_sentence, article_id LIMIT 1) e
            WHERE c.row_id = f.row_id AND e.sentence <> f.evidence_sentence) AS others
    FROM news.facts f JOIN news.catalog k USING (table_name)
    WHERE f.published ORDER BY f.row_id"""


def show(row: dict) -> str:
    date = f" date={row['date']}" if row["date"] else ""
    sentences = (" ".join(s.split()) for s in [row["evidence_sentence"], *(row["others"] or [])])
    return f"<{row['status']}>{date} :: {row['cells']}" + "".join(f"\n    > {s}" for s in sentences)


def search(broadsheet: Home) -> None:
    for keyword in KEYWORDS.split():
        print(keyword)
        for table in json.loads(broadsheet("tables", keyword, "--format", "json"))[:3]:
            print(f"  {table['table_name']}: {table['description']} {table['keywords']}")


def draw(broadsheet: Home, what: str, count: int, chance: random.Random) -> None:
    rows = broadsheet.query(ROWS)
    if what == "rows":
        for row in chance.sample(rows, count):
            print(f"#{row['row_id']} {row['description']} {show(row)}")
        return
    for name in chance.sample(sorted({row["table_name"] for row in rows}), count):
        own = [row for row in rows if row["table_name"] == name]
        print(f"#{name}: {own[0]['description']}")
        for row in chance.sample(own, min(len(own), ROWS_A_TABLE)):
            print(f"  {show(row)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("what", choices=["rows", "tables", "keywords"])
    parser.add_argument("count", type=int, nargs="?", default=50)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with home(options.home) as broadsheet:
        if options.what == "keywords":
            search(broadsheet)
        else:
            draw(broadsheet, options.what, options.count, random.Random(options.seed))


if __name__ == "__main__":
    main()
