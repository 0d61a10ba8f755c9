"""The locks of runs and crawls, directly and behind a real PgBouncer."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import psycopg
import pytest

from benchmarks.compose_natively import free_port
from storage.database import connect, take_turn
from storage.errors import StorageError
from storage.intake.crawls import turn_at

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
needs_pgbouncer = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")
LOCKS = """SELECT count(*) FROM pg_locks JOIN pg_database d ON d.oid = database
    WHERE locktype = 'advisory' AND datname = current_database()"""


@contextmanager
def pooled(url, folder, settings):
    server, port = psycopg.conninfo.conninfo_to_dict(url), free_port()
    target = " ".join(
        f"{key}={server[key]}" for key in ("host", "port", "dbname", "user", "password")
    )
    (folder / "pool.ini").write_text(
        f"[databases]\nnews = {target}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\n{settings}\n"
        + ("user = nobody\n" if os.geteuid() == 0 else "")
    )
    with subprocess.Popen([PGBOUNCER, folder / "pool.ini"], stderr=subprocess.PIPE) as pooler:
        try:
            assert any(b"process up" in line for line in pooler.stderr)
            yield f"postgresql://any@127.0.0.1:{port}/news?sslmode=disable"
        finally:
            pooler.kill()


@needs_pgbouncer
@pytest.mark.parametrize("in_turn", [0, 1])
def test_a_pool_in_transaction_mode_is_refused_before_any_lock(database_url, tmp_path, in_turn):
    settings = f"pool_mode = transaction\nserver_round_robin = {in_turn}"
    with pooled(database_url, tmp_path, settings) as url, connect(url) as connection:
        with psycopg.connect(url) as one, psycopg.connect(url) as two:
            one.execute("SELECT"), two.execute("SELECT")  # The pool now has two processes.
        with pytest.raises(StorageError, match="transaction mode"):
            take_turn(connection)
        with pytest.raises(StorageError, match="session mode"), turn_at(connection, ["a.example"]):
            pass
        assert connection.exec_driver_sql(LOCKS).scalar() == 0


@needs_pgbouncer
def test_runs_take_turns_behind_a_pool_in_session_mode(database_url, tmp_path):
    with (
        pooled(database_url, tmp_path, "pool_mode = session") as url,
        connect(url) as first,
        connect(url) as second,
    ):
        assert (take_turn(first), take_turn(second, wait=False)) == (True, False)


def test_a_crawls_lock_outlasts_the_servers_timeouts_but_not_its_machine(database_url):
    timeouts = ("statement_timeout", "lock_timeout", "idle_session_timeout")
    url = f"{database_url}?options=" + "%20".join(f"-c{name}%3D1h" for name in timeouts)
    with connect(url) as connection, turn_at(connection, ["a.example"]), connection.begin():
        names = (*timeouts, "tcp_keepalives_idle")
        shown = [connection.exec_driver_sql(f"SHOW {name}").scalar() for name in names]
    assert shown == ["0", "0", "0", "60"]
