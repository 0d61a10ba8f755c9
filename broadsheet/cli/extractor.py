"""`broadsheet extractor`."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from broadsheet.cli.options import (
    add_fields,
    add_files,
    add_format,
    count,
    number_up_to,
    subcommands,
    text,
)
from discovery.extractors.methods import METHODS

if TYPE_CHECKING:
    from broadsheet.home import Home

_LONGEST_NAME = 60


def _name(argument: str) -> str:
    if not (argument.strip() and argument.isprintable() and len(argument) <= _LONGEST_NAME):
        raise ArgumentTypeError(f"a name has 1 to {_LONGEST_NAME} printable characters")
    return argument.strip()


def _add_paths(parser: ArgumentParser, option: str, meaning: str, required: bool = False) -> None:
    parser.add_argument(
        option,
        nargs="+",
        action="extend",
        type=Path,
        required=required,
        metavar="PATH",
        help=meaning,
    )


def _add_answers(parser: ArgumentParser, required: bool, role_help: str) -> None:
    _add_paths(parser, "--articles", "files or folders of articles", required)
    add_fields(parser)
    parser.add_argument(
        "--answers",
        type=Path,
        required=required,
        metavar="FILE",
        help="a spreadsheet of article, role and value, or JSON Lines with events and roles",
    )
    parser.add_argument(
        "--role",
        dest="roles",
        action="append",
        default=[],
        type=text,
        metavar="ROLE",
        help=role_help,
    )
    parser.add_argument(
        "--skip-unfound", action="store_true", help="pass over answers that their article lacks"
    )


def add_arguments(parser: ArgumentParser) -> None:
    action = subcommands(parser, "action")
    train = action("train", "Learn roles from examples, and store the model as a new version.")
    apply = action("apply", "Print the fillers of each role in files of articles.")
    score = action("score", "Give precision, recall and F1 by role, on held-out articles.")
    explain = action("explain", "Show the patterns and features that weigh most.")
    listing = action("list", "List the extractors and their versions.")
    remove = action("remove", "Remove an extractor, or one version of it.")
    for each in (train, apply, score, explain, remove):
        each.add_argument("name", type=_name, metavar="NAME", help="the extractor's name")
    for each in (apply, score, explain, remove):
        default = "all" if each is remove else "the latest"
        each.add_argument("--version", type=count, metavar="N", help=f"(default: {default})")

    train.add_argument(
        "--method", choices=METHODS, type=str.lower, default="best", help="(default: best)"
    )
    _add_answers(
        train, False, "learn only the roles so named; ROLE=CLASS,CLASS gives one's classes"
    )
    train.add_argument(
        "--judged", type=text, metavar="TABLE", help="learn from its marked and reviewed rows"
    )
    _add_paths(train, "--relevant", "for piper-self and piper-mil: articles with the event")
    _add_paths(train, "--irrelevant", "and articles without it")
    train.add_argument(
        "--seeds", type=Path, metavar="FILE", help="for piper-self: a pattern a line"
    )
    add_files(apply, "+")
    apply.add_argument(
        "--min-probability",
        type=number_up_to(1),
        metavar="P",
        help="print fillers at least this likely (default: what gave each role its best F1)",
    )
    _add_answers(score, True, "score only the roles so named")
    explain.add_argument(
        "--limit", type=count, default=10, metavar="N", help="for each role (default: 10)"
    )
    for each in (train, apply, score, explain, listing):
        add_format(each)


def run(home: Home, options: Namespace) -> None:
    from broadsheet.extractors.actions import ACTIONS

    ACTIONS[options.action](home, options)
