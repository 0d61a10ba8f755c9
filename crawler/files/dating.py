"""What only a file as a whole can tell: which column has its dates, and if the day comes first."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import islice
from pathlib import Path

from crawler.dates import DayOrder, day_comes_first, parse_time
from crawler.errors import Refused
from crawler.files.fields import Fields, Record, is_blank
from crawler.text import one_line

log = logging.getLogger(__name__)

_RECORDS_SURVEYED = 1000
_VALUES_A_COLUMN = 30
# An id or a count can pass for a spreadsheet's day or for Unix time, but hardly for 20240325.
_ANY_NUMBER = re.compile(r"(\d{5}|\d{9,10}|\d{13})(\.\d+)?")
_NAME_OF_A_TIME = re.compile(r"dat[eu]|time|stamp|epoch|publish|created|posted|(\b|_)(at|on|ts)$")


class Dating:
    """Reads the file again, through `records`, only once there is a question."""

    def __init__(
        self,
        path: Path | str,
        fields: Fields,
        records: Callable[[], Iterable[tuple[int, Record | Refused]]],
        day_first: bool | None,
    ) -> None:
        self._path = path
        self._fields = fields
        self._read = records
        self.order = DayOrder(day_first, cache(self._day_first))
        # Set if records went without a date that some column might have given.
        self.doubt = ""

    def column(self) -> str | None:
        """The only one that holds dates, of those whose names are unknown."""
        return self._column

    @cached_property
    def _column(self) -> str | None:
        if "published" in self._fields.chosen:
            return None
        dates = self._columns_like_dates()
        likely = [name for name, is_likely in dates.items() if is_likely]
        if len(likely) == 1:
            log.info("%s: taking dates from '%s'", one_line(self._path), one_line(likely[0]))
            return likely[0]
        if dates:
            names = " or ".join(f"'{one_line(name, 40)}'" for name in sorted(likely or dates)[:8])
            self.doubt = f"{names} may be the date; name it with --field published=NAME"
        return None

    def _columns_like_dates(self) -> dict[str, bool]:
        """For each, whether it can hardly be anything else."""
        values: dict[str, list[str]] = {}
        taken: set[str] = set()
        for record in islice(self._records(), _RECORDS_SURVEYED):
            # What stands beside a known date is some other date.
            if "published" in self._fields.values(record):
                taken.update(record)
                continue
            taken.update(*self._fields.keys(tuple(record)).values())
            for name, value in record.items():
                own = values.setdefault(name, [])
                if len(own) < _VALUES_A_COLUMN and not is_blank(value):
                    own.append(str(value).strip()[:101])
        return {
            name: bool(_NAME_OF_A_TIME.search(name.lower()))
            or not all(map(_ANY_NUMBER.fullmatch, own))
            for name, own in values.items()
            if name not in taken and 2 * sum(map(_is_date, own)) >= len(own) > 0
        }

    def _day_first(self) -> bool | None:
        """Let the file's other dates settle 01/02/2024, if they agree."""
        orders = set()
        for record in self._records():
            value = self._fields.values(record).get("published")
            if value is None and self._column is not None:
                value = record.get(self._column)
            orders.add(day_comes_first(str(value)))
        orders.discard(None)
        return orders.pop() if len(orders) == 1 else None

    def _records(self) -> Iterator[Record]:
        return (record for _, record in self._read() if not isinstance(record, Refused))


def _is_date(value: str) -> bool:
    try:
        parse_time(value)
    except Refused as refusal:
        return refusal.reason == "ambiguous date"
    return True
