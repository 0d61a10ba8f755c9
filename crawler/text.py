"""Text that Postgres can store and a terminal can show."""

import re
import unicodedata

_SURROGATE = re.compile("[\ud800-\udfff]")


def has_surrogates(text: str) -> bool:
    try:
        text.encode()  # Several times as fast as searching.
    except UnicodeEncodeError:
        return True
    return False


def storable(text: str) -> str:
    """Return the text in NFC, without NULs and with U+FFFD for each lone surrogate."""
    if has_surrogates(text):
        text = _SURROGATE.sub("\ufffd", text)
    return unicodedata.normalize("NFC", text.replace("\0", ""))


def one_line(value: object, limit: int = 200) -> str:
    """Make foreign text fit for a message: short, on one line, without control characters."""
    text = " ".join(str(value)[: limit * 4].split())
    text = "".join(char if char.isprintable() else "\ufffd" for char in text)
    return text if len(text) <= limit else text[: limit - 1] + "…"
