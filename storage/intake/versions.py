"""Which articles are versions of one. Their keys are the crawler's own, and opaque here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, or_, select, text, update

from discovery.records import Article
from storage import bulk
from storage.intake.articles import utc_offset
from storage.schema import articles
from storage.schema.corrected import IS_KEPT
from storage.schema.intake import article_keys, keyed

# Some files give every article the same id or address.
_LATEST_A_KEY = 20

_SHARING = text(f"""
    SELECT new.article_id, new.key, old.article_id
    FROM unnest(CAST(:keys AS bigint[]), CAST(:ids AS bigint[])) new(key, article_id),
    LATERAL (SELECT article_id FROM {article_keys} k
        WHERE k.key = new.key AND k.article_id < new.article_id
        ORDER BY article_id DESC LIMIT {_LATEST_A_KEY}) old""")
_STATES = text(f"""
    SELECT article_id, coalesce(superseded_by, article_id), NOT ({IS_KEPT}), purged
    FROM {articles} a WHERE article_id = ANY(CAST(:ids AS bigint[]))""")


class State(NamedTuple):
    current: int
    removed: bool
    purged: bool


def hold_versions(connection: Connection) -> int:
    """Keep others from storing until the transaction ends. Return the last id that has keys."""
    return int(connection.execute(select(keyed.c.up_to).with_for_update()).scalar_one())


def unkeyed(connection: Connection, most: int) -> list[int]:
    id_ = articles.c.article_id
    query = select(id_).where(id_ > hold_versions(connection)).order_by(id_).limit(most)
    return list(connection.scalars(query))


def add_keys(
    connection: Connection, keys: Sequence[tuple[int, int]], up_to: int
) -> Sequence[tuple[int, int, int]]:
    """Given keys and their articles, return each article, key, and earlier article that has it."""
    bulk.copy(connection, article_keys, ("key", "article_id"), keys)
    connection.execute(update(keyed).values(up_to=up_to))
    given = {"keys": [key for key, _ in keys], "ids": [id_ for _, id_ in keys]}
    return [(new, key, old) for new, key, old in connection.execute(_SHARING, given)]


def states(connection: Connection, ids: Iterable[int]) -> dict[int, State]:
    return {id_: State(*rest) for id_, *rest in connection.execute(_STATES, {"ids": list(ids)})}


def all_versions(connection: Connection, ids: Iterable[int]) -> list[int]:
    a = articles.c
    query = select(func.coalesce(a.superseded_by, a.article_id))
    current = connection.scalars(query.where(bulk.among(a.article_id, ids))).all()
    own = or_(bulk.among(a.article_id, current), bulk.among(a.superseded_by, current))
    return list(connection.scalars(select(a.article_id).where(own).order_by(a.article_id)))


def superseded_by(connection: Connection, current: Iterable[int]) -> dict[int, int]:
    """The earlier versions of these articles, each with its current one."""
    query = select(*articles.c["article_id", "superseded_by"])
    return bulk.mapping(connection, query.where(bulk.among(articles.c.superseded_by, current)))


def supersede(connection: Connection, successors: Mapping[int, int]) -> None:
    """`successors` must lead straight to current versions."""
    bulk.forward(connection, articles, successors, "superseded_by")


def amend(connection: Connection, amended: Mapping[int, Article]) -> None:
    """Of articles that nothing has been made from yet."""
    names = "external_id", "url", "source", "title", "published_at"
    rows = (
        (id_, utc_offset(a.published_at), *(getattr(a, name) for name in names))
        for id_, a in amended.items()
    )
    if amended:
        bulk.update_by_key(connection, articles, ("article_id", "utc_offset", *names), rows)


def let_return(connection: Connection, ids: Iterable[int]) -> None:
    """Should these be read again, they are stored again."""
    a = articles.c
    unknown = a.digest.concat(func.int8send(a.article_id))
    connection.execute(update(articles).where(bulk.among(a.article_id, ids)).values(digest=unknown))
