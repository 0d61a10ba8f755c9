"""The rows as discovery found them, whatever users have made of them since."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, Text, func, literal, or_, select, update
from sqlalchemy.dialects.postgresql import ARRAY

from discovery.identity import Identities, KnownRow, NextIds, NumberedRow, number_rows
from storage import bulk
from storage.schema import cells, corrections, found_rows

_decode = msgspec.msgpack.Decoder(NumberedRow).decode


class Stored(NamedTuple):
    row: NumberedRow
    withdrawn: bool


def next_ids(connection: Connection) -> NextIds:
    used = cells.c.cell_id, found_rows.c.last_cell_id, corrections.c.spare_cell_id
    return NextIds(
        row=bulk.next_id(connection, found_rows.c.row_id),
        cell=max(bulk.next_id(connection, column) for column in used),
    )


def of_events(connection: Connection, event_ids: Iterable[int]) -> dict[int, Stored]:
    query = select(*found_rows.c["row_id", "packed", "withdrawn"])
    found = connection.execute(query.where(bulk.among(found_rows.c.event_id, event_ids)))
    return {id_: Stored(_decode(packed), withdrawn) for id_, packed, withdrawn in found}


def known_rows(stored: Mapping[int, Stored]) -> list[KnownRow]:
    return [row.known(withdrawn) for row, withdrawn in stored.values()]


def live_rows(
    connection: Connection,
    ids: Iterable[int],
    tables: Iterable[int] = (),
    articles: Iterable[int] = (),
    keys: Iterable[str] = (),
) -> list[NumberedRow]:
    """Those with one of these ids, in one of these tables, or of such an article or entity."""
    f = found_rows.c
    wanted = [bulk.among(f.row_id, ids), bulk.among(f.table_id, tables)]
    # Only these two read the whole table, and a night with no merged entities needs neither.
    if articles := list(articles):
        cited = select(f.row_id, f.articles).where(~f.withdrawn)
        sought = set(articles)
        hits = (id_ for id_, own in connection.execute(cited) if not sought.isdisjoint(own))
        wanted.append(bulk.among(f.row_id, hits))
    if keys := list(keys):
        wanted.append(f.entity_keys.bool_op("&&")(literal(keys, ARRAY(Text))))
    query = select(f.packed).where(or_(*wanted), ~f.withdrawn).order_by(f.row_id)
    return [_decode(packed) for packed in connection.scalars(query)]


def live_keys(connection: Connection, keys: Set[str]) -> set[str]:
    """Those of these entities that some row names."""
    if not keys:
        return set()
    f = found_rows.c
    naming = f.entity_keys.bool_op("&&")(literal(list(keys), ARRAY(Text)))
    query = select(func.unnest(f.entity_keys)).where(naming, ~f.withdrawn).distinct()
    return set(connection.scalars(query)).intersection(keys)


def with_twins(connection: Connection, ids: Iterable[int]) -> set[int]:
    """These rows, and the live ones that are shown in their place or as parts of them."""
    f, own = found_rows.c, set(ids)
    heirs = select(f.merged_into).where(bulk.among(f.row_id, own), f.merged_into.is_not(None))
    twins = select(f.row_id).where(bulk.among(f.merged_into, own), ~f.withdrawn)
    return own.union(connection.scalars(heirs.union(twins)))


def write_rows(
    connection: Connection, identities: Identities, stored: Mapping[int, Stored]
) -> set[int]:
    """Replace the stored rows, and return the ids of the old and the new."""
    rows = number_rows(identities, {id_: old.row for id_, old in stored.items()})
    changed = (_line(row) for row in rows if stored.get(row.id) != (row, False))
    bulk.upsert(connection, found_rows, found_rows.c.keys(), changed)
    ids = {row.id for row in rows}
    gone = {id_ for id_, old in stored.items() if not old.withdrawn} - ids
    withdrawal = update(found_rows).values(withdrawn=True)
    connection.execute(withdrawal.where(bulk.among(found_rows.c.row_id, gone)))
    bulk.forward(connection, found_rows, identities.merged_rows)
    return ids | gone


def count_twins(connection: Connection) -> int:
    """The rows that are shown as part of another."""
    f = found_rows.c
    query = select(func.count()).where(f.merged_into.is_not(None), ~f.withdrawn)
    return connection.execute(query).scalar_one()


def mark_twins(connection: Connection, ids: Iterable[int], twins: Mapping[int, int]) -> None:
    f = found_rows.c
    marked = select(f.row_id).where(bulk.among(f.row_id, ids), f.merged_into.is_not(None))
    lines = dict.fromkeys(connection.scalars(marked)) | dict(twins)
    if lines:
        bulk.update_by_key(connection, found_rows, ("row_id", "merged_into"), lines.items())


def _line(row: NumberedRow) -> tuple[object, ...]:
    last_cell = max(cell.id for cell in (*row.known_cells, *row.former_cells))
    about = last_cell, sorted(row.articles), sorted(row.entity_keys)
    return row.id, row.table_id, row.row.event_id, *about, msgspec.msgpack.encode(row), False, None
