"""Invented findings that the tests of forms and of filters share."""

from msgspec.structs import replace

from discovery.records import Article, Kind
from tests.app.hostile import articles, database
from tests.findings import cell, row, table

MAIN_PERSON = "Annabella Maximiliana Stone"


def publish_court_news(url):
    """Articles 1 to 28 are of those days of March 2024, and every other one is the Ledger's."""
    term = cell("term", "30 months", number=2.5, unit="year")
    sentenced = [
        row(1, term, who="Ada Lind", age=49),
        row(2, who="Ben Roy", age=30),
        row(3, who="B Roy"),
        row(4, who="Benny Roy", age=31),
        replace(row(5, who="Cy Vo"), published=False),
    ]
    jailed = [row(6, convict="Dee Orr", age=20), row(20, convict="Eve Orr", age=50)]
    namesakes = [row(7 + n % 20, who=f"X{n} Stone") for n in range(70)]
    speaking = [*namesakes, *(row(event, who=MAIN_PERSON) for event in (8, 18, 28))]
    small = [table(f"small_{name}", [row(27, who=f"Fay {name}")]) for name in "abcde"]
    with database(url) as db:
        db.add(*(_sourced(n, article) for n, article in enumerate(articles(28), 1)))
        db.publish(
            table("sentenced", sentenced, term=Kind.DURATION, age=Kind.AGE),
            table("jailed", jailed, age=Kind.AGE),
            table("speaks", speaking),
            *small,
        )


def _sourced(number: int, article: Article) -> Article:
    return replace(article, source="Ledger" if number % 2 else "Herald")
