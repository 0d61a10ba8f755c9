"""`broadsheet export`."""

from __future__ import annotations

import logging
from argparse import ArgumentParser, Namespace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from broadsheet.cli.options import STATUSES, add_range, count, text
from broadsheet.errors import SettingsError

if TYPE_CHECKING:
    from broadsheet.home import Home

log = logging.getLogger(__name__)

_FILES_NAMED = 4


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="ending in .xlsx, .sqlite, .csv, .jsonl or .parquet"
    )
    parser.add_argument(
        "tables", nargs="*", type=text, metavar="TABLE", help="as `tables` lists it (default: all)"
    )
    add_range(parser, end="no limit")
    parser.add_argument(
        "--min-reports",
        type=count,
        metavar="N",
        help="only rows with N independent reports or more",
    )
    parser.add_argument(
        "--status",
        choices=STATUSES,
        type=str.lower,
        help="only rows of this status (default: those that happened or are planned)",
    )
    parser.add_argument("--articles", action="store_true", help="add the cited articles, whole")
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def run(home: Home, options: Namespace) -> None:
    from broadsheet.export import files_for, write_export
    from storage.browsing import catalog, queries
    from storage.browsing.selection import Selection
    from storage.browsing.snapshot import Snapshot, freeze

    path = options.file.expanduser()
    _check_room(files_for(path, options.articles), options.force)
    least = {"independent_reports": Decimal(options.min_reports)} if options.min_reports else {}
    with home.connect() as connection, connection.begin():
        freeze(connection)
        names = [queries.present_name(connection, name) for name in options.tables]
        tables = catalog.load_tables(connection, names or catalog.table_names(connection))
        files = files_for(path, options.articles, list(tables))
        _check_room(files, options.force)
        status = options.status or ""
        selections = [
            Selection(table, options.first, options.last, status=status, at_least=least)
            for table in tables.values()
        ]
        snapshot = Snapshot(connection, selections)
        write_export(snapshot, path, options.articles)
        planned = snapshot.count_planned()
    log.info(
        "Wrote %s%s. Tables: %d, rows: %d%s.",
        ", ".join(map(str, files[:_FILES_NAMED])),
        f" and {len(files) - _FILES_NAMED} more" if files[_FILES_NAMED:] else "",
        len(tables),
        snapshot.row_count,
        f", of which planned: {planned}" if planned else "",
    )


def _check_room(files: list[Path], force: bool) -> None:
    for file in files:
        if not file.parent.is_dir():
            raise SettingsError(f"There is no folder {file.parent}.")
        if file.is_dir():
            raise SettingsError(f"{file} is a folder. Choose another name.")
        if file.exists() and not force:
            raise SettingsError(f"{file} exists. Choose another name, or replace it with --force.")
