"""Options and types of argument that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from pathlib import Path


def add_sources_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--sources", type=Path, metavar="FILE", help="use this in place of the home's sources.toml"
    )


def add_range(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from", dest="first", type=day, metavar="DAY", help="the first UTC day, as YYYY-MM-DD"
    )
    parser.add_argument(
        "--to", dest="last", type=day, metavar="DAY", help="the last day (default: today)"
    )


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=("table", "csv", "json"),
        type=str.lower,
        default="table",
        help="csv and json are never cut short (default: table)",
    )


def add_files(parser: ArgumentParser, number: str) -> None:
    parser.add_argument("paths", nargs=number, type=Path, metavar="PATH", help="a file or a folder")
    add_fields(parser)


def add_fields(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--field",
        dest="fields",
        action="append",
        default=[],
        type=_assignment,
        metavar="FIELD=NAME",
        help="the files' own name for a field, such as text=story",
    )


def _assignment(argument: str) -> tuple[str, str]:
    field, _, name = argument.partition("=")
    if not field or not name:
        raise ArgumentTypeError(f"{argument!r} is not of the form text=story")
    return field, name


def day(argument: str) -> date:
    try:
        return date.fromisoformat(argument.strip())
    except ValueError:
        raise ArgumentTypeError(f"{argument!r} is not a day of the form 2024-03-25") from None


def web_address(argument: str) -> str:
    from crawler.urls import resolve

    if address := resolve(argument):
        return address
    raise ArgumentTypeError("it is not an http or https address without a password")


def count(argument: str) -> int:
    if not argument.isdecimal():
        raise ArgumentTypeError(f"{argument!r} is not a whole number of 0 or more")
    return int(argument)


def text(argument: str) -> str:
    try:
        argument.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError("it is not valid UTF-8") from None
    return argument
