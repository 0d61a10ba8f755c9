"""Runs discovery after a removal or a saved question, in a process of its own."""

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
        self.configured, self._shown = configured, shown
        self._wanted = threading.Event()
        # Of the last update, until another is asked for.
        self.failure: Failure | None = None
        threading.Thread(target=self._work, daemon=True).start()

    def request(self) -> None:
        """All the requests made during one update share the next."""
        self.failure = None
        self._wanted.set()

    def run(self, *arguments: str) -> str | None:
        """Carry out a command on the shown database. Return why it failed, if it did."""
        try:
            home = {
                "BROADSHEET_HOME": str(self.configured.folder),
                "BROADSHEET_DATABASE_URL": self._shown.url(),
            }
            command = [sys.executable, "-P", "-m", "broadsheet", *arguments]
            done = subprocess.run(command, env=os.environ | home, capture_output=True, text=True)
        except (OSError, StorageError) as error:
            return str(error)
        if done.returncode < 0:
            return "It was killed, perhaps for memory."
        said = done.stderr.strip().rpartition("\n")[2].removeprefix("broadsheet: ")
        return said if done.returncode else None

    def _work(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            reason = self.run("discover", "--no-relearn")
            self.failure = None if reason is None else Failure(datetime.now(UTC), reason)
            if self.failure:
                log.error("The update failed: %s", reason)
