"""Options and types of argument that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

TABLE_HELP = "a name that `tables` lists"
# A Selection's, whose module is too slow to import for --help.
STATUSES = ("happened", "planned", "denied", "uncertain", "doubtful")


def subcommands(parser: ArgumentParser, kind: str) -> Callable[[str, str], ArgumentParser]:
    """Return the function that adds one, given its name and summary. `kind` will hold the name."""
    group = parser.add_subparsers(dest=kind, required=True, metavar=kind.upper())

    def add(name: str, summary: str) -> ArgumentParser:
        own = group.add_parser(name, help=summary, description=summary)
        own.set_defaults(parser=own)
        return own

    return add


def add_port(parser: ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--port",
        type=count_up_to(65535),
        default=default,
        metavar="N",
        help=f"0 takes a free one (default: {default})",
    )


def add_sources_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--sources", type=Path, metavar="FILE", help="use this in place of the home's sources.toml"
    )


def add_range(parser: ArgumentParser, end: str = "today") -> None:
    parser.add_argument(
        "--from", dest="first", type=day, metavar="DAY", help="the first UTC day, as YYYY-MM-DD"
    )
    parser.add_argument(
        "--to", dest="last", type=day, metavar="DAY", help=f"the last day (default: {end})"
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


def add_day_order(parser: ArgumentParser) -> None:
    order = parser.add_mutually_exclusive_group()
    for option, day_first, meaning in (
        ("--day-first", True, "1 February"),
        ("--month-first", False, "January 2"),
    ):
        order.add_argument(
            option,
            dest="day_first",
            action="store_const",
            const=day_first,
            help=f"read 01/02/2024 as {meaning}",
        )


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


def count_up_to(limit: int) -> Callable[[str], int]:
    def count(argument: str) -> int:
        if not argument.isdecimal():
            raise ArgumentTypeError(f"{argument!r} is not a whole number of 0 or more")
        if int(argument) > limit:
            raise ArgumentTypeError(f"{argument} is too large: the limit is {limit}")
        return int(argument)

    return count


# The most that PostgreSQL's bigint holds.
count = count_up_to(2**63 - 1)


def number_up_to(limit: int) -> Callable[[str], float]:
    def number(argument: str) -> float:
        with suppress(ValueError):
            if 0 < float(argument) <= limit:
                return float(argument)
        raise ArgumentTypeError(f"{argument!r} is not a number above 0 and up to {limit:,}")

    return number


def text(argument: str) -> str:
    try:
        argument.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError("it is not valid UTF-8") from None
    return argument
