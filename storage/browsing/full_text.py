"""Finds articles by their words, in any inflection, through PostgreSQL's text index."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, text

from storage.schema import articles, memberships
from storage.schema.corrected import IS_KEPT
from storage.schema.intake import SEARCHED_TEXT

MOST_MATCHES = 500

_LONGEST_QUERY = 300
_START, _STOP = "\x02", "\x03"
_QUERY = "websearch_to_tsquery('english', :query)"
# The index knows no positions and no absences, so it is asked only for the words that must occur.
_REQUIRED = text(rf"SELECT regexp_replace(querytree({_QUERY}), ' <(-|\d+)> ', ' & ', 'g')")
# The rest is tested on the newest first, and on no more of them than it takes.
_MATCHES = text(f"""
    SELECT article_id, to_tsvector('english', left(title, 1000)) @@ {_QUERY},
        words @@ phraseto_tsquery('english', :query)
    FROM (
        SELECT article_id, superseded_by, purged, source, title, words FROM {articles}
        WHERE words @@ CAST(:required AS tsquery) AND superseded_by IS NULL
        ORDER BY published_at DESC NULLS LAST, article_id DESC OFFSET 0
    ) a
    WHERE words @@ {_QUERY} AND (SELECT {IS_KEPT} AND NOT EXISTS (SELECT FROM {memberships} m
        WHERE m.article_id = a.article_id AND m.copy_of IS NOT NULL AND NOT m.left_out))
    LIMIT :most""")
_HITS = text(f"""
    SELECT article_id, title, source, url, published_at, ts_headline('english',
        translate(substr({SEARCHED_TEXT}, length(left(title, 1000)) + 2), :marks, ''), {_QUERY},
        'MinWords=25, MaxWords=45, MaxFragments=1, StartSel={_START}, StopSel={_STOP}')
    FROM unnest(CAST(:ids AS bigint[])) WITH ORDINALITY listed (article_id, place)
    JOIN {articles} USING (article_id) ORDER BY place""")


class Matches(NamedTuple):
    ids: list[int]
    has_more: bool


class Hit(NamedTuple):
    """`excerpt` has other words and the query's by turns, other words first."""

    article_id: int
    title: str
    source: str | None
    url: str | None
    published_at: datetime | None
    excerpt: list[str]


@contextmanager
def by_index(connection: Connection) -> Iterator[None]:
    """The planner overlooks that reading every article's words means unpacking them all."""
    connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
    yield
    connection.exec_driver_sql("SET LOCAL enable_seqscan TO DEFAULT")


def search(connection: Connection, query: str) -> Matches:
    """The newest originals with all the words. Quotes, `or` and `-word` work as on the web.

    Those come first that have the words in their headline, or side by side.
    """
    typed = {"query": query[:_LONGEST_QUERY]}
    # "T" stands for a query that only excludes.
    if not query or (required := connection.scalar(_REQUIRED, typed)) in ("", "T"):
        return Matches([], False)
    with by_index(connection):
        wanted = typed | {"required": required, "most": MOST_MATCHES + 1}
        found = connection.execute(_MATCHES, wanted).all()
    ranked = sorted(found[:MOST_MATCHES], key=lambda line: line[1:], reverse=True)
    return Matches([id_ for id_, *_ in ranked], len(found) > MOST_MATCHES)


def hits(connection: Connection, query: str, ids: Sequence[int]) -> list[Hit]:
    wanted = {"query": query[:_LONGEST_QUERY], "ids": list(ids), "marks": _START + _STOP}
    lines = connection.execute(_HITS, wanted) if ids else ()
    return [Hit._make([*about, re.split(f"[{_START}{_STOP}]", cut)]) for *about, cut in lines]
