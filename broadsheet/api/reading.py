"""What the trained reader finds in texts, with no database."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import pyarrow as pa

from broadsheet.api.apart import apart
from broadsheet.api.errors import Error, as_error
from broadsheet.api.inputs import Articles, StrPath, home_of, path_of
from broadsheet.arrow import batches
from broadsheet.home import Home
from crawler.files import Frame, frame_of
from discovery.records import Article

# More are worth the seconds in which other processes load the models.
_READ_IN_PLACE = 200


def read(
    articles: str | Iterable[str] | os.PathLike[str] | Articles,
    *,
    fields: Mapping[str, str] | None = None,
    min_probability: float | None = None,
    home: StrPath | None = None,
    progress: bool = True,
) -> pa.Table:
    """The events in a text, texts, a DataFrame, dicts or a `Path`: a row for each participant.

    Nothing is stored. An article with no id has its position, from 0, as its `external_id`.
    `home` is read for its settings alone.
    """
    if min_probability is not None and not 0 < min_probability <= 1:
        raise Error(f"min_probability is {min_probability}. Give a number above 0 and up to 1.")
    with as_error():
        loaded = _load(articles, fields or {})
        work = partial(_read, home_of(home), loaded, min_probability)
        return work(workers=1) if len(loaded) <= _READ_IN_PLACE else apart(work, progress)


def _load(given: object, fields: Mapping[str, str]) -> list[Article]:
    from broadsheet.extractors.texts import load_articles

    if isinstance(given, os.PathLike):
        return load_articles([path_of(given)], fields)
    frame = frame_of([given] if isinstance(given, str) else given, numbered=True)
    if all(isinstance(row, str | None) for row in frame.rows):
        if not any(row and row.strip() for row in frame.rows):
            return []
        frame = Frame(frame.name, [{"text": row} for row in frame.rows], numbered=True)
    return load_articles([frame], fields)


def _read(
    home: Home, articles: Sequence[Article], min_probability: float | None, workers: int = 0
) -> pa.Table:
    # Imported here, so that `connect` loads no language models' libraries.
    from broadsheet.steps import read
    from broadsheet.steps.analyse import method_of

    method = method_of(home)
    method = replace(method, workers=workers or method.workers)
    return batches(read.read(method, articles, min_probability)).read_all()
