"""`broadsheet correct`: make, list and undo corrections."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from broadsheet.cli.options import TABLE_HELP, add_format, count, subcommands, text
from broadsheet.cli.terminal import printable

if TYPE_CHECKING:
    from broadsheet.home import Home

_BRIEF = ("correction_id", "made_at", "summary", "reason", "lapsed", "undone_at")


def _pair(argument: str) -> tuple[str, str]:
    old, sign, new = text(argument).partition("=")
    if not old or not sign:
        raise ArgumentTypeError(f"{argument!r} is not of the form buyer=acquirer")
    return old, new


_ROW = "row_id", "ROW", "a row_id"
_TABLE = "table", "TABLE", TABLE_HELP
_COLUMN = "column", "COLUMN", "one of its roles"
_NAME = "name", "NAME", "the new name"
_ENTITY = "an entity's id or name"
# Each action is the function of its name in storage.corrections, and these are its parameters.
_ACTIONS: dict[str, tuple[str, *tuple[tuple[str, str, str], ...]]] = {
    "reject-row": ("Take a wrong row out of its table.", _ROW),
    "accept-row": ("Put a doubtful row into its table.", _ROW),
    "fix-cell": (
        "Give a cell another value.",
        _ROW,
        ("column", "COLUMN", "a role, event_date or status"),
        ("value", "VALUE", "the right value, or '' for none"),
    ),
    "rename-table": ("Rename a table. Its old name still answers.", _TABLE, _NAME),
    "hide-table": ("Hide a table and its rows.", _TABLE),
    "rename-column": ("Rename a column. Its old name still answers.", _TABLE, _COLUMN, _NAME),
    "hide-column": ("Hide a column and its cells.", _TABLE, _COLUMN),
    "merge-tables": (
        "Move a table's rows, present and future, into another.",
        ("source", "TABLE", "the table that goes"),
        ("target", "INTO", "the table that stays"),
    ),
    "merge-entities": (
        "Make two entities one.",
        ("source", "ENTITY", _ENTITY),
        ("target", "INTO", "the entity that stays"),
    ),
    "split-entity": ("Give some rows an entity of their own.", ("entity", "ENTITY", _ENTITY)),
    "fix-type": (
        "Give an entity another type.",
        ("entity", "ENTITY", _ENTITY),
        ("kind", "TYPE", "person, organization, place or thing"),
    ),
    "remove-article": (
        "Remove an article, with all that rests on it.",
        ("article_id", "ARTICLE", "an article_id"),
    ),
    "remove-source": (
        "Remove a source's articles, present and future.",
        ("name", "SOURCE", "its name in news.articles"),
    ),
}


def add_arguments(parser: ArgumentParser) -> None:
    add = subcommands(parser, "action")
    actions = {}
    for action, (summary, *parameters) in _ACTIONS.items():
        own = actions[action] = add(action, summary)
        for name, metavar, meaning in parameters:
            kind = count if name.endswith("_id") else text
            own.add_argument(name, metavar=metavar, type=kind, help=meaning)
        own.add_argument("--reason", type=text, default="", help="a note to keep with it")
    actions["merge-tables"].add_argument(
        "--column",
        dest="chosen",
        action="append",
        default=[],
        type=_pair,
        metavar="OLD=NEW",
        help="pair two columns, or with OLD= keep one apart; may be repeated",
    )
    split = actions["split-entity"]
    split.add_argument("rows", nargs="+", metavar="ROW", type=count, help="a row_id")
    split.add_argument("--name", type=text, default="", help="another entity's, or a new one")
    purge = add("purge", "Erase the text of removed articles for good. It cannot be undone.")
    which = purge.add_mutually_exclusive_group(required=True)
    which.add_argument(
        "articles", nargs="*", default=[], metavar="ARTICLE", type=count, help="its article_id"
    )
    which.add_argument("--all", action="store_true", help="every article that is removed")
    listing = add("list", "List the corrections in force, newest first.")
    which = listing.add_mutually_exclusive_group()
    which.add_argument("--all", action="store_true", help="also those that were undone")
    which.add_argument(
        "--lapsed",
        action="store_true",
        help="only those whose row, column, table or entity is no longer found",
    )
    add_format(listing)
    undo = add("undo", "Undo a correction.")
    undo.add_argument("correction_id", metavar="ID", type=count, help="as `correct list` shows it")


def run(home: Home, options: Namespace) -> None:
    {"list": _list, "purge": _purge}.get(options.action, _correct)(home, options)


def _purge(home: Home, options: Namespace) -> None:
    from broadsheet.steps.correct import purge

    erased, copies = purge(home, None if options.all else options.articles)
    print(
        f"Articles erased, with their versions: {len(erased):,}. Earlier backups still hold them."
    )
    if copies:
        print(f"Copies of their text are not removed: articles {', '.join(map(str, copies))}.")


def _correct(home: Home, options: Namespace) -> None:
    # Imported here, so that --help and the other commands start quickly.
    from broadsheet.cli.summary import print_changes
    from storage import corrections, runs

    given = {k: v for k, v in vars(options).items() if k not in ("command", "action", "reason")}
    if "chosen" in given:
        given["chosen"] = dict(given["chosen"])
    with home.connect() as connection:
        with connection.begin():
            if options.action == "undo":
                made = corrections.undo(connection, **given)
            else:
                action = getattr(corrections, options.action.replace("-", "_"))
                made = corrections.make(connection, lambda c: action(c, **given), options.reason)
        heading = "Undid correction" if options.action == "undo" else "Correction"
        print(f"{heading} {made.correction_id}: {printable(made.summary)}.", flush=True)
        if any(runs.changed_rows(connection, made.run_id)):
            print_changes(connection, made.run_id)
        if made.needs_update:
            update(home)


def update(home: Home, wait: bool = False) -> None:
    """Take removals and their undoing into the tables, or say why that is left to the next run."""
    from broadsheet.cli.summary import print_changes
    from broadsheet.steps.correct import Deferred, catch_up

    if isinstance(outcome := catch_up(home, wait), Deferred):
        print(outcome)
    else:
        with home.connect() as connection:
            print_changes(connection, outcome)


def _list(home: Home, options: Namespace) -> None:
    from broadsheet.cli.output import print_result
    from storage import corrections

    with home.connect() as connection:
        found = corrections.listed(connection, options.all, options.lapsed)
    if options.format == "table":
        found = found.only(_BRIEF if options.all else _BRIEF[:-1])
    print_result(found, options.format)
