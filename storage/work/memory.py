"""What one run leaves for the next: counts, senses, and the traces of events."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import Literal, NamedTuple

import msgspec
from sqlalchemy import Connection, delete, func, select, text, update
from sqlalchemy.dialects.postgresql import insert

from discovery.tallies import Counts
from storage import bulk
from storage.schema import sketches, tables
from storage.schema.memory import drafts, senses, states, tallies, traces, waiting

# The keys of an event's anchors and of its facts, and the events that it is tied to.
TraceRow = tuple[list[int], list[int], list[int]]


class State(NamedTuple):
    recipe: str
    version: int


def state(connection: Connection) -> State:
    return State(*connection.execute(select(states)).first() or ("", 0))


def forget(connection: Connection, recipe: str) -> None:
    """Start afresh, with every article waiting. What is published stays until it is replaced."""
    version = state(connection).version + 1
    for table in (states, drafts):
        connection.execute(delete(table))
    connection.execute(insert(states).values(recipe=recipe, version=version))
    # Deleting would leave a dead copy of everything for each time.
    connection.exec_driver_sql(f"TRUNCATE {tallies}, {senses}, {traces}, {waiting}")
    everything = select(sketches.c.article_id, sketches.c.day)
    connection.execute(insert(waiting).from_select(waiting.c.keys(), everything))
    connection.execute(update(tables).where(tables.c.key.is_not(None)).values(key=None))


def count_sketched(connection: Connection, most: int) -> int:
    some = select(sketches.c.article_id).limit(most).subquery()
    return connection.scalar(select(func.count()).select_from(some)) or 0


def count_waiting(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(waiting)) or 0


def earliest_waiting(connection: Connection, most: int) -> dict[int, date | None]:
    """Articles with their days."""
    query = select(waiting).order_by(waiting.c.day, waiting.c.article_id).limit(most)
    return bulk.mapping(connection, query)


def stop_waiting(connection: Connection, ids: Iterable[int]) -> None:
    """These articles are now taken into account, so every draft is outdated."""
    connection.execute(delete(waiting).where(bulk.among(waiting.c.article_id, ids)))
    connection.execute(update(states).values(version=states.c.version + 1))
    connection.execute(delete(drafts))


def has_learnt(connection: Connection) -> bool:
    return connection.scalar(select(tallies.c.digest).limit(1)) is not None


def load_tallies(connection: Connection, subjects: Collection[str]) -> dict[str, Counts]:
    if not has_learnt(connection):
        return {}
    by_digest = {bulk.digest(subject): subject for subject in subjects}
    query = f"SELECT digest, counts FROM {tallies} WHERE digest = ANY(%b)"
    found = bulk.driver(connection).execute(query.encode(), [list(by_digest)], binary=True)
    return {by_digest[digest]: msgspec.msgpack.decode(counts) for digest, counts in found}


def save_tallies(connection: Connection, changed: Mapping[str, Counts]) -> None:
    rows = ((bulk.digest(key), msgspec.msgpack.encode(counts)) for key, counts in changed.items())
    bulk.upsert(connection, tallies, tallies.c.keys(), rows)


def load_senses(connection: Connection) -> dict[int, bytes]:
    return bulk.blobs(connection, senses.c.sense)


def load_layouts(connection: Connection, sense_ids: Iterable[int]) -> dict[int, bytes]:
    return bulk.blobs(connection, senses.c.layout, sense_ids)


def next_sense_id(connection: Connection) -> int:
    return max(bulk.next_id(connection, column) for column in (senses.c.sense_id, tables.c.key))


def replace_senses(
    connection: Connection,
    gone: Iterable[int],
    new: Mapping[int, bytes],
    layouts: Mapping[int, bytes],
) -> None:
    connection.execute(delete(senses).where(bulk.among(senses.c.sense_id, gone)))
    rows = ((id_, sense, layouts.get(id_)) for id_, sense in new.items())
    bulk.copy(connection, senses, senses.c.keys(), rows)


def load_traces(connection: Connection, events: Iterable[int]) -> dict[int, TraceRow]:
    found = connection.execute(select(traces).where(bulk.among(traces.c.event_id, events)))
    return {row.event_id: (row.anchors, row.facts, row.ties) for row in found}


def replace_traces(
    connection: Connection, gone: Iterable[int], new: Mapping[int, TraceRow]
) -> None:
    connection.execute(delete(traces).where(bulk.among(traces.c.event_id, gone)))
    bulk.upsert(connection, traces, traces.c.keys(), ((id_, *row) for id_, row in new.items()))


def events_with(
    connection: Connection, part: Literal["anchors", "facts"], keys: Iterable[int]
) -> set[int]:
    # Key by key: testing each event's array against one long list takes their product in time.
    query = text(f"""SELECT DISTINCT event_id FROM unnest(CAST(:keys AS bigint[])) key,
        LATERAL (SELECT event_id FROM {traces} WHERE {part} @> ARRAY[key] OFFSET 0) found""")
    connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
    found = set(connection.scalars(query, {"keys": list(keys)}))
    connection.exec_driver_sql("SET LOCAL enable_seqscan TO DEFAULT")
    return found


def load_draft(connection: Connection, stage: str, basis: bytes) -> bytes | None:
    query = select(drafts.c.draft).where(drafts.c.stage == stage, drafts.c.basis == basis)
    draft: bytes | None = connection.scalar(query)
    return draft


def save_draft(connection: Connection, stage: str, basis: bytes, draft: bytes) -> None:
    connection.execute(delete(drafts).where(drafts.c.stage == stage))
    connection.execute(insert(drafts).values(stage=stage, basis=basis, draft=draft))
