"""Fast writes, and statements that take no parameters, on the driver beneath SQLAlchemy."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import Any, cast

import msgspec
import psycopg
from sqlalchemy import BigInteger, Column, Connection, Table, any_, func, literal, select, text
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.sql import ColumnElement
from sqlalchemy.sql.selectable import TypedReturnsRows

Rows = Iterable[Sequence[object]]


def driver(connection: Connection) -> psycopg.Connection[Any]:
    return cast(psycopg.Connection[Any], connection.connection.driver_connection)


def digest(value: object) -> bytes:
    return blake2b(msgspec.msgpack.encode(value), digest_size=16).digest()


def among(column: ColumnElement[Any], ids: Iterable[int]) -> ColumnElement[bool]:
    """Like IN, with one parameter however many ids there are."""
    return column == any_(literal(list(ids), ARRAY(BigInteger)))


def mapping(connection: Connection, query: TypedReturnsRows[Any, Any]) -> dict[Any, Any]:
    """A query's first column mapped to its second."""
    return dict(connection.execute(query).all())


def blobs(
    connection: Connection, column: Column[bytes], ids: Iterable[int] | None = None
) -> dict[int, bytes]:
    """By primary key, in its order. They travel as bytes, where SQLAlchemy would have hex."""
    (key,) = column.table.primary_key
    chosen = "true" if ids is None else f"{key.name} = ANY(CAST(%b AS bigint[]))"
    query = f"SELECT {key.name}, {column.name} FROM {column.table} WHERE {chosen} ORDER BY 1"
    with driver(connection).cursor(binary=True) as cursor:
        return dict(cursor.stream(query.encode(), None if ids is None else [list(ids)], size=1000))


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


def update_by_key(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    """Set the other columns of the rows that the first one names, where they differ."""
    _stage(connection, table, columns, rows)
    key, *values = columns
    _unstage(
        connection,
        f"""UPDATE {table} known SET ({", ".join(values)}) = ROW({_listed("staged", values)})
        FROM pg_temp.staged WHERE known.{key} = staged.{key}
        AND ({_listed("known", values)}) IS DISTINCT FROM ({_listed("staged", values)})""",
    )


def forward(
    connection: Connection, table: Table, successors: Mapping[int, int], link: str = "merged_into"
) -> None:
    """Point what was merged, now or earlier, at its present successor."""
    (key,) = table.primary_key
    pairs = {"old": list(successors), "new": list(successors.values())}
    for column in (link, key.name) if successors else ():
        statement = f"""UPDATE {table} SET {link} = pair.new
            FROM unnest(CAST(:old AS bigint[]), CAST(:new AS bigint[])) pair(old, new)
            WHERE {column} = pair.old"""
        connection.execute(text(statement), pairs)


def next_id(connection: Connection, column: ColumnElement[Any]) -> int:
    return int(connection.scalar(select(func.max(column))) or 0) + 1


def _stage(connection: Connection, table: Table, columns: Sequence[str], rows: Rows) -> None:
    connection.exec_driver_sql(
        f"CREATE TEMP TABLE staged AS SELECT {', '.join(columns)} FROM {table} WITH NO DATA"
    )
    copy(connection, "pg_temp.staged", columns, rows)
    # Unless it knows how few rows there are, the planner may read all of the other table.
    connection.exec_driver_sql(f"ANALYZE pg_temp.staged ({columns[0]})")


def _unstage(connection: Connection, statement: str) -> int:
    written = connection.exec_driver_sql(statement).rowcount
    connection.exec_driver_sql("DROP TABLE pg_temp.staged")
    return written


def _listed(alias: str, columns: Sequence[str]) -> str:
    return ", ".join(f"{alias}.{name}" for name in columns)
