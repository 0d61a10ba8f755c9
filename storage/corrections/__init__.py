"""Users' corrections. Each action checks what was typed, and proposes an entry for the log."""

from storage.corrections.articles import remove_article, remove_source
from storage.corrections.entities import fix_type, merge_entities, split_entity
from storage.corrections.log import (
    Entry,
    Made,
    count_lapsed,
    listed,
    load,
    make,
    make_together,
    undo,
)
from storage.corrections.rows import accept_row, fix_cell, fix_row, reject_row
from storage.corrections.tables import (
    hide_column,
    hide_table,
    merge_tables,
    pair_columns,
    rename_column,
    rename_table,
)

__all__ = [
    "Entry",
    "Made",
    "accept_row",
    "count_lapsed",
    "fix_cell",
    "fix_row",
    "fix_type",
    "hide_column",
    "hide_table",
    "listed",
    "load",
    "make",
    "make_together",
    "merge_entities",
    "merge_tables",
    "pair_columns",
    "reject_row",
    "remove_article",
    "remove_source",
    "rename_column",
    "rename_table",
    "split_entity",
    "undo",
]
