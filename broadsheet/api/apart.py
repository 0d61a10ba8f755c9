"""Does long work in a process of its own.

Workers that were started from the user's process would each run the user's script again. A notebook
would also keep the gigabytes that a run took, and a run would change its collector and threads.
"""

import logging
import os
import signal
import socket
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar, cast

from broadsheet.api.errors import Error, as_error, in_python
from broadsheet.collector import collect_rarely
from broadsheet.errors import LOGGERS
from broadsheet.threads import ONE_THREAD
from crawler import channel

T = TypeVar("T")


class _Line(NamedTuple):
    logger: str
    level: int
    message: str


def apart(work: Callable[[], T], progress: bool) -> T:
    """`work` and its result are pickled. Its log goes to ours, or with `progress` to stderr."""
    # Its own session keeps Ctrl-C from it, so that only the closing of the socket stops it.
    process, connection = channel.start(__name__, new_session=True, variables=ONE_THREAD)
    try:
        with connection, connection.makefile("rb") as messages:
            connection.sendall(channel.pack((work, progress)))
            while isinstance(message := channel.receive(messages), _Line):
                _tell(message, progress)
    except (EOFError, ConnectionError):
        raise Error("The work was killed, perhaps for memory. Try again to carry on.") from None
    finally:
        process.wait()
    if isinstance(message, Exception):
        raise message
    return cast(T, message)


def _tell(line: _Line, progress: bool) -> None:
    logger = logging.getLogger(line.logger)
    if logger.isEnabledFor(line.level):
        logger.log(line.level, "%s", line.message)
    elif progress:
        print(line.message, file=sys.stderr)


class _ToParent(logging.Handler):
    def __init__(self, parent: socket.socket) -> None:
        super().__init__()
        self._parent = parent

    def emit(self, record: logging.LogRecord) -> None:
        self.send(_Line(record.name, record.levelno, in_python(record.getMessage())))

    def send(self, message: object) -> None:
        with suppress(ConnectionError):
            self._parent.sendall(channel.pack(message))


def main() -> None:
    """The other process's side."""
    collect_rarely()
    parent = channel.to_parent()
    handler = _ToParent(parent)
    for package in LOGGERS:
        logging.getLogger(package).addHandler(handler)
        logging.getLogger(package).setLevel(logging.INFO)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt, EOFError):
        with parent.makefile("rb") as messages:
            work, progress = channel.receive(messages)
        if not progress:
            sys.stderr = sys.stdout  # Which leads nowhere, and so shows no bar.
        threading.Thread(target=_interrupt_once_closed, args=[parent], daemon=True).start()
        outcome = _outcome(work)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        handler.send(outcome)


def _outcome(work: Callable[[], object]) -> object:
    try:
        with as_error():
            return work()
    except (Error, OSError) as error:
        return error
    except Exception:  # A library's own error may not survive pickling.
        return RuntimeError(traceback.format_exc())


def _interrupt_once_closed(parent: socket.socket) -> None:
    with suppress(OSError):
        parent.recv(1)
    os.kill(os.getpid(), signal.SIGINT)
