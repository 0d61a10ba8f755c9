"""`broadsheet export`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from broadsheet.home import Home


def add_arguments(parser: ArgumentParser) -> None:
    """Runs for every command, so this module imports nothing heavy at its top."""


def run(home: Home, options: Namespace) -> None:
    raise NotImplementedError
