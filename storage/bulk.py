"""Fast writes, and statements that take no parameters, on the driver beneath SQLAlchemy."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any, cast

import msgspec
import psycopg
from sqlalchemy import BigInteger, Connection, Select, Table, any_, literal, update
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.sql import ColumnElement

Rows = Iterable[Sequence[object]]


def driver(connection: Connection) -> psycopg.Connection[Any]:
    return cast(psycopg.Connection[Any], connection.connection.driver_connection)


def digest(value: object) -> bytes:
    return blake2b(msgspec.msgpack.encode(value), digest_size=16).digest()


def among(column: ColumnElement[Any], ids: Iterable[int]) -> ColumnElement[bool]:
    """Like IN, with one parameter however many ids there are."""
    return column == any_(literal(list(ids), ARRAY(BigInteger)))


def mapping(connection: Connection, query: Select[Any, Any]) -> dict[Any, Any]:
    """A query's first column mapped to its second."""
    return dict(connection.execute(query).all())


def copy(connection: Connection, target: Table | str, columns: Sequence[str], rows: Rows) -> None:
    statement = f"COPY {target} ({', '.join(columns)}) FROM STDIN"
    with driver(connection).cursor() as cursor, cursor.copy(statement) as stream:
        for row in rows:
            stream.write_row(row)


def add_new(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> int:
    """Insert, in order, the rows whose `digest` is new, and count them."""
    _stage(connection, table, columns, rows)
    listed = ", ".join(columns)
    # Known rows are filtered out first, as a conflict would use up an id.
    return _unstage(
        connection,
        f"""INSERT INTO {table} ({listed}) SELECT {listed} FROM pg_temp.staged
        WHERE NOT EXISTS (SELECT FROM {table} known WHERE known.digest = staged.digest)
        ORDER BY staged.ctid ON CONFLICT DO NOTHING""",
    )


def upsert(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    """Insert or update by primary key, leaving equal rows untouched."""
    _stage(connection, table, columns, rows)
    keys = [column.name for column in table.primary_key]
    values = [name for name in columns if name not in keys]
    _unstage(
        connection,
        f"""MERGE INTO {table} known USING pg_temp.staged
        ON ({_listed("known", keys)}) = ({_listed("staged", keys)})
        WHEN MATCHED AND ({_listed("known", values)}) IS DISTINCT FROM ({_listed("staged", values)})
            THEN UPDATE SET ({", ".join(values)}) = ROW({_listed("staged", values)})
        WHEN NOT MATCHED THEN INSERT ({", ".join(columns)})
            VALUES ({_listed("staged", columns)})""",
    )


def withdraw_others(connection: Connection, table: Table, kept: Iterable[int]) -> None:
    """Mark as withdrawn every row but those with the given ids."""
    (key,) = table.primary_key
    connection.execute(
        update(table).where(~table.c.withdrawn, ~among(key, kept)).values(withdrawn=True)
    )


def _stage(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    connection.exec_driver_sql(
        f"CREATE TEMP TABLE staged AS SELECT {', '.join(columns)} FROM {table} WITH NO DATA"
    )
    copy(connection, "pg_temp.staged", columns, rows)


def _unstage(connection: Connection, statement: str) -> int:
    written = connection.exec_driver_sql(statement).rowcount
    connection.exec_driver_sql("DROP TABLE pg_temp.staged")
    return written


def _listed(alias: str, columns: Sequence[str]) -> str:
    return ", ".join(f"{alias}.{name}" for name in columns)
