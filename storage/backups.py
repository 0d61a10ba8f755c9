"""The whole database as one file, by PostgreSQL's own pg_dump and pg_restore."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from sqlalchemy import Connection, exists, or_, select

from storage import bulk
from storage.errors import StorageError
from storage.schema import PRIVATE, articles, corrections, metadata
from storage.schema.extractors import models
from storage.views.news import NEWS_VIEWS

_SIGNATURE = b"PGDMP"


def back_up(connection: Connection, file: Path, programs: Path | None) -> None:
    """An older backup of that name is replaced only by a complete one. Runs may go on meanwhile."""
    file = Path(os.path.realpath(file))
    if not file.parent.is_dir():
        raise StorageError(f"There is no folder {file.parent}.")
    if file.exists():
        _check_replaceable(connection, file)
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        partial = Path(scratch) / "backup"
        partial.touch(0o600)
        _run(connection, programs, "pg_dump", "--format=custom", f"--file={partial}")
        partial.replace(file)


def restore(connection: Connection, file: Path, programs: Path | None) -> None:
    """All or nothing, and only into a database that has nothing to lose."""
    if not _is_empty(connection):
        raise StorageError(
            "This database already holds articles, extractors or corrections. Restore into a new "
            "BROADSHEET_HOME or an empty database."
        )
    _run(connection, programs, "pg_restore", "--list", str(file.absolute()))
    _clear(connection)
    options = "--clean", "--if-exists", "--single-transaction", "--no-owner", "--no-privileges"
    _run(connection, programs, "pg_restore", *options, str(file.absolute()))
    with connection.begin():
        connection.exec_driver_sql("ANALYZE")


def _clear(connection: Connection) -> None:
    """An older backup does not know all that there is to drop. Connecting makes it again."""
    views = ", ".join(f"news.{view.name}" for view in NEWS_VIEWS)
    tables = ", ".join(map(str, metadata.sorted_tables))
    with connection.begin():
        # With no CASCADE, a user's own view stops the restore and is not lost to it.
        connection.exec_driver_sql(f"DROP VIEW {views}; DROP SCHEMA news; DROP TABLE {tables}")
        connection.exec_driver_sql(f"DROP SCHEMA discovered; DROP SCHEMA {PRIVATE} CASCADE")


def _is_empty(connection: Connection) -> bool:
    has_rows = (exists().select_from(table) for table in (articles, models, corrections))
    with connection.begin():
        return not connection.scalar(select(or_(*has_rows)))


def _check_replaceable(connection: Connection, file: Path) -> None:
    start = None
    if file.is_file():
        with file.open("rb") as stream:
            start = stream.read(len(_SIGNATURE))
    if start not in (b"", _SIGNATURE):
        raise StorageError(f"{file} exists and is not a backup. Give the name of a new file.")
    if start and _is_empty(connection):
        raise StorageError(f"This database is empty, so {file} is kept. Check BROADSHEET_HOME.")


def _run(connection: Connection, programs: Path | None, name: str, *arguments: str) -> None:
    """`programs` is the folder to take the program from, if not the PATH."""
    program = shutil.which(name, path=programs)
    if program is None:
        raise StorageError(
            f"Install {name}, from PostgreSQL's client tools of the server's version."
        )
    server = bulk.driver(connection).info
    # Other users can read a command line, but not an environment.
    finished = subprocess.run(
        [program, f"--dbname={server.dsn}", "--no-password", *arguments],
        env=os.environ | {"PGPASSWORD": server.password},
        capture_output=True,
        text=True,
    )
    if finished.returncode:
        raise StorageError(finished.stderr.strip().partition("\n")[0] or f"{name} was stopped.")
