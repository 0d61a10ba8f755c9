import pytest

from discovery.records import Kind
from tests.discovery.hand_readings import catalogue, tabulate, tuples

KNOWN = catalogue(
    deal={"buyer": Kind.ORGANIZATION, "target": Kind.ORGANIZATION, "price": Kind.MONEY},
    jailing={
        "defendant": Kind.PERSON,
        "judge": Kind.PERSON,
        "term": Kind.DURATION,
        "place": Kind.PLACE,
    },
    flood={"place": Kind.PLACE, "dead": Kind.COUNT},
    visit={"who": Kind.PERSON, "place": Kind.PLACE},
    meeting={"party": Kind.PERSON},
    death={"deceased": Kind.PERSON, "age": Kind.COUNT},
    crash={"victim": Kind.PERSON, "vehicle": Kind.THING},
    joint=["party"],
    once=["deceased"],
)


@pytest.fixture(scope="session")
def rows():
    """The rows of some events, in whatever tables."""

    def rows(*events, **options):
        return [row for table in tabulate(tuples(events), KNOWN, **options) for row in table.rows]

    return rows
