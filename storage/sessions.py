"""Make a connection fit to hold a lock for as long as it lasts."""

from sqlalchemy import Connection, func, select

from storage.bulk import driver
from storage.errors import StorageError

# The server must notice within two minutes that a machine has vanished with a lock, and must not
# take a run that is waiting or computing for one that was forgotten.
_WHILE_HOLDING_A_LOCK = """
    SET tcp_keepalives_idle = 60; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 6;
    SET statement_timeout = 0; SET lock_timeout = 0;
    SET idle_in_transaction_session_timeout = 0; SET idle_session_timeout = 0"""


def prepare_for_locks(connection: Connection) -> None:
    if _shares_its_session(connection):
        raise StorageError(
            "The database is behind a pooler in transaction mode, such as PgBouncer, where runs "
            "cannot take turns. Point BROADSHEET_DATABASE_URL at PostgreSQL itself, or at a pool "
            "in session mode."
        )
    with connection.begin():
        connection.exec_driver_sql(_WHILE_HOLDING_A_LOCK)


def _shares_its_session(connection: Connection) -> bool:
    own = _server_process(connection)
    # A pooler greets its clients with a process id that it has made up.
    if own == driver(connection).info.backend_pid:
        return False
    # In transaction mode it lends an idle client's process to another, or takes several in turn.
    with connection.engine.connect() as other:
        lent = _server_process(other) == own
        return lent or any(_server_process(connection) != own for _ in range(3))


def _server_process(connection: Connection) -> int:
    with connection.begin():
        return int(connection.execute(select(func.pg_backend_pid())).scalar_one())
