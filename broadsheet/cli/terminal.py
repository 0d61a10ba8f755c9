"""Text that cannot steer a terminal."""

import re

# Control characters, line separators and the marks that reverse the direction of writing.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]+")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """The text on one line."""
    return _STEERING.sub(" ", text)


def without_controls(text: str) -> str:
    """The text with its lines, its tabs and its length, so that offsets into it still hold."""
    return _CONTROLS.sub(" ", text)
