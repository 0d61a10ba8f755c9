"""Who reported what: outlets, copies, and the events that they make up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from datetime import datetime
from itertools import chain

from msgspec import Struct
from sqlalchemy import Connection, func, select, update

from discovery.identity import EventIds
from storage import bulk
from storage.schema import articles, events, memberships

_HOST = r"^\w+://([^/:?#]+)"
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
    """What publishing needs to know of each article. `copies` maps each copy to its original."""

    def __init__(self, connection: Connection, ids: EventIds, copies: Mapping[int, int]) -> None:
        a = articles.c
        name = func.coalesce(func.nullif(a.source, ""), func.substring(a.url, _HOST))
        outlet = func.regexp_replace(func.lower(name), r"^www\.", "")
        query = select(a.article_id, a.title, a.url, outlet, a.published_at).where(
            bulk.among(a.article_id, chain(copies, *ids.articles.values()))
        )
        self.by_id = {id_: Report(*rest) for id_, *rest in connection.execute(query)}
        self.copies = copies
        self.copies_of: dict[int, list[int]] = defaultdict(list)
        for copy, original in sorted(copies.items()):
            self.copies_of[original].append(copy)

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
        for copy, title, text in connection.execute(query):
            original = self.copies[copy]
            for sentence in sentences[original]:
                if sentence in title or sentence in text:
                    holders[original, sentence].append(copy)
        return dict(holders)


def write_events(connection: Connection, ids: EventIds, reports: Reports) -> None:
    members = {
        event: [*originals, *(c for id_ in originals for c in reports.copies_of.get(id_, ()))]
        for event, originals in ids.articles.items()
    }
    bulk.upsert(
        connection,
        memberships,
        ("article_id", "event_id", "copy_of"),
        ((id_, event, reports.copies.get(id_)) for event in members for id_ in members[event]),
    )
    rows = (_event(event, ids.articles[event], members[event], reports) for event in members)
    bulk.upsert(connection, events, _EVENT_COLUMNS, rows)
    gone = bulk.among(events.c.event_id, ids.merged)
    connection.execute(update(events).where(gone).values(withdrawn=True))
    bulk.forward(connection, events, ids.merged)


def _event(
    event_id: int, originals: list[int], members: list[int], reports: Reports
) -> tuple[object, ...]:
    everyone = [reports.by_id[id_] for id_ in members]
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
        False,
        None,
    )
