"""Runs a server so that none of its processes outlives whoever started it.

Airflow's tasks leave their parent's process group, and its workers outlive a killed scheduler. So
each server gets a session of its own, led by a keeper. When the keeper's stdin closes, as it does
however the starter ends, or when the server dies, the keeper ends everything in the session.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import psutil

_GRACE_SECONDS = 8
_LOG_BYTES = 10_000_000


@contextmanager
def kept(
    command: Sequence[str], environment: Mapping[str, str], log_file: Path
) -> Iterator[subprocess.Popen[bytes]]:
    """Yield the keeper, whose process id is the session's. Leaving waits until all is gone."""
    with subprocess.Popen(
        [sys.executable, "-P", __file__, log_file, *command],
        env=environment,
        stdin=subprocess.PIPE,
        start_new_session=True,
    ) as keeper:
        yield keeper


def members(session: int) -> list[psutil.Process]:
    """The living processes of a session, other than its leader."""
    found = []
    for process in psutil.process_iter():
        with suppress(OSError, psutil.Error):
            inside = process.pid != session and os.getsid(process.pid) == session
            if inside and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


def _keep(log_file: str, command: Sequence[str]) -> None:
    over = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: over.set())
    server = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )

    def end_after(wait: Callable[[], object]) -> None:
        wait()
        over.set()

    copier = threading.Thread(target=_copy, args=[server.stdout, log_file], daemon=True)
    copier.start()
    for wait in (server.wait, lambda: os.read(sys.stdin.fileno(), 1)):
        threading.Thread(target=end_after, args=[wait], daemon=True).start()
    over.wait()
    _signal_all(signal.SIGTERM)
    deadline = time.monotonic() + _GRACE_SECONDS
    while members(os.getpid()):
        if time.monotonic() > deadline:
            _signal_all(signal.SIGKILL)
        time.sleep(0.1)
    copier.join(1)


def _signal_all(number: int) -> None:
    for process in members(os.getpid()):
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _copy(lines: Iterable[bytes], log_file: str) -> None:
    handler = RotatingFileHandler(log_file, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
    for line in lines:
        handler.emit(logging.makeLogRecord({"msg": line.decode(errors="replace").rstrip()}))


if __name__ == "__main__":
    _keep(sys.argv[1], sys.argv[2:])
