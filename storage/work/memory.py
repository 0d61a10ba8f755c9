"""What one run leaves for the next: counts, the catalogue, and the traces of events."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from itertools import islice, starmap
from typing import Literal, NamedTuple

import msgspec
from sqlalchemy import Connection, delete, select, text, update
from sqlalchemy.dialects.postgresql import insert

from discovery.learn.strays import Stray
from discovery.tallies import Counts
from storage import bulk
from storage.schema import sketches, tables
from storage.schema.memory import catalogues, drafts, states, strays, tallies, traces, waiting

TracePart = Literal["tables", "facts"]

_STRAYS_AT_ONCE = 10_000


class Trace(NamedTuple):
    """The keys of an event's tables and of its facts, and the events that it shares a row with."""

    tables: list[int]
    facts: list[int]
    ties: list[int]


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
    connection.exec_driver_sql(f"TRUNCATE {tallies}, {catalogues}, {strays}, {traces}, {waiting}")
    everything = select(sketches.c.article_id, sketches.c.day)
    connection.execute(insert(waiting).from_select(waiting.c.keys(), everything))
    connection.execute(update(tables).where(tables.c.key.is_not(None)).values(key=None))


def earliest_waiting(connection: Connection, most: int) -> dict[int, date | None]:
    """Articles with their days."""
    query = select(waiting).order_by(waiting.c.day, waiting.c.article_id).limit(most)
    return bulk.mapping(connection, query)


def stop_waiting(connection: Connection, ids: Iterable[int]) -> None:
    """These articles are now taken into account, so every draft is outdated."""
    connection.execute(delete(waiting).where(bulk.among(waiting.c.article_id, ids)))
    connection.execute(update(states).values(version=states.c.version + 1))
    connection.execute(delete(drafts))


def load_tallies(connection: Connection, subjects: Collection[str]) -> dict[str, Counts]:
    by_digest = {bulk.digest(subject): subject for subject in subjects}
    query = f"SELECT digest, counts FROM {tallies} WHERE digest = ANY(%b)"
    found = bulk.driver(connection).execute(query.encode(), [list(by_digest)], binary=True)
    return {by_digest[digest]: msgspec.msgpack.decode(counts) for digest, counts in found}


def save_tallies(connection: Connection, changed: Mapping[str, Counts]) -> None:
    rows = ((bulk.digest(key), msgspec.msgpack.encode(counts)) for key, counts in changed.items())
    bulk.upsert(connection, tallies, tallies.c.keys(), rows)


def load_catalogue(connection: Connection) -> bytes | None:
    packed: bytes | None = connection.scalar(select(catalogues.c.catalogue))
    return packed


def save_catalogue(connection: Connection, packed: bytes) -> None:
    if packed != load_catalogue(connection):
        connection.execute(delete(catalogues))
        bulk.copy(connection, catalogues, ["catalogue"], [(packed,)])


def load_ties(connection: Connection, events: Iterable[int]) -> dict[int, list[int]]:
    """Of those events that have been counted."""
    query = select(traces.c.event_id, traces.c.ties).where(bulk.among(traces.c.event_id, events))
    return bulk.mapping(connection, query)


def load_strays(
    connection: Connection, table_keys: Iterable[int], *, only_firm: bool = False
) -> Iterator[list[Stray]]:
    """In batches, all of which must be taken before the connection is used again."""
    wanted = "table_key = ANY(%b::bigint[])" + " AND is_firm" * only_firm
    query = f"SELECT * FROM {strays} WHERE {wanted}".encode()
    with bulk.driver(connection).cursor(binary=True) as cursor:
        found = starmap(Stray, cursor.stream(query, [list(table_keys)], size=1000))
        while batch := list(islice(found, _STRAYS_AT_ONCE)):
            yield batch


def replace_traces(
    connection: Connection, gone: Iterable[int], new: Mapping[int, Trace], left: Iterable[Stray]
) -> None:
    """`left` are the strays of the events in `new`."""
    gone = list(gone)
    connection.execute(delete(traces).where(bulk.among(traces.c.event_id, gone)))
    bulk.upsert(connection, traces, traces.c.keys(), ((id_, *row) for id_, row in new.items()))
    connection.execute(delete(strays).where(bulk.among(strays.c.event_id, [*gone, *new])))
    bulk.copy(connection, strays, strays.c.keys(), map(msgspec.structs.astuple, left))


def has_traces(connection: Connection) -> bool:
    return connection.scalar(select(traces.c.event_id).limit(1)) is not None


def events_with(
    connection: Connection, part: TracePart, keys: Iterable[int], latest: int | None = None
) -> set[int]:
    """With `latest`, only so many for each key."""
    # Key by key: testing each event's array against one long list takes their product in time.
    query = text(f"""SELECT DISTINCT event_id FROM unnest(CAST(:keys AS bigint[])) key, LATERAL (
        SELECT * FROM (SELECT event_id FROM {traces} WHERE {part} @> ARRAY[key] OFFSET 0) filed
        ORDER BY event_id DESC LIMIT :latest) found""")
    connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
    found = set(connection.scalars(query, {"keys": list(keys), "latest": latest}))
    connection.exec_driver_sql("SET LOCAL enable_seqscan TO DEFAULT")
    return found


def load_draft(connection: Connection, stage: str, basis: bytes) -> bytes | None:
    query = select(drafts.c.draft).where(drafts.c.stage == stage, drafts.c.basis == basis)
    draft: bytes | None = connection.scalar(query)
    return draft


def save_draft(connection: Connection, stage: str, basis: bytes, draft: bytes) -> None:
    connection.execute(delete(drafts).where(drafts.c.stage == stage))
    connection.execute(insert(drafts).values(stage=stage, basis=basis, draft=draft))
