"""Tells one version of the rules from another, whether or not the release number has changed."""

from functools import cache
from hashlib import blake2b
from pathlib import Path

_SOURCES = (".py", ".json", ".xz", ".npz")


@cache
def fingerprint() -> str:
    digest = blake2b(digest_size=8)
    for path in sorted(Path(__file__).parent.rglob("*")):
        if path.suffix in _SOURCES:
            digest.update(path.read_bytes())
    return digest.hexdigest()
