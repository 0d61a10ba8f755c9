"""The commands' arguments and help."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from datetime import UTC, date, datetime
from pathlib import Path

from crawler import COMMON_CRAWL


def parse_arguments(arguments: Sequence[str] | None) -> Namespace:
    parser = build_parser()
    options = parser.parse_args(arguments)
    if options.command == "run" and options.paths and options.sources:
        parser.error("run takes either files or --sources")
    if options.command == "run" and options.fields and not options.paths:
        parser.error("--field needs files to read")
    if options.command == "crawl" and options.cc_news and not options.first:
        parser.error("--cc-news needs --from")
    if "first" in options:
        if options.last and not options.first:
            parser.error("--to needs --from")
        if options.first:
            options.last = options.last or datetime.now(UTC).date()
            if options.last < options.first:
                parser.error(f"the range ends on {options.last}, before it starts")
    return options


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
    run = command("run", "Take in the files, or else crawl; then discover and publish tables.")
    _add_files(run, "*")
    _add_sources_file(run)
    _add_files(command("ingest", "Take in files of articles."), "+")
    crawl = command("crawl", "Fetch the sources' new articles, or those of a range of days.")
    _add_sources_file(crawl)
    _add_range(crawl)
    crawl.add_argument(
        "--cc-news",
        nargs="?",
        const=COMMON_CRAWL,
        type=_web_address,
        metavar="URL",
        help="read the range from Common Crawl's news archive, or from a mirror at URL",
    )
    command("discover", "Discover and publish tables from the stored articles.").add_argument(
        "--rebuild", action="store_true", help="redo everything but parsing, even if nothing is new"
    )

    _add_source_actions(command("sources", "Add, list or try the outlets to crawl."))
    status = command("status", "Show what was stored, skipped and failed, by source and day.")
    _add_range(status)

    tables = command("tables", "List the tables, or search them.")
    tables.add_argument("words", nargs="*", metavar="WORD", type=_text, help="what to look for")
    show = command("show", "Print a table's rows, newest first.")
    show.add_argument("table", metavar="TABLE", type=_text, help="a name that `tables` lists")
    show.add_argument("--limit", type=_count, metavar="N", help="print at most N rows")
    sql = command("sql", "Run a query that only reads.")
    sql.add_argument("query", metavar="QUERY", type=_text, help="one SELECT statement")
    for printer in (status, tables, show, sql):
        _add_format(printer)

    command("db", "Reach or stop the database.").add_argument(
        "action",
        choices=("url", "stop"),
        help="print a URL for psql, pandas or a BI tool; stop the embedded server",
    )
    return parser


def _add_source_actions(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    add = actions.add_parser("add", help="Add an outlet to the sources file.")
    add.add_argument("url", metavar="URL", type=_text, help="its home page")
    add.add_argument("--name", type=_text, help="its name in the tables (default: its address)")
    for option, metavar, meaning in (
        ("feed", "URL", "an RSS or Atom feed"),
        ("sitemap", "URL", "a sitemap of recent news"),
        ("archive", "URL", "a sitemap of past news"),
        ("site", "DOMAIN", "another domain of the outlet"),
    ):
        add.add_argument(
            f"--{option}",
            dest=f"{option}s",
            action="append",
            type=_text,
            metavar=metavar,
            help=f"{meaning}; may be repeated",
        )
    add.add_argument("--delay", type=float, metavar="SECONDS", help="between requests (default: 1)")
    _add_format(actions.add_parser("list", help="List the outlets that a crawl would visit."))
    _add_format(actions.add_parser("check", help="Try a few pages of each, and store nothing."))
    for action in actions.choices.values():
        _add_sources_file(action)


def _add_sources_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--sources", type=Path, metavar="FILE", help="use this in place of the home's sources.toml"
    )


def _add_range(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from", dest="first", type=_day, metavar="DAY", help="the first UTC day, as YYYY-MM-DD"
    )
    parser.add_argument(
        "--to", dest="last", type=_day, metavar="DAY", help="the last day (default: today)"
    )


def _add_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=("table", "csv", "json"),
        type=str.lower,
        default="table",
        help="csv and json are never cut short (default: table)",
    )


def _add_files(parser: ArgumentParser, number: str) -> None:
    parser.add_argument("paths", nargs=number, type=Path, metavar="PATH", help="a file or a folder")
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


def _day(argument: str) -> date:
    try:
        return date.fromisoformat(argument.strip())
    except ValueError:
        raise ArgumentTypeError(f"{argument!r} is not a day of the form 2024-03-25") from None


def _web_address(argument: str) -> str:
    from crawler.urls import resolve

    if address := resolve(argument):
        return address
    raise ArgumentTypeError("it is not an http or https address without a password")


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
