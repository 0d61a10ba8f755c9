"""Tells one version of the code that reads from another, whatever the release number says."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

_FOLDERS = ("english", "entities", "parsing", "reader", "reading")
_SOURCES = (".py", ".xz")


@cache
def fingerprint() -> str:
    return _of(_FOLDERS)


@cache
def of_sketches() -> str:
    return _of(("english", "cleaning", "events"))


def _of(folders: tuple[str, ...]) -> str:
    digest = blake2b(digest_size=8)
    for path in sorted(p for name in folders for p in (Path(__file__).parent / name).iterdir()):
        if path.suffix in _SOURCES:
            digest.update(path.read_bytes())
    return digest.hexdigest()
