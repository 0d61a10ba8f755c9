"""Stored articles -> copies, and events of comparable articles."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import partial
from math import ceil

import msgspec
from sqlalchemy import Connection

from broadsheet.pool import Pool, batches
from broadsheet.progress import stage
from crawler.dates import utc_day
from discovery.events.copies import COPY_WINDOW, find_copies
from discovery.events.grouping import group_events
from discovery.events.regrouping import regroup
from discovery.events.settings import EventSettings
from discovery.events.sketches import Sketch, sketch
from discovery.identity import EventIds
from discovery.records import Article
from storage import publishing
from storage.intake import versions
from storage.intake.articles import load_articles
from storage.work import analyses

_BATCH = 500
# New articles are compared with at most this many stored ones, the nearest in time.
_MOST_COMPARED = 100_000


class Grouping(msgspec.Struct, frozen=True):
    """The events that new articles begin or change, and the copies of their articles."""

    events: EventIds
    copies: dict[int, int]


def sketch_articles(connection: Connection, pool: Pool, ids: Sequence[int]) -> None:
    if not ids:
        return

    def load(batch: Sequence[int]) -> dict[int, Article]:
        with connection.begin():
            return load_articles(connection, batch)

    with stage("Sketching", len(ids)) as advance:
        for rows in pool.map(_sketch_all, map(load, batches(ids, _BATCH))):
            with connection.begin():
                analyses.save_sketches(connection, rows)
            advance(len(rows))


def find_events(
    connection: Connection,
    pool: Pool,
    settings: EventSettings,
    new: Mapping[int, date | None],
    meanwhile: Callable[[list[int]], None] | None = None,
) -> Grouping:
    """`new` has each article's day. `meanwhile` gets the originals while a worker groups them."""
    with stage("Finding copies") as advance, connection.begin():
        packed, days = analyses.load_sketches(connection, new), set(new.values())
        earlier = _sketches_near(connection, days, COPY_WINDOW.days)
        copies = _copies(connection, _unpacked(packed), _unpacked(earlier))
        analyses.mark_copies(connection, new, copies)
        originals = {id_: data for id_, data in packed.items() if id_ not in copies}
        stored = _sketches_near(connection, days, ceil(settings.open_days))
        advance(len(new))
    grouping = pool.submit(partial(_group, settings, originals), stored)
    if meanwhile:
        meanwhile(list(originals))
    groups = grouping.result()

    with connection.begin():
        involved = [*new, *copies.values(), *(id_ for group in groups for id_ in group)]
        last_in = publishing.events_of(connection, involved)
        members = publishing.members_of(connection, set(last_in.values()))
        # The others have been removed, and leave their events now.
        staying = analyses.sketched(connection, members)
        for id_, (_, original) in members.items():
            if original in staying and id_ in staying and id_ not in new:
                copies[id_] = copies.get(original, original)
        kept = {id_: members[id_].event_id for id_ in staying if id_ not in copies}
        groups = regroup(groups, originals.keys() | stored.keys(), kept)
        was_in = last_in | {id_: member.event_id for id_, member in members.items()}
        ids = publishing.number_events(connection, _with_copies(groups, copies), was_in)
    articles = {event: [i for i in own if i not in copies] for event, own in ids.articles.items()}
    emptied = {member.event_id for member in members.values()}.difference(*ids.ancestors.values())
    events = EventIds(
        articles=articles | {event: [] for event in emptied},
        ancestors=ids.ancestors | {event: frozenset([event]) for event in emptied},
        merged=ids.merged,
    )
    return Grouping(events, copies)


def _copies(
    connection: Connection, new: dict[int, Sketch], earlier: dict[int, Sketch]
) -> dict[int, int]:
    """A copy of a superseded text is a copy of its successor, or it would bring the error back."""
    copies = find_copies(new, earlier)
    originals = {*new, *earlier} - copies.keys()
    successors = versions.superseded_by(connection, originals)
    if not successors:
        return copies
    outdated = {id_: sketch(a) for id_, a in load_articles(connection, list(successors)).items()}
    others = {id_: new[id_] for id_ in originals.intersection(new).difference(successors.values())}
    repeating = find_copies(others | outdated, {})
    stale = {
        id_: successors[of] for id_, of in repeating.items() if id_ in others and of in outdated
    }
    return {id_: stale.get(of, of) for id_, of in copies.items()} | stale


def _with_copies(groups: Iterable[list[int]], copies: Mapping[int, int]) -> list[list[int]]:
    """An event whose only article turns out to be a copy thereby forwards to the original's."""
    copies_of = defaultdict(list)
    for copy, original in copies.items():
        copies_of[original].append(copy)
    return [[*group, *(c for id_ in group for c in copies_of.get(id_, ()))] for group in groups]


def _sketches_near(connection: Connection, days: set[date | None], reach: int) -> dict[int, bytes]:
    near = analyses.originals_near(connection, days, reach + 1, _MOST_COMPARED)
    return analyses.load_sketches(connection, near)


def _group(
    settings: EventSettings, new: dict[int, bytes], stored: dict[int, bytes]
) -> list[list[int]]:
    return group_events(_unpacked(new | stored), settings, stored.keys())


def _sketch_all(articles: Mapping[int, Article]) -> list[tuple[int, date | None, bytes]]:
    return [
        (
            id_,
            utc_day(a.published_at) if a.published_at else None,
            msgspec.msgpack.encode(sketch(a)),
        )
        for id_, a in articles.items()
    ]


def _unpacked(packed: Mapping[int, bytes]) -> dict[int, Sketch]:
    decoder = msgspec.msgpack.Decoder(Sketch)
    return {id_: decoder.decode(data) for id_, data in packed.items()}
