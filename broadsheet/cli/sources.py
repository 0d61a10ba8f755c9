"""The commands that manage sources."""

import logging
from argparse import Namespace

import msgspec

from broadsheet.cli.output import print_result
from broadsheet.home import Home
from broadsheet.sources import choose_sources
from crawler.crawling import check_sources
from crawler.errors import CrawlError
from crawler.records import Source
from crawler.sources import add_source
from storage.browsing.queries import Result

log = logging.getLogger(__name__)


def add(home: Home, options: Namespace) -> None:
    path = options.sources or home.sources_file
    fields = {name: getattr(options, name) for name in Source.__struct_fields__}
    log.info("Added %s to %s", add_source(path, **fields).name, path)


def list_(home: Home, options: Namespace) -> None:
    columns = ("name", "url", "delay") if options.format == "table" else Source.__struct_fields__
    rows = (
        [list(value) if isinstance(value, tuple) else value for value in map(source.get, columns)]
        for source in map(msgspec.structs.asdict, choose_sources(home, options.sources))
    )
    print_result(Result(columns, rows), options.format)


def check(home: Home, options: Namespace) -> None:
    reports = check_sources(choose_sources(home, options.sources))
    columns = ("name", "works", "articles", "skipped", "failed", "lists", "error")
    rows = (
        (r.source, r.stored > 0, r.stored, r.skipped, r.failed, list(r.lists), r.error)
        for r in reports
    )
    print_result(Result(columns, rows), options.format)
    if not any(report.stored for report in reports):
        raise CrawlError("No source gave an article.")


ACTIONS = {"add": add, "list": list_, "check": check}
