"""The commands' arguments and help."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from broadsheet.cli import airflow, ask, correct, export, extractor, read, serve, watch
from broadsheet.cli.options import (
    TABLE_HELP,
    add_day_order,
    add_files,
    add_format,
    add_range,
    add_sources_file,
    count,
    day,
    subcommands,
    text,
    web_address,
)
from crawler import COMMON_CRAWL


def parse_arguments(arguments: Sequence[str] | None) -> Namespace:
    words = list(sys.argv[1:] if arguments is None else arguments)
    options, left_over = build_parser().parse_known_args(words)
    parser: ArgumentParser = options.parser
    if options.command == "watch" and any("://" in word for word in left_over):
        # It may hold a password, which argparse would print.
        parser.error("each address goes after a --notify of its own")
    if unknown := [word for word in left_over if word.startswith("-")]:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if left_over:
        # An option among a list of paths or tables ends that list. argparse can read on past it,
        # but only in a parser without subcommands.
        names = {kind: vars(options)[kind] for kind in ("command", "action") if kind in options}
        options = parser.parse_intermixed_args(words[len(names) :], Namespace(**names))
    del options.parser
    _check_together(parser, options)
    return options


def _check_together(parser: ArgumentParser, options: Namespace) -> None:
    if options.command in ("run", "backfill"):
        if options.paths and (options.sources or options.cc_news):
            parser.error("give either files or sources to crawl")
        if (options.fields or options.day_first is not None) and not options.paths:
            parser.error("--field, --day-first and --month-first need files to read")
    if options.command == "crawl" and options.cc_news and not options.first:
        parser.error("--cc-news needs --from")
    if "first" not in options:
        return
    # Rows may be dated in the future, so an export's range is open at either end.
    if options.command != "export":
        if options.last and not options.first:
            parser.error("--to needs --from")
        if options.first:
            options.last = options.last or datetime.now(UTC).date()
    if options.first and options.last and options.last < options.first:
        parser.error(f"the range ends on {options.last}, before it starts")


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="broadsheet",
        description="Find the kinds of event that recur in the news, and fill a table for each.",
        epilog="BROADSHEET_HOME names the folder of settings and data. "
        "BROADSHEET_DATABASE_URL selects a PostgreSQL server of your own.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('broadsheet')}")
    command = subcommands(parser, "command")

    command("demo", "Run the whole job on bundled invented news, in a home of its own.")
    run = command("run", "Take in the files, or else crawl; then discover and publish tables.")
    add_files(run, "*")
    add_sources_file(run)
    run.set_defaults(first=None, last=None, cc_news=None)
    ingest = command("ingest", "Take in files of articles.")
    add_files(ingest, "+")
    crawl = command("crawl", "Fetch the sources' new articles, or those of a range of days.")
    add_sources_file(crawl)
    add_range(crawl)
    backfill = command("backfill", "Like run, for a range of UTC days of publication.")
    backfill.add_argument("first", metavar="FROM", type=day, help="the first day, as YYYY-MM-DD")
    backfill.add_argument("last", metavar="TO", type=day, help="the last day, which is included")
    add_files(backfill, "*")
    add_sources_file(backfill)
    for reader in (run, ingest, backfill):
        add_day_order(reader)
    for ranged in (crawl, backfill):
        ranged.add_argument(
            "--cc-news",
            nargs="?",
            const=COMMON_CRAWL,
            type=web_address,
            metavar="URL",
            help="read the range from Common Crawl's news archive, or from a mirror at URL",
        )
    discover = command("discover", "Discover and publish tables from the stored articles.")
    extent = discover.add_mutually_exclusive_group()
    extent.add_argument(
        "--rebuild", action="store_true", help="find all the tables afresh from the stored news"
    )
    extent.add_argument(
        "--no-relearn", action="store_true", help="do nothing if the tables must be learnt anew"
    )

    _add_source_actions(command("sources", "Add, list or try the outlets to crawl."))
    status = command("status", "Show what was stored, skipped and failed, by source and day.")
    add_range(status)

    tables = command("tables", "List the tables, or search them.")
    tables.add_argument("words", nargs="*", metavar="WORD", type=text, help="what to look for")
    show = command("show", "Print a table's rows, newest first.")
    show.add_argument("table", metavar="TABLE", type=text, help=TABLE_HELP)
    show.add_argument("--limit", type=count, metavar="N", help="print at most N rows")
    patterns = command("patterns", "List the wordings that fill a table's columns.")
    patterns.add_argument("table", metavar="TABLE", type=text, help=TABLE_HELP)
    patterns.add_argument(
        "--seeds", action="store_true", help="print a file for `extractor train --seeds`"
    )
    sql = command("sql", "Run a query that only reads.")
    sql.add_argument("query", metavar="QUERY", type=text, help="one SELECT statement")
    for printer in (status, tables, show, patterns, sql):
        add_format(printer)

    ask.add_arguments(command("ask", "Fill a table for a kind of event that you name."))
    correct.add_arguments(command("correct", "Correct rows, tables and entities, or undo that."))
    serve.add_arguments(command("serve", "Open the tables as web pages."))
    watch.add_arguments(command("watch", "Be told of new rows by mail, chat, webhook or feed."))
    export.add_arguments(command("export", "Write tables and their evidence to a file."))
    read.add_arguments(command("read", "Print what the trained reader finds in files."))
    extractor.add_arguments(command("extractor", "Train, try and use extractors of your own."))
    airflow.add_arguments(command("airflow", "Start Airflow on loopback, with the nightly DAG."))

    _add_db_actions(command("db", "Reach, stop, back up or restore the database."))
    return parser


def _add_db_actions(parser: ArgumentParser) -> None:
    action = subcommands(parser, "action")
    action("url", "Print a URL for psql, pandas or a BI tool.")
    action("stop", "Stop the embedded server.")
    backup = action("backup", "Write the whole database to a file.")
    restore = action("restore", "Fill an empty database from a backup.")
    for each in (backup, restore):
        each.add_argument("file", metavar="FILE", type=Path, help="the backup, such as news.dump")


def _add_source_actions(parser: ArgumentParser) -> None:
    action = subcommands(parser, "action")
    add = action("add", "Add an outlet to the sources file.")
    add.add_argument("url", metavar="URL", type=text, help="its home page")
    add.add_argument("--name", type=text, help="its name in the tables (default: its address)")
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
            type=text,
            metavar=metavar,
            help=f"{meaning}; may be repeated",
        )
    add.add_argument("--delay", type=float, metavar="SECONDS", help="between requests (default: 1)")
    listing = action("list", "List the outlets that a crawl would visit.")
    check = action("check", "Try a few pages of each outlet, and store nothing.")
    for each in (add, listing, check):
        add_sources_file(each)
    for each in (listing, check):
        add_format(each)
