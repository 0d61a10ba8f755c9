"""What users pass as articles and as a home."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from broadsheet.home import Home
from crawler.files import Frame, frame_of

StrPath: TypeAlias = str | os.PathLike[str]


class DataFrame(Protocol):
    """That of pandas or Polars, or an Arrow table."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Articles: TypeAlias = DataFrame | Iterable[Mapping[str, Any]]


def path_of(given: StrPath) -> Path:
    return Path(given).expanduser().absolute()


def home_of(folder: StrPath | None, database_url: str | None = None) -> Home:
    """A home that is named must not be given the database of the environment's."""
    usual = Home.from_environment() if folder is None else Home(path_of(folder))
    return Home(usual.folder, database_url or usual.database_url)


def files_and_frames(given: Iterable[StrPath | Articles]) -> list[Path | Frame]:
    return [path_of(it) if isinstance(it, str | os.PathLike) else frame_of(it) for it in given]
