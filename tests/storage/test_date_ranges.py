"""Which rows a range of days takes."""

from datetime import date

from msgspec.structs import replace

from discovery.records import DateBasis, DatePrecision, EventDate
from storage.browsing.catalog import load_tables
from storage.browsing.selection import Selection
from tests.findings import row, table


def test_a_month_or_a_year_counts_only_in_a_range_that_holds_all_of_it(db):
    precisions = DatePrecision.DAY, DatePrecision.MONTH, DatePrecision.YEAR
    rows = [
        replace(row(event, who="Ada"), date=EventDate(date(2024, 1, 1), precision, DateBasis.TEXT))
        for event, precision in enumerate(precisions, 1)
    ]
    db.publish(table("arrest", rows))
    arrests = load_tables(db.connection, ["arrest"])["arrest"]

    def within(first, last):
        query = f"SELECT date_precision {Selection(arrests, first, last).source} ORDER BY 1"
        return [precision for (precision,) in db(query)]

    assert within(date(2024, 1, 1), date(2024, 1, 30)) == ["day"]
    assert within(date(2024, 1, 1), date(2024, 1, 31)) == ["day", "month"]
    assert within(None, date(2024, 12, 30)) == ["day", "month"]
    assert within(date(2024, 1, 1), date(2024, 12, 31)) == ["day", "month", "year"]
    assert within(None, date(2025, 1, 1)) == ["day", "month", "year"]
