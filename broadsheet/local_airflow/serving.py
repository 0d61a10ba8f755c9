"""Starting Airflow's servers, watching them and stopping them."""

import json
import logging
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from croniter import croniter
from filelock import Timeout

from broadsheet.errors import SettingsError
from broadsheet.home import Home
from broadsheet.local_airflow.installation import (
    AIRFLOW,
    HOST,
    addresses,
    folder_of,
    passwords_file,
    prepare,
    running_lock,
)
from broadsheet.local_airflow.keeper import kept
from broadsheet.settings import load_settings
from broadsheet.sources import choose_sources

log = logging.getLogger(__name__)


def serve(home: Home, port: int) -> None:
    """Run until Ctrl-C or SIGTERM, or until a server fails."""
    # What would fail every task is better said now.
    load_settings(home.settings_file)
    _check_schedule()
    sources = choose_sources(home, None)
    with home.connect():
        pass
    folder = folder_of(home)
    with ExitStack() as running:
        try:
            running.enter_context(running_lock(home))
        except Timeout:
            raise SettingsError(f"Airflow is already running for {home.folder}.") from None
        port = _free_port(port)
        environment = prepare(home) | addresses(port)
        keepers: dict[Path, subprocess.Popen[bytes]] = {}

        def start(*command: str) -> None:
            log_file = folder / f"{command[0]}.log"
            keeper = kept([*AIRFLOW, *command], environment, log_file)
            keepers[log_file] = running.enter_context(keeper)

        def watch(until: Callable[[], bool]) -> None:
            while not until():
                for log_file, keeper in keepers.items():
                    if keeper.poll() is not None:
                        raise SettingsError(f"Airflow's {log_file.stem} stopped: see {log_file}.")
                time.sleep(0.5)

        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                signal.signal(number, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            log.info("Starting Airflow")
            start("api-server")
            start("dag-processor")
            # Tasks fail without the API server, so the scheduler starts last and stops first.
            watch(lambda: _is_healthy(port, "dag_processor"))
            # Its log server would listen on every interface. The API server reads the files.
            start("scheduler", "--skip-serve-logs")
            watch(lambda: _is_healthy(port, "scheduler"))
            print(f"Airflow is running at http://{HOST}:{port}/ with {len(sources)} source(s).")
            print(f"Sign in as admin, with the password in {passwords_file(home)}")
            print("Ctrl-C stops it.", flush=True)
            watch(lambda: False)
        log.info("Stopping Airflow. Unfinished tasks carry on after the next start.")


def _check_schedule() -> None:
    """Airflow would start all the same, and leave out the nightly DAG."""
    schedule = os.environ.get("BROADSHEET_SCHEDULE")
    if schedule and not croniter.is_valid(schedule):
        raise SettingsError(
            f"BROADSHEET_SCHEDULE is {schedule!r}, not a cron expression such as '0 */4 * * *'."
        )


def _free_port(port: int) -> int:
    try:
        with socket.create_server((HOST, port)) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        raise SettingsError(f"Cannot listen on port {port}. Give another --port.") from None


def _is_healthy(port: int, part: str) -> bool:
    with closing(HTTPConnection(HOST, port, timeout=5)) as connection:
        try:
            connection.request("GET", "/api/v2/monitor/health")
            return bool(json.load(connection.getresponse())[part]["status"] == "healthy")
        except (OSError, HTTPException, ValueError, KeyError):
            return False
