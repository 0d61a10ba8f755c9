"""Runs discovery after a removal, in a process of its own so that the pages stay quick."""

import logging
import os
import subprocess
import sys
import threading

from broadsheet.home import Home
from storage.errors import StorageError

log = logging.getLogger(__name__)


class Updater:
    """`configured` has the settings, and `shown` the database."""

    def __init__(self, configured: Home, shown: Home) -> None:
        self._configured, self._shown = configured, shown
        self._wanted = threading.Event()
        threading.Thread(target=self._work, daemon=True).start()

    def request(self) -> None:
        """All the requests made during one update share the next."""
        self._wanted.set()

    def _work(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            try:
                self._discover()
            except subprocess.CalledProcessError as error:
                log.error("The update failed: %s", error.stderr.strip().rpartition("\n")[2])
            except (OSError, StorageError) as error:
                log.error("The update failed: %s", error)

    def _discover(self) -> None:
        home = {
            "BROADSHEET_HOME": str(self._configured.folder),
            "BROADSHEET_DATABASE_URL": self._shown.url(),
        }
        command = [sys.executable, "-P", "-m", "broadsheet", "discover"]
        subprocess.run(command, env=os.environ | home, capture_output=True, text=True, check=True)
