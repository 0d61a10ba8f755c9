"""Reviewing: which row comes next, and what was said of it."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, text

from storage.errors import StorageError
from storage.schema import facts, tables
from storage.schema.review import VERDICTS, verdicts
from storage.views.review import FINGERPRINT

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
# So that what a reviewer's form says is still true when it is carried out.
_TAKE_TURN = text(f"LOCK {verdicts} IN SHARE ROW EXCLUSIVE MODE")


class Sampled(NamedTuple):
    row_id: int
    fingerprint: str


class Given(NamedTuple):
    row_id: int
    verdict: str
    judged_at: datetime

    @property
    def key(self) -> str:
        return f"{self.row_id} {self.judged_at.isoformat()}"


class Tally(NamedTuple):
    counts: dict[str, int]
    latest: Given | None


def next_row(connection: Connection, table: str) -> Sampled | None:
    """A random published row that has no current verdict."""
    found = connection.execute(_NEXT, {"table": table}).first()
    return Sampled(*found) if found else None


def judge(connection: Connection, seen: Sampled, verdict: str) -> None:
    connection.execute(_TAKE_TURN)
    if earlier := verdict_on(connection, seen.row_id):
        raise StorageError(f"Row {seen.row_id} has been judged meanwhile: {earlier}.")
    if connection.scalar(_JUDGE, seen._asdict() | {"verdict": verdict}) is None:
        raise StorageError("That row changed while you read it, so your verdict was not recorded.")


def take_back(connection: Connection, table: str, key: str) -> None:
    """Delete the table's latest verdict, if it is the one with this key."""
    connection.execute(_TAKE_TURN)
    latest = tally(connection, table).latest
    if not latest or latest.key != key:
        raise StorageError("That is no longer the last verdict: one was given or undone since.")
    own = verdicts.c.row_id == latest.row_id, verdicts.c.judged_at == latest.judged_at
    connection.execute(delete(verdicts).where(*own))


def tally(connection: Connection, table: str) -> Tally:
    query = text("""SELECT row_id, verdict, judged_at FROM news.verdicts
        WHERE table_name = :table AND is_current ORDER BY judged_at""")
    given = [Given(*line) for line in connection.execute(query, {"table": table})]
    counts = {verdict: sum(line.verdict == verdict for line in given) for verdict in VERDICTS}
    return Tally(counts, given[-1] if given else None)


def verdict_on(connection: Connection, row_id: int) -> str | None:
    query = text("SELECT verdict FROM news.verdicts WHERE row_id = :row_id AND is_current")
    verdict: str | None = connection.scalar(query, {"row_id": row_id})
    return verdict
