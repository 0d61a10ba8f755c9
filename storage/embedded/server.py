"""Creating, starting and stopping the server."""

import fcntl
import logging
import os
import secrets
import shutil
import signal
import socket
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from psycopg import pq

from storage.embedded import programs
from storage.errors import StorageError

log = logging.getLogger(__name__)

# The server speaks no TLS, which a PGSSLMODE meant for another server might insist on.
NO_TLS = "?sslmode=disable"

_HOST = "127.0.0.1"
_PATIENCE_SECONDS = 600
_SETTINGS = {
    "listen_addresses": _HOST,
    "unix_socket_directories": "",
    "shared_buffers": "256MB",
    "work_mem": "32MB",
    "max_wal_size": "2GB",
    "default_toast_compression": "lz4",
    "random_page_cost": "1.1",
    "jit": "off",
    # For other clients, as database.py has it for our own.
    "join_collapse_limit": "11",
    "from_collapse_limit": "11",
    # One transaction publishes every view, and locks each.
    "max_locks_per_transaction": "1024",
}


class EmbeddedServer:
    """A server on loopback that admits only those who can read the password in its folder.

    Its processes inherit a lock on the data folder. Unlike a process id in a file, that lock
    tells the truth after a crash, a reboot or a copy of the folder.
    """

    def __init__(self, folder: Path, cache: Path) -> None:
        self._folder = folder.absolute()
        self._cache = cache
        self._data = self._folder / "data"
        self._pid_file = self._data / "postmaster.pid"
        self._port_file = self._folder / "port"
        self._password_file = self._folder / "password"
        self._log_file = self._folder / "server.log"

    def start(self) -> str:
        """Create and start the server as far as needed, and return its URL."""
        self._folder.mkdir(parents=True, exist_ok=True)
        self._folder.chmod(0o700)
        with FileLock(self._folder / "control.lock"):
            if not self._data.exists():
                self._create()
            self._check_version()
            for _ in self._polls("start"):
                with programs.opened(self._data) as descriptor:
                    if _take_lock(descriptor):
                        self._launch(descriptor)
                        break
                if self._is_ready():
                    break
            password, port = self._password_file.read_text(), self._port_file.read_text()
        return f"postgresql://broadsheet:{password}@{_HOST}:{port}/broadsheet{NO_TLS}"

    def stop(self) -> bool:
        """Stop the server, and tell whether it was running."""
        if not self._data.exists():
            return False
        with FileLock(self._folder / "control.lock"), programs.opened(self._data) as descriptor:
            if _take_lock(descriptor):
                return False
            with suppress(FileNotFoundError, ProcessLookupError):  # it is already going down
                os.kill(int(self._pid_file.read_text().split()[0]), signal.SIGINT)
            return any(_take_lock(descriptor) for _ in self._polls("stop"))

    def _create(self) -> None:
        binaries = programs.binaries(self._cache)
        log.info("Creating a database in %s", self._folder)
        staging = self._folder / "data.partial"
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        password = secrets.token_hex(16)
        self._password_file.touch(0o600)
        self._password_file.write_text(password)
        initdb: list[str | Path] = [
            binaries / "initdb",
            "--username=postgres",
            "--auth-local=reject",
            "--auth-host=scram-sha-256",
            "--encoding=UTF8",
            "--locale-provider=builtin",
            "--builtin-locale=C.UTF-8",
            *(f"--set={name}={value}" for name, value in _SETTINGS.items()),
        ]
        # The superuser gets no password, so no client can reach files or programs through SQL.
        script = (
            f"CREATE ROLE broadsheet LOGIN CREATEDB CREATEROLE PASSWORD '{password}'\n"
            "CREATE DATABASE broadsheet OWNER broadsheet\n"
        )
        single: list[str | Path] = [binaries / "postgres", "--single", "-c", "exit_on_error=on"]
        with programs.opened(staging) as descriptor:
            user = programs.setup_user()
            self._run(initdb, staging, descriptor, user)
            self._run([*single, "postgres"], staging, descriptor, user, script)
        staging.rename(self._data)

    def _check_version(self) -> None:
        """A data folder opens only under the major version that made it."""
        marker = self._data / "PG_VERSION"
        found = marker.read_text(errors="replace").strip() if marker.exists() else ""
        if not found.replace(".", "").isdigit():
            raise StorageError(
                f"{self._data} is not a whole database: its PG_VERSION is missing or damaged. "
                "Copy the home again, or restore a backup into a new one."
            )
        if found != str(programs.MAJOR_VERSION):
            raise StorageError(
                f"{self._data} was made by PostgreSQL {found}, and this Broadsheet runs PostgreSQL "
                f"{programs.MAJOR_VERSION}. Nothing was changed. Use the release that made it, or "
                "run its `broadsheet db backup` and restore that into a new home."
            )

    def _launch(self, descriptor: int) -> None:
        pg_ctl = programs.binaries(self._cache) / "pg_ctl"
        self._pid_file.unlink(missing_ok=True)
        port = self._free_port()
        self._port_file.write_text(str(port))
        options = [f"--options=-p {port}", f"--timeout={_PATIENCE_SECONDS}", "--silent"]
        try:
            self._run([pg_ctl, "start", *options], self._data, descriptor, programs.server_user())
        except StorageError:
            if self._free_port() == port:
                raise
            # Another program took the port between the probe and the server's own bind.
            self._launch(descriptor)

    def _run(
        self,
        command: list[str | Path],
        data: Path,
        descriptor: int,
        user: int | None,
        script: str = "",
    ) -> None:
        with self._log_file.open("ab") as output:
            if not programs.run(command, data, descriptor, user, output, script):
                raise StorageError(f"The database did not start: see {self._log_file}.")

    def _free_port(self) -> int:
        """The port of last time if it is free, so that saved URLs keep working."""
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((_HOST, int(self._port_file.read_text())))
            except (OSError, ValueError):
                probe.bind((_HOST, 0))
            return int(probe.getsockname()[1])

    def _is_ready(self) -> bool:
        address = f"postgresql://{_HOST}:{self._port_file.read_text()}/{NO_TLS}&connect_timeout=10"
        return pq.PGconn.ping(address.encode()) == pq.Ping.OK

    def _polls(self, action: str) -> Iterator[None]:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            yield
            time.sleep(0.05)
        raise StorageError(
            f"The database did not {action} within {_PATIENCE_SECONDS} s: see {self._log_file}."
        )


def _take_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
