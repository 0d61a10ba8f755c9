"""Reads an article that the user pasted. Nothing is stored."""

from __future__ import annotations

import threading
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from broadsheet.home import Home
from discovery.records import Article

if TYPE_CHECKING:
    from discovery.analysis import Parser
    from discovery.features.reading import Reading

_LONGEST_HEADLINE = 200


class Reader:
    """Loads the model when it is first needed. A parser serves one thread at a time."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._lock = threading.Lock()
        self._parser: Parser | None = None

    def read(self, pasted: str) -> Reading:
        from discovery.analysis import read

        first, _, rest = "\n".join(pasted.strip().splitlines()).partition("\n")
        is_headline = rest and len(first) <= _LONGEST_HEADLINE and not first.rstrip().endswith(".")
        title, text = (first, rest) if is_headline else ("", f"{first}\n{rest}")
        article = Article(title=title.strip(), text=text.strip(), published_at=datetime.now(UTC))
        with self._lock:
            self._parser = self._parser or self._load()
            return read(article, self._parser.parse([article])[0])

    def _load(self) -> Parser:
        from broadsheet.steps.analyse import method_of
        from discovery.analysis import Parser

        method = method_of(self._home)
        return Parser(method.model, method.settings)
