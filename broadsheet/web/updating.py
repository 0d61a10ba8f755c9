"""Runs discovery after a removal, in a process of its own so that the pages stay quick."""

import logging
import os
import subprocess
import sys
import threading
from datetime import UTC, datetime
from typing import NamedTuple

from broadsheet.home import Home
from storage.errors import StorageError

log = logging.getLogger(__name__)


class Failure(NamedTuple):
    at: datetime
    reason: str


class Updater:
    """`configured` has the settings, and `shown` the database."""

    def __init__(self, configured: Home, shown: Home) -> None:
        self._configured, self._shown = configured, shown
        self._wanted = threading.Event()
        # Of the last update, until another is asked for.
        self.failure: Failure | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def request(self) -> None:
        """All the requests made during one update share the next."""
        self.failure = None
        self._wanted.set()

    def _work(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            try:
                self._discover()
            except subprocess.CalledProcessError as error:
                said = error.stderr.strip().rpartition("\n")[2].removeprefix("broadsheet: ")
                self._fail(said if error.returncode > 0 else "It was killed, perhaps for memory.")
            except (OSError, StorageError) as error:
                self._fail(str(error))
            else:
                self.failure = None

    def _fail(self, reason: str) -> None:
        self.failure = Failure(datetime.now(UTC), reason)
        log.error("The update failed: %s", reason)

    def _discover(self) -> None:
        home = {
            "BROADSHEET_HOME": str(self._configured.folder),
            "BROADSHEET_DATABASE_URL": self._shown.url(),
        }
        command = [sys.executable, "-P", "-m", "broadsheet", "discover", "--no-relearn"]
        subprocess.run(command, env=os.environ | home, capture_output=True, text=True, check=True)
