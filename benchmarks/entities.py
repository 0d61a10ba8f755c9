"""List the most mentioned entities of a home, for judging their identity and type by reading.

    python benchmarks/entities.py HOME [COUNT]

Each line has an entity's published cells, name, type, commonest columns and other values. After
"?" come the entities that may be the same, as they share a word, a sound or initials with it.
Things, and places outside columns of places, are listed too: a team may be typed as either. The
list ends with the COUNTth entity that is typed as a person or a body.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from harness import home

from discovery.english.lexicon import is_common_word
from discovery.entities.names import acronyms, name_words, sound

CELLS = """
    SELECT entity_id, e.name, e.type, value, column_name, k.type AS column_type
    FROM news.cells JOIN news.facts USING (row_id, table_name)
    JOIN news.entities e USING (entity_id)
    JOIN news.catalog_columns k USING (table_name, column_name)
    WHERE published ORDER BY entity_id"""
SHOWN = 6


def marks(name: str) -> set[str]:
    return {sound(word) for word in name_words(name)} | {"".join(a) for a in acronyms(name)}


def may_be_same(one: str, other: str) -> bool:
    few, many = sorted((name_words(one), name_words(other)), key=len)
    if few in acronyms(one) | acronyms(other):
        return True
    shared = [word for word in few if sound(word) in map(sound, many)]
    is_telling = any(not is_common_word(word) for word in shared) and few[0][0] == many[0][0]
    return len(shared) == len(few) or (is_telling and few[-1] in shared)


def line(cells: list[dict], rivals: list[list[dict]]) -> str:
    name = cells[0]["name"]
    columns = ",".join(c for c, _ in Counter(c["column_name"] for c in cells).most_common(2))
    values = sorted({cell["value"] for cell in cells} - {name})
    alike = [f"{own[0]['name']} {len(own)}" for own in rivals[:SHOWN]]
    parts = f"{len(cells)} {name} <{cells[0]['type']}> {columns}", "; ".join(values)
    return " | ".join(filter(None, parts)) + (f" ? {'; '.join(alike)}" if alike else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("count", type=int, nargs="?", default=200)
    options = parser.parse_args()
    by_entity, by_mark = defaultdict(list), defaultdict(list)
    with home(options.home) as broadsheet:
        for cell in broadsheet.query(CELLS):
            by_entity[cell["entity_id"]].append(cell)
    ranked = sorted(by_entity.values(), key=lambda own: (-len(own), own[0]["name"]))
    for place, own in enumerate(ranked):
        for mark in marks(own[0]["name"]):
            by_mark[mark].append(place)
    left = options.count
    for own in ranked:
        name, kind = own[0]["name"], own[0]["type"]
        if left and (kind != "place" or any(c["column_type"] != "place" for c in own)):
            near = (ranked[at] for at in sorted({at for m in marks(name) for at in by_mark[m]}))
            print(line(own, [o for o in near if o is not own and may_be_same(name, o[0]["name"])]))
            left -= kind in ("person", "organization")


if __name__ == "__main__":
    main()
