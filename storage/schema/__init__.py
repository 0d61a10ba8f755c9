"""The private tables. Users see them only through the views."""

from storage.schema import asking, extractors, memory, review, watching
from storage.schema.analysis import parses, readings, sketches
from storage.schema.base import PRIVATE, metadata
from storage.schema.corrected import corrections, found_rows, found_tables
from storage.schema.history import changes, runs
from storage.schema.intake import (
    articles,
    crawled_days,
    known_pages,
    last_crawls,
    layouts,
    misses,
    problems,
    validators,
)
from storage.schema.published import (
    cells,
    columns,
    entities,
    events,
    evidence,
    facts,
    fields,
    memberships,
    tables,
    view_columns,
    view_names,
)

__all__ = [
    "PRIVATE",
    "articles",
    "asking",
    "cells",
    "changes",
    "columns",
    "corrections",
    "crawled_days",
    "entities",
    "events",
    "evidence",
    "extractors",
    "facts",
    "fields",
    "found_rows",
    "found_tables",
    "known_pages",
    "last_crawls",
    "layouts",
    "memberships",
    "memory",
    "metadata",
    "misses",
    "parses",
    "problems",
    "readings",
    "review",
    "runs",
    "sketches",
    "tables",
    "validators",
    "view_columns",
    "view_names",
    "watching",
]
