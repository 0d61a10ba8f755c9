"""Which outlets a command is about."""

import logging
from pathlib import Path

from broadsheet.home import Home
from crawler.records import Source
from crawler.sources import built_in_sources, read_sources

log = logging.getLogger(__name__)


def choose_sources(home: Home, named: Path | None) -> list[Source]:
    """The named file's, else the home's, else the built-in ones. A faulty file is an error."""
    own = home.sources_file
    if named or own.exists() or own.is_symlink():
        return read_sources(named or own)
    log.info("Using the built-in outlets. `broadsheet sources add URL` starts your own list.")
    return built_in_sources()
