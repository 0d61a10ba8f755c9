"""Errors that the user can act on. Each message is one line."""

# The reasons for which a page or record counts as failed. For any other, it was read and skipped.
UNREADABLE = frozenset(
    {"too large", "too long", "too slow to parse", "unreadable", "unreadable file"}
    | {"broken JSON", "broken row", "not UTF-8"}
)


class CrawlerError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(CrawlerError):
    """A file or a setting cannot be used."""


class Refused(CrawlerError):
    """One page, line or value is left out. `reason` is a fixed phrase to count by."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}" if self.detail else self.reason


class CrawlError(CrawlerError):
    """A crawl read nothing or broke off. The events that came before it still hold."""
