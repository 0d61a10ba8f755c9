"""Draw rows or tables from a home, or search it, for judging by reading.

    python benchmarks/sample.py HOME rows COUNT [--seed N] [--people TABLES]
    python benchmarks/sample.py HOME tables COUNT
    python benchmarks/sample.py HOME keywords

Rows are drawn at random, and a star marks those from an article that the reader was trained on.
Tables are the largest. The keywords are the 40 of table 4.8 in Shinyama's thesis.
docs/figures.md has the criteria.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from pathlib import Path
from string import ascii_lowercase

from harness import Home, home

from training.labels import FOLDER
from training.news import json_lines

KEYWORDS = (
    "bankruptcy shutdown merger launch attack bombing demonstration meet phone acquit appeal "
    "arrest indict convict execute extradite fine pardon parole lawsuit sentence testify birth "
    "marriage divorce injure death murder kill trip election resign nomination appointment buy "
    "pay baseball golf earthquake hurricane"
)
ROWS_A_TABLE = 5
OPENING = 600
ROWS = """
    SELECT row_id, table_name, status, confidence, published, evidence_sentence,
           CASE date_basis WHEN 'text' THEN event_date || '/' || date_precision END AS date
    FROM news.facts WHERE status IN ('happened', 'planned') ORDER BY row_id"""
EVIDENCE = """
    SELECT row_id, column_name, value, type, sentence, start_char, end_char, named_in, external_id
    FROM news.cells LEFT JOIN news.entities USING (entity_id) JOIN news.evidence USING (cell_id)
    JOIN news.articles USING (article_id) ORDER BY cell_id, article_id"""
ARTICLES = "SELECT external_id, published_at::date AS day, title, text FROM news.articles"


def load_rows(broadsheet: Home) -> list[dict]:
    """Each has `cells`: for each column, the evidence from the row's own sentence if it has any."""
    rows = {row["row_id"]: row | {"cells": {}} for row in broadsheet.query(ROWS)}
    for each in broadsheet.query(EVIDENCE):
        if row := rows.get(each["row_id"]):
            row["cells"].setdefault(each["column_name"], each)
            if each["sentence"] == row["evidence_sentence"]:
                row["cells"][each["column_name"]] = each
    return list(rows.values())


def trained_on() -> set[str]:
    return {label["id"] for path in FOLDER.glob("*.xz") for label in json_lines(path)}


def articles_of(row: dict) -> list[str]:
    return list(dict.fromkeys(cell["external_id"] for cell in row["cells"].values()))


def line(row: dict) -> str:
    date = f" date={row['date']}" if row["date"] else ""
    cells = zip(ascii_lowercase, row["cells"].values(), strict=False)
    shown = "; ".join(f"{letter}) {c['column_name']}={c['value']}" for letter, c in cells)
    return f"#{row['row_id']} {row['table_name']} <{row['status']}>{date} :: {shown}"


def passage(row: dict, articles: dict[str, dict]) -> str:
    """The opening of each article behind the row, and any later sentence that it cites."""
    parts = []
    for article in map(articles.get, articles_of(row)):
        parts.append(f"=== ({article['day']}) {article['title']} | {article['text'][:OPENING]}…")
    cited = [c[key] for c in row["cells"].values() for key in ("sentence", "named_in") if c[key]]
    for sentence in dict.fromkeys([row["evidence_sentence"], *cited]):
        if not any(sentence in part for part in parts):
            parts.append(f"> {sentence}")
    return "\n".join(" ".join(part.split()) for part in parts)


def show_rows(broadsheet: Home, rows: list[dict]) -> None:
    articles, trained = {a["external_id"]: a for a in broadsheet.query(ARTICLES)}, trained_on()
    for row in rows:
        star = "" if trained.isdisjoint(articles_of(row)) else " *"
        print(f"{passage(row, articles)}\n{line(row)}{star}\n")


def show_tables(rows: list[dict], count: int, chance: random.Random) -> None:
    tables = defaultdict(list)
    for row in rows:
        tables[row["table_name"]].append(row)
    for name in sorted(tables, key=lambda name: -len(tables[name]))[:count]:
        print(f"{name}: {len(own := tables[name])} rows")
        for row in chance.sample(own, min(len(own), ROWS_A_TABLE)):
            print(f"  {line(row)}\n    > {' '.join(row['evidence_sentence'].split())}")


def search(broadsheet: Home) -> None:
    for keyword in KEYWORDS.split():
        found = json.loads(broadsheet("tables", keyword, "--format", "json"))
        print(f"{keyword}: {', '.join(table['table_name'] for table in found[:3])}")


def names_a_person(row: dict, tables: str) -> bool:
    types = {cell["type"] for cell in row["cells"].values()}
    return "person" in types and bool(re.search(tables, row["table_name"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("what", choices=["rows", "tables", "keywords"])
    parser.add_argument("count", type=int, nargs="?", default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--people", help="only rows that name a person, in tables of this pattern")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    with home(options.home) as broadsheet:
        if options.what == "keywords":
            return search(broadsheet)
        rows = [row for row in load_rows(broadsheet) if row["published"]]
        if options.what == "tables":
            return show_tables(rows, options.count, chance)
        if options.people:
            rows = [row for row in rows if names_a_person(row, options.people)]
        return show_rows(broadsheet, chance.sample(rows, min(options.count, len(rows))))


if __name__ == "__main__":
    main()
