"""The command line.

Every module that declares arguments is imported for every command, and so imports whatever is heavy
only within the function that needs it.
"""

import io
import logging
import os
import sys
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from typing import TextIO

from broadsheet.cli.arguments import parse_arguments
from broadsheet.cli.terminal import printable
from broadsheet.collector import collect_rarely
from broadsheet.errors import LOGGERS, WORKER_KILLED, SettingsError
from broadsheet.threads import use_one_thread
from crawler.errors import CrawlerError
from discovery.errors import DiscoveryError
from storage.errors import StorageError


class _Stderr(logging.Handler):
    """Looks up sys.stderr for each line, as a progress bar replaces it while it shows."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            print(printable(record.getMessage()), file=sys.stderr)
        except BrokenPipeError:
            _discard(sys.stderr)  # The work goes on, though nobody reads its progress.


def main(arguments: Sequence[str] | None = None) -> int:
    use_one_thread()
    collect_rarely()
    options = parse_arguments(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Whatever the locale, which cron leaves bare.
    for package in LOGGERS:
        logger = logging.getLogger(package)
        logger.handlers, logger.propagate = [_Stderr()], False
        logger.setLevel(logging.INFO)

    from broadsheet.cli.commands import COMMANDS
    from broadsheet.home import Home

    try:
        COMMANDS[options.command](Home.from_environment(), options)
        sys.stdout.flush()
    except BrokenPipeError:
        _discard(sys.stdout)  # The reader, such as head, has seen enough.
    except KeyboardInterrupt:
        return _fail("Interrupted. Run the command again to carry on.", 130)
    except BrokenExecutor:
        return _fail(WORKER_KILLED)
    except (CrawlerError, DiscoveryError, SettingsError, StorageError, OSError) as error:
        return _fail(str(error))
    return 0


def _discard(stream: TextIO) -> None:
    """Python would else fail to flush it on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _fail(message: str, status: int = 1) -> int:
    print(f"broadsheet: {printable(message)}", file=sys.stderr)
    return status
