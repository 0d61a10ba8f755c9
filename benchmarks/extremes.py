"""Time `broadsheet run` on lopsided invented news, and again on four times as much.

    python benchmarks/extremes.py [story] [table] [names]

Linear work takes at most four times as long, and quadratic work sixteen times.
"""

import argparse
import json
import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from harness import home
from speed import timed
from wordfreq import top_n_list

START = datetime(2024, 3, 4, tzinfo=UTC)
SYLLABLES = [c + v for c in "bdfgklmnprstv" for v in "aeiou"]
PLACES = "Valdoria", "Port Ansel", "Mount Kessary", "Lake Orvane"
HARMS = "destroyed", "damaged", "flattened", "shook", "buried"
THINGS = "school", "hospital", "bridge", "harbour", "cathedral", "warehouse", "railway"
DETAILS = top_n_list("en", 2000)[500:]


def word(chance: random.Random) -> str:
    return "".join(chance.choices(SYLLABLES, k=4)).capitalize()


def story(size: int, chance: random.Random) -> Iterator[dict]:
    """Independent reports of one earthquake, and one each of twenty others to make a table."""
    for number in range(size + 20):
        places = PLACES if number < size else [word(chance) for _ in PLACES]
        toll = 12 + 20 * number // size
        sentences = (
            f"The quake {chance.choice(HARMS)} the {chance.choice(THINGS)} of {place} and a "
            f"{chance.choice(DETAILS)} {chance.choice(THINGS)} near {chance.choice(places)}."
            for place in chance.sample(places, 4)
        )
        yield {
            "title": f"Earthquake kills {toll} in {places[0]}",
            "text": f"{' '.join(sentences)} Rescuers pulled Anna {word(chance)} from the rubble.",
            "published": START + timedelta(days=number / size),
        }


def table(size: int, chance: random.Random) -> Iterator[dict]:
    """Events of one kind."""
    for number in range(size):
        buyer, target, price = word(chance), word(chance), chance.randrange(2, 999)
        yield {
            "title": f"{buyer} Corp buys {target} Inc",
            "text": f"{buyer} Corp bought {target} Inc for ${price} million, the company said.",
            "published": START + timedelta(days=300 * number / size),
        }


def names(size: int, chance: random.Random) -> Iterator[dict]:
    """Fifty articles, each of one sentence with this many names."""
    for number in range(50):
        listed = ", ".join(f"Anna {word(chance)}" for _ in range(size - 1))
        yield {
            "text": f"Police arrested {listed} and Carl {word(chance)} in Leeds on Monday.",
            "published": START + timedelta(days=number),
        }


SIZES = {story: 2000, table: 100_000, names: 500}
LARGEST = """SELECT (SELECT max(articles) FROM news.events) AS articles,
    (SELECT coalesce(max(row_count), 0) FROM news.catalog) AS rows"""


def main() -> None:
    shapes = {shape.__name__: shape for shape in SIZES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", help=f"any of {', '.join(shapes)}; all by default")
    for name in parser.parse_args().shapes or shapes:
        for size in (SIZES[shapes[name]] // 4, SIZES[shapes[name]]):
            with home() as broadsheet:
                articles, path = shapes[name](size, random.Random(0)), broadsheet.folder / "a.jsonl"
                path.write_text("".join(json.dumps(a, default=str) + "\n" for a in articles))
                cost, (largest,) = timed(broadsheet, "run", path), broadsheet.query(LARGEST)
            print(
                f"{name} of {size:,}: {cost}; the largest event has {largest['articles']:,} "
                f"articles, the largest table {largest['rows']:,} rows",
                flush=True,
            )


if __name__ == "__main__":
    main()
