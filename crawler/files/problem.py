"""What was wrong with a line of a file."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from crawler.text import one_line


class Problem(Struct, frozen=True):
    """`line` counts from 1, and is 0 for the file as a whole. With `kept`, only a field is lost.

    `source` and `time` are those of the lost record, as far as it gives them. A frame has its name
    for a `path`.
    """

    path: Path | str
    line: int
    reason: str
    detail: str = ""
    kept: bool = False
    source: str | None = None
    time: datetime | None = None

    def __str__(self) -> str:
        place = one_line(self.path) + (f", line {self.line}" if self.line else "")
        return f"{place}: {self.reason}" + (f" ({self.detail})" if self.detail else "")
