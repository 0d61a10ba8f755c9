"""Who reported what: outlets, copies, and the events that they make up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from datetime import datetime
from itertools import chain
from math import inf

from msgspec import Struct
from sqlalchemy import Connection, func, select, text, update

from discovery.identity import EventIds
from storage import bulk
from storage.publishing.known import events_of, members_of
from storage.schema import articles, events, memberships
from storage.schema.corrected import IS_KEPT

_MEMBERS = text(rf"""
    SELECT article_id, m.event_id, m.copy_of, a.title, a.url, regexp_replace(
        lower(coalesce(nullif(a.source, ''), substring(a.url, '^\w+://([^/:?#]+)'))), '^www\.', ''
    ), a.published_at
    FROM {memberships} m JOIN {articles} a USING (article_id)
    WHERE m.event_id = ANY(CAST(:ids AS bigint[])) AND NOT m.left_out AND {IS_KEPT}
    ORDER BY article_id""")
_EVENT_COLUMNS = (
    "event_id",
    "headline",
    "first_published_at",
    "last_published_at",
    "articles",
    "outlets",
    "independent_reports",
    "withdrawn",
    "merged_into",
)


class Report(Struct, frozen=True, gc=False):
    title: str
    url: str | None
    outlet: str | None
    published_at: datetime | None


class Reports:
    """What publishing needs to know of the articles of some events, but for removed ones."""

    def __init__(self, connection: Connection, event_ids: Iterable[int]) -> None:
        self.by_id: dict[int, Report] = {}
        self.members: dict[int, list[int]] = defaultdict(list)
        self.copies: dict[int, int] = {}
        self.copies_of: dict[int, list[int]] = defaultdict(list)
        for id_, event, original, *rest in connection.execute(_MEMBERS, {"ids": list(event_ids)}):
            self.by_id[id_] = Report(*rest)
            self.members[event].append(id_)
            if original:
                self.copies[id_] = original
                self.copies_of[original].append(id_)

    @property
    def times(self) -> dict[int, float]:
        return {
            id_: report.published_at.timestamp() if report.published_at else -inf
            for id_, report in self.by_id.items()
        }

    def independent(self, originals: Iterable[int]) -> int:
        """One report an outlet. An article of no known outlet counts by itself."""
        return len({self.by_id[id_].outlet or id_ for id_ in originals})

    def copies_holding(
        self, connection: Connection, sentences: Mapping[int, Set[str]]
    ) -> dict[tuple[int, str], list[int]]:
        """For sentences of originals, find the copies that have them verbatim."""
        wanted = [copy for original in sentences for copy in self.copies_of.get(original, ())]
        query = (
            select(articles.c.article_id, articles.c.title, articles.c.text)
            .where(bulk.among(articles.c.article_id, wanted))
            .order_by(articles.c.article_id)
            .execution_options(yield_per=500)
        )
        holders = defaultdict(list)
        for copy, title, body in connection.execute(query):
            original = self.copies[copy]
            for sentence in sentences[original]:
                if sentence in title or sentence in body:
                    holders[original, sentence].append(copy)
        return dict(holders)


def write_memberships(connection: Connection, ids: EventIds, copies: Mapping[int, int]) -> None:
    """An article that was in one of these events, and is in none now, is left out."""
    event_of = {id_: event for event, originals in ids.articles.items() for id_ in originals}
    event_of |= {copy: event_of[of] for copy, of in copies.items() if of in event_of}
    earlier = members_of(connection, set().union(*ids.ancestors.values()))
    rows = chain(
        ((id_, event, copies.get(id_), False) for id_, event in event_of.items()),
        ((id_, *member, True) for id_, member in earlier.items() if id_ not in event_of),
    )
    m = memberships.c
    moved = (id_ for id_, was in events_of(connection, event_of).items() if event_of[id_] != was)
    move = update(memberships).where(bulk.among(m.article_id, moved))
    connection.execute(move.values(first_event_id=func.coalesce(m.first_event_id, m.event_id)))
    orphans = (id_ for id_, was in earlier.items() if was.copy_of and was.copy_of not in event_of)
    bereft = update(memberships).where(bulk.among(m.article_id, orphans))
    connection.execute(bereft.values(lost_original=m.copy_of))
    bulk.upsert(connection, memberships, ("article_id", "event_id", "copy_of", "left_out"), rows)
    gone = bulk.among(events.c.event_id, ids.merged)
    connection.execute(update(events).where(gone).values(withdrawn=True))
    bulk.forward(connection, events, ids.merged)


def write_events(connection: Connection, event_ids: Iterable[int], reports: Reports) -> None:
    """One whose articles are all removed is withdrawn."""
    bulk.upsert(connection, events, _EVENT_COLUMNS, (_event(id_, reports) for id_ in event_ids))


def _event(event_id: int, reports: Reports) -> tuple[object, ...]:
    members = reports.members.get(event_id, [])
    originals = [id_ for id_ in members if id_ not in reports.copies]
    everyone = [reports.by_id[id_] for id_ in (*originals, *sorted({*members} - {*originals}))]
    times = [report.published_at for report in everyone if report.published_at]
    first_titled = min(
        (report for report in everyone if report.title),
        key=lambda report: (report.published_at is None, report.published_at),
        default=None,
    )
    return (
        event_id,
        first_titled.title if first_titled else None,
        min(times, default=None),
        max(times, default=None),
        len(everyone),
        len({report.outlet for report in everyone if report.outlet}),
        reports.independent(originals),
        not members,
        None,
    )
