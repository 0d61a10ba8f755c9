"""Brings a database to the schema of this release."""

from pathlib import Path

from sqlalchemy import Connection, func, select, text

from storage.errors import StorageError
from storage.schema import PRIVATE

# Named here so that an up-to-date database is recognised without importing Alembic.
HEAD = "0012"

_LOCK = 0x62726F_01


def upgrade(connection: Connection) -> None:
    """Apply the migrations that are missing, within the caller's transaction."""
    if _revision(connection) == HEAD:
        return
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    revision = _revision(connection)
    if revision is None:
        connection.execute(text(f"CREATE SCHEMA {PRIVATE}"))
    elif revision not in known:
        raise StorageError(
            f"This database was written by a newer Broadsheet (schema {revision}; this release "
            f"knows up to {HEAD}). Upgrade Broadsheet."
        )
    command.upgrade(config, HEAD)


def _revision(connection: Connection) -> str | None:
    # Unlike to_regclass, a query of pg_tables sees what another process has only just committed.
    versioned = text(
        "SELECT 1 FROM pg_tables WHERE schemaname = :schema AND tablename = 'alembic_version'"
    )
    if not connection.scalar(versioned, {"schema": PRIVATE}):
        return None
    return str(connection.scalar(text(f"SELECT version_num FROM {PRIVATE}.alembic_version")))
