"""Opening a file, however it is packed and encoded."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import IO

from xopen import xopen

from crawler.errors import Refused
from crawler.text import has_surrogates

_COMPRESSED = (".gz", ".gzip", ".bz2", ".xz", ".zst")
# Other code pages cannot be told from Windows-1252 by the few accents of an English text.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_SAMPLE_BYTES = 1_000_000


def name_and_format(path: Path) -> tuple[str, str]:
    """Split "a.b.HTML.gz" into "a.b" and ".html"."""
    if path.suffix.lower() in _COMPRESSED:
        path = path.with_suffix("")
    return path.stem, path.suffix.lower()


def open_bytes(path: Path) -> IO[bytes]:
    return xopen(path, "rb", threads=0)


def open_text(path: Path) -> IO[str]:
    encoding = _encoding(path, (status := path.stat()).st_mtime_ns, status.st_size)
    # Escaped, so that a bad byte costs only its own record.
    return xopen(path, "rt", threads=0, encoding=encoding, errors="surrogateescape")


@lru_cache(maxsize=1)
def _encoding(path: Path, *_version: int) -> str:
    """That of the first line which is not plain ASCII, however far down it is."""
    import chardet  # Slow to load, and a crawl does without.

    sample = b""
    # The reader reports any damage, once it has given the records before it.
    with suppress(Exception), open_bytes(path) as file:
        lines = iter(partial(file.readline, _SAMPLE_BYTES), b"")
        sample = next(line for line in lines if not line.isascii() or b"\0" in line)
    found = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS)
    return found["encoding"] or "utf-8"


def unless_decoded(text: str) -> Refused | None:
    if has_surrogates(text):
        advice = 'save the file as UTF-8, or in a spreadsheet as "CSV UTF-8"'
        return Refused("not UTF-8", f"nor UTF-16 or Windows-1252 throughout; {advice}")
    return None


def lines_up_to(file: IO[str], limit: int) -> Iterator[str | Refused]:
    """A longer line is passed over without being held."""
    for line in iter(partial(file.readline, limit), ""):
        if len(line) < limit or line.endswith("\n"):
            yield line
            continue
        yield Refused("too long", f"a line may have {limit:,} characters")
        while line and not line.endswith("\n"):
            line = file.readline(1_000_000)
