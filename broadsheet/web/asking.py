"""Reads questions' passages, one question at a time, in a process that leaves the pages quick."""

import threading
from queue import SimpleQueue

from broadsheet.web.updating import Updater


class Asker:
    def __init__(self, updater: Updater) -> None:
        self._updater = updater
        self._queue: SimpleQueue[str] = SimpleQueue()
        self._lock = threading.Lock()
        self._busy: set[str] = set()
        # For each question that has had its turn, why the reading failed, if it did.
        self.outcomes: dict[str, str | None] = {}
        threading.Thread(target=self._work, daemon=True).start()

    def is_reading(self, words: str) -> bool:
        return words in self._busy

    def read(self, words: str, again: bool = False) -> None:
        with self._lock:
            if words not in self._busy and (again or words not in self.outcomes):
                self._busy.add(words)
                self._queue.put(words)

    def _work(self) -> None:
        while words := self._queue.get():
            self.outcomes[words] = self._updater.run("ask", words)
            self._busy.discard(words)
