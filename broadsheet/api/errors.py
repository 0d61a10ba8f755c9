"""One error for the API's users, in place of each package's own."""

from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

from broadsheet.errors import WORKER_KILLED, SettingsError
from crawler.errors import CrawlerError
from discovery.errors import DiscoveryError
from storage.errors import StorageError

_IN_PYTHON = {
    "--field text=NAME": 'fields={"text": NAME}',
    "--field published=NAME": 'fields={"published": NAME}',
    "--day-first": "day_first=True",
    "--month-first": "day_first=False",
    "--doubtful": "doubtful=True",
    "`broadsheet tables`": "tables()",
}


class Error(Exception):
    """Bad input, bad settings or a failure of the database. The message gives the remedy."""


def in_python(message: str) -> str:
    """With the API's arguments in place of the commands' options."""
    for option, argument in _IN_PYTHON.items():
        message = message.replace(option, argument)
    return message


@contextmanager
def as_error() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise Error(WORKER_KILLED) from None
    except (CrawlerError, DiscoveryError, SettingsError, StorageError) as error:
        raise Error(in_python(str(error))) from None
