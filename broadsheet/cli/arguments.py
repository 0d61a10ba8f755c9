"""The commands' arguments and help."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="broadsheet",
        description="Find the kinds of event that recur in the news, and fill a table for each.",
        epilog="BROADSHEET_HOME names the folder of settings and data. "
        "BROADSHEET_DATABASE_URL selects a PostgreSQL server of your own.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    command("demo", "Run the whole job on bundled invented news, in a home of its own.")
    _add_files(command("run", "Take in files of articles, then discover and publish tables."))
    _add_files(command("ingest", "Take in files of articles."))
    command("discover", "Discover and publish tables from the stored articles.").add_argument(
        "--rebuild", action="store_true", help="redo everything but parsing, even if nothing is new"
    )

    tables = command("tables", "List the tables, or search them.")
    tables.add_argument("words", nargs="*", metavar="WORD", type=_text, help="what to look for")
    show = command("show", "Print a table's rows, newest first.")
    show.add_argument("table", metavar="TABLE", type=_text, help="a name that `tables` lists")
    show.add_argument("--limit", type=_count, metavar="N", help="print at most N rows")
    sql = command("sql", "Run a query that only reads.")
    sql.add_argument("query", metavar="QUERY", type=_text, help="one SELECT statement")
    for printer in (tables, show, sql):
        printer.add_argument(
            "--format",
            choices=("table", "csv", "json"),
            type=str.lower,
            default="table",
            help="csv and json are never cut short (default: table)",
        )

    command("db", "Reach or stop the database.").add_argument(
        "action",
        choices=("url", "stop"),
        help="print a URL for psql, pandas or a BI tool; stop the embedded server",
    )
    return parser


def _add_files(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or a folder")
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


def _count(argument: str) -> int:
    if not argument.isdecimal():
        raise ArgumentTypeError(f"{argument!r} is not a whole number of 0 or more")
    return int(argument)


def _text(argument: str) -> str:
    try:
        argument.encode()
    except UnicodeEncodeError:
        raise ArgumentTypeError("it is not valid UTF-8") from None
    return argument
