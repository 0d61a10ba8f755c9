"""A database for another program, on the same server as Broadsheet's."""

import psycopg
from psycopg import sql

from storage.errors import StorageError, first_line


def ensure_database(url: str, name: str) -> tuple[str, bool]:
    """Return its URL, and whether it had to be created. `url` ends with a database's name."""
    try:
        with psycopg.connect(url, autocommit=True) as connection:
            found = connection.execute("SELECT FROM pg_database WHERE datname = %s", [name])
            if is_new := not found.rowcount:
                connection.execute(sql.SQL("CREATE DATABASE {}").format(sql.Identifier(name)))
    except psycopg.Error as error:
        raise StorageError(f"PostgreSQL: {first_line(error)}") from error
    return f"{url.rpartition('/')[0]}/{name}", is_new
