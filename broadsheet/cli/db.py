"""`broadsheet db`: reach, stop, back up and restore the database."""

import logging
from argparse import Namespace
from pathlib import Path

from broadsheet.home import Home, cache_folder
from broadsheet.local_airflow.installation import stop_server
from storage import backups
from storage.database import take_turn
from storage.embedded import programs

log = logging.getLogger(__name__)


def _url(home: Home, _: Namespace) -> None:
    with home.connect():
        print(home.url())


def _stop(home: Home, _: Namespace) -> None:
    if stop_server(home):
        log.info("Stopped the embedded server")
    else:
        log.info("The embedded server of %s is not running", home.folder)


def _backup(home: Home, options: Namespace) -> None:
    with home.connect() as connection:
        backups.back_up(connection, options.file, _programs(home))
    log.info("Wrote %s", options.file)


def _restore(home: Home, options: Namespace) -> None:
    with home.connect() as connection:
        take_turn(connection)
        backups.restore(connection, options.file, _programs(home))
    # Connecting again brings an older release's backup up to date, and refuses a newer one's.
    with home.connect():
        log.info("Restored %s", options.file)


def _programs(home: Home) -> Path | None:
    return None if home.database_url else programs.binaries(cache_folder())


def run(home: Home, options: Namespace) -> None:
    actions = {"url": _url, "stop": _stop, "backup": _backup, "restore": _restore}
    actions[options.action](home, options)
