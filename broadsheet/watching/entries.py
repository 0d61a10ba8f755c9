"""Notices in plain words, as messages and feeds give them."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from broadsheet.cli.terminal import printable
from broadsheet.values import counted, rows
from broadsheet.web import wording
from storage.browsing import catalog, facts
from storage.browsing.facts import Cell, Fact
from storage.watching import notices
from storage.watching.notices import Notice, Tally
from storage.watching.seen import Values
from storage.watching.subjects import NewTables
from storage.watching.watches import Watch

_LONGEST_TITLE = 150
_DOUBTFUL = "doubtful"
_COUNTED = ("happened", "planned")


class Entry(NamedTuple):
    """A row, a table or a summary. Its title and each of its lines are one line of text."""

    key: str
    made_at: datetime
    title: str
    lines: list[str]
    # A summary's covers the entries that it samples too.
    tally: Tally
    url: str | None = None
    row_id: int | None = None


def values_of(fact: Fact) -> Values:
    """What a change of makes a revision."""
    status = _DOUBTFUL if not fact.published and fact.status in _COUNTED else fact.status
    cells = {name: _value(cell) for name, cell in fact.cells.items()}
    return {**cells, "event_date": wording.when(fact), "status": status}


def counts(watch: Watch, tally: Tally) -> str:
    noun = "table" if isinstance(watch.subject, NewTables) else "row"
    parts = (
        (tally.added, tally.planned_added, f"new {noun}"),
        (tally.revised, tally.planned_revised, f"revised {noun}"),
    )
    return " and ".join(counted(n, what) + of_them(planned) for n, planned, what in parts if n)


def of_them(planned: int) -> str:
    """It does not say that the rest happened, since a watch also tells of denied rows."""
    return f" ({planned:,} planned)" if planned else ""


def entries_of(connection: Connection, watch: Watch, told: Sequence[Notice]) -> list[Entry]:
    """Newest notice first, without whatever has been withdrawn since."""
    ids = [id_ for notice in told for id_ in notice.items]
    own = _Tables if isinstance(watch.subject, NewTables) else _Rows
    items = own(connection, ids)
    entries = []
    for notice in reversed(told):
        listed = list(items.entries(notice))
        if notice.summary_of:
            entries.append(_summary(watch, notice, listed))
        else:
            entries += sorted(listed, key=lambda entry: entry.tally.revised)
    return entries


class _Rows:
    def __init__(self, connection: Connection, ids: Sequence[int]) -> None:
        self._facts = {fact.row_id: fact for fact in facts.load_facts(connection, ids)}
        self._tables = catalog.load_tables(connection, (f.table_name for f in self._facts.values()))
        self._connection = connection

    def entries(self, notice: Notice) -> Iterator[Entry]:
        for id_, was in notice.items.items():
            if (fact := self._facts.get(id_)) and (table := self._tables.get(fact.table_name)):
                values = values_of(fact)
                roles = [role.name for role in table.roles if role.name in values]
                cells = ", ".join(values[name] for name in roles)
                state = "" if values["status"] == "happened" else f" ({values['status']})"
                kind = f"{'New' if was is None else 'Revised'} in {table.name}{state}"
                lines = [*_described(values, roles, was or {}), *self._sentences(fact, was or {})]
                yield Entry(
                    f"{notice.notice_id}.{id_}",
                    notice.made_at,
                    _title(f"{kind}: {cells}"),
                    [printable(line) for line in lines],
                    Tally.of_row(values, is_new=was is None),
                    wording.web_address(fact.url),
                    id_,
                )

    def _sentences(self, fact: Fact, was: Values) -> Iterator[str]:
        """The row's own, and the latest for each cell that it does not give or that changed."""
        cells = fact.cells.values()
        lacking = {c.column: c for c in cells if c.start is None or c.column in was}
        others = {
            piece.column: f"“{piece.sentence}”" + (f" ({piece.source})" if piece.source else "")
            for piece in (facts.evidence_for(self._connection, fact.row_id) if lacking else ())
            if (cell := lacking.get(piece.column))
            and piece.number == cell.number
            and piece.sentence != fact.sentence
        }
        yield from dict.fromkeys(others.values())
        yield f"“{fact.sentence}”"


class _Tables:
    def __init__(self, connection: Connection, ids: Sequence[int]) -> None:
        self._names = notices.table_names(connection, ids)
        self._tables = catalog.load_tables(connection, self._names.values())
        self._samples = facts.sample_facts(connection, self._tables, each=1)

    def entries(self, notice: Notice) -> Iterator[Entry]:
        for id_ in notice.items:
            if table := self._tables.get(self._names.get(id_, "")):
                sample = self._samples.get(table.name, [])
                lines = [table.description, *(f"“{fact.sentence}”" for fact in sample)]
                yield Entry(
                    f"{notice.notice_id}.{id_}",
                    notice.made_at,
                    f"New table {table.name}: {rows(table.row_count, table.planned_count)}",
                    [printable(line) for line in lines],
                    Tally(added=1),
                    wording.web_address(sample[0].url) if sample else None,
                )


def _summary(watch: Watch, notice: Notice, sample: Sequence[Entry]) -> Entry:
    title = f"A {notice.summary_of} gave {counts(watch, notice.tally)}"
    lines = [line for entry in sample for line in (f"Among them, {entry.title}", entry.lines[-1])]
    return Entry(str(notice.notice_id), notice.made_at, title, lines, notice.tally)


def _described(values: Values, roles: Sequence[str], was: Mapping[str, str]) -> Iterator[str]:
    for name in dict.fromkeys([*roles, *was, "event_date", "status"]):
        now = values.get(name, "")
        change = f" (was {was[name] or 'empty'})" if was.get(name, now) != now else ""
        yield f"{wording.heading(name)}: {now or 'empty'}{change}"


def _value(cell: Cell) -> str:
    if cell.number is None or cell.entity_id:
        return cell.value
    return f"{cell.qualifier or ''} {wording.amount(cell)}".strip()


def _title(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST_TITLE else f"{text[: _LONGEST_TITLE - 1]}…"
