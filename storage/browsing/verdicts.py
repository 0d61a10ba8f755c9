"""Reviewing: which row comes next, and what was said of it."""

from typing import NamedTuple

from sqlalchemy import Connection, text

from storage.schema import facts, tables
from storage.schema.review import VERDICTS, verdicts
from storage.views.review import FINGERPRINT, IS_CURRENT

# A hash of the id shuffles the rows once and for all, so a reload cannot skip a hard one.
_NEXT = text(f"""SELECT f.row_id, {FINGERPRINT} FROM (
        SELECT f.row_id, f.status FROM {facts} f JOIN {tables} t USING (table_id)
        WHERE t.name = :table AND f.published AND NOT f.withdrawn AND f.row_id NOT IN (
            SELECT row_id FROM news.verdicts WHERE table_name = :table AND is_current)
        ORDER BY md5(f.row_id::text) LIMIT 1) f""")
_JUDGE = text(f"""INSERT INTO {verdicts} (row_id, fingerprint, table_id, verdict)
    SELECT f.row_id, :fingerprint, f.table_id, :verdict FROM {facts} f
    WHERE f.row_id = :row_id AND f.published AND NOT f.withdrawn AND {FINGERPRINT} = :fingerprint
    ON CONFLICT (row_id, fingerprint)
    DO UPDATE SET table_id = excluded.table_id, verdict = :verdict, judged_at = excluded.judged_at
    RETURNING row_id""")
_TAKE_BACK = text(f"""DELETE FROM {verdicts} v USING {facts} f
    WHERE v.row_id = :row_id AND f.row_id = v.row_id AND {IS_CURRENT}""")


class Sampled(NamedTuple):
    row_id: int
    fingerprint: str


class Tally(NamedTuple):
    counts: dict[str, int]
    latest_row: int | None


def next_row(connection: Connection, table: str) -> Sampled | None:
    """A random published row that has no current verdict."""
    found = connection.execute(_NEXT, {"table": table}).first()
    return Sampled(*found) if found else None


def judge(connection: Connection, seen: Sampled, verdict: str) -> bool:
    """False, and nothing recorded, if the row is no longer what the reviewer saw."""
    return connection.scalar(_JUDGE, seen._asdict() | {"verdict": verdict}) is not None


def take_back(connection: Connection, row_id: int) -> None:
    connection.execute(_TAKE_BACK, {"row_id": row_id})


def tally(connection: Connection, table: str) -> Tally:
    query = text("""SELECT row_id, verdict FROM news.verdicts
        WHERE table_name = :table AND is_current ORDER BY judged_at""")
    given = connection.execute(query, {"table": table}).all()
    counts = {verdict: sum(line.verdict == verdict for line in given) for verdict in VERDICTS}
    return Tally(counts, given[-1].row_id if given else None)


def verdict_on(connection: Connection, row_id: int) -> str | None:
    query = text("SELECT verdict FROM news.verdicts WHERE row_id = :row_id AND is_current")
    verdict: str | None = connection.scalar(query, {"row_id": row_id})
    return verdict


def judged_wrong(connection: Connection) -> set[tuple[int, str]]:
    """The articles and sentences behind the rows that a review found wrong."""
    query = text("""SELECT e.article_id, e.sentence
        FROM news.verdicts JOIN news.cells USING (row_id) JOIN news.evidence e USING (cell_id)
        WHERE is_current AND verdict IN ('wrong relation', 'wrong value')""")
    return {(article_id, sentence) for article_id, sentence in connection.execute(query)}
