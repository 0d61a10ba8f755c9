"""The whole database as one file, by PostgreSQL's own pg_dump and pg_restore."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from sqlalchemy import Connection, select

from storage import bulk
from storage.errors import StorageError
from storage.schema import articles


def back_up(connection: Connection, file: Path, programs: Path | None) -> None:
    """An older backup of that name is replaced only by a complete one. Runs may go on meanwhile."""
    with tempfile.TemporaryDirectory(dir=file.absolute().parent) as scratch:
        partial = Path(scratch) / "backup"
        partial.touch(0o600)
        _run(connection, programs, "pg_dump", "--format=custom", f"--file={partial}")
        partial.replace(file)


def restore(connection: Connection, file: Path, programs: Path | None) -> None:
    """All or nothing, and only into a database that has no articles."""
    with connection.begin():
        if connection.scalar(select(articles.c.article_id).limit(1)):
            raise StorageError(
                "This database already holds articles. Restore into a new BROADSHEET_HOME or an "
                "empty database."
            )
    options = "--clean", "--if-exists", "--single-transaction", "--no-owner", "--no-privileges"
    _run(connection, programs, "pg_restore", *options, str(file.absolute()))
    with connection.begin():
        connection.exec_driver_sql("ANALYZE")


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
