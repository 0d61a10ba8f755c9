"""`broadsheet watch`."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from decimal import Decimal, InvalidOperation
from typing import TYPE_CHECKING

from broadsheet.cli.options import STATUSES, TABLE_HELP, add_format, count, day, subcommands, text
from broadsheet.cli.terminal import printable
from broadsheet.errors import SettingsError

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from broadsheet.home import Home
    from storage.watching.subjects import Subject

_LARGEST_EXPONENT = 99
_COLUMNS = ("name", "watching", "addresses", "last_sent_at", "problem")


def add_arguments(parser: ArgumentParser) -> None:
    action = subcommands(parser, "action")
    add = action("add", "Be told of new and revised rows, or of new tables, after each run.")
    send = action("send", "Change the addresses that a watch is sent to.")
    named = [
        add,
        send,
        action("test", "Send a trial message to each of a watch's addresses."),
        action("feed", "Print a watch's latest entries as an Atom feed."),
        action("remove", "End a watch, and forget the addresses that no other has."),
    ]
    add_format(action("list", "List the watches, with their addresses and failures."))
    for each in named:
        each.add_argument("name", metavar="NAME", type=_no_address, help="such as big-deals")
    for each in (add, send):
        each.add_argument(
            "--notify",
            action="append",
            default=[],
            type=text,
            metavar="URL",
            help="an Apprise address, or env:VARIABLE for the one held there; may be repeated",
        )
    add.add_argument("table", nargs="?", metavar="TABLE", type=_no_address, help=TABLE_HELP)
    add.add_argument("--new-tables", action="store_true", help="in place of a table")
    about = add.add_mutually_exclusive_group()
    about.add_argument("--entity", type=text, help="its name or id; without TABLE, in every table")
    about.add_argument("--words", type=text, default="", help="in a cell or the row's sentence")
    for option, end in (("from", "earliest"), ("to", "latest")):
        add.add_argument(f"--{option}", dest=end, type=day, metavar="DAY", help=f"the {end} date")
    add.add_argument("--status", choices=STATUSES, type=str.lower, help="only rows of this status")
    add.add_argument("--min-reports", type=count, metavar="N", help="independent reports, at least")
    for option, kind, example in (
        ("min", _bound, "price=100e6"),
        ("max", _bound, "confidence=0.9"),
        ("is", _pair, "price_currency=EUR"),
    ):
        add.add_argument(
            f"--{option}",
            action="append",
            default=[],
            type=kind,
            metavar="COLUMN=VALUE",
            help=f"such as {example}; may be repeated",
        )


def _no_address(argument: str) -> str:
    if ":" in argument:
        raise ArgumentTypeError("an address goes after --notify")
    return text(argument).strip().lower()


def _pair(argument: str) -> tuple[str, str]:
    column, _, value = (part.strip() for part in text(argument).partition("="))
    if not column or not value:
        raise ArgumentTypeError(f"{argument!r} is not of the form COLUMN=VALUE")
    return column.lower(), value


def _bound(argument: str) -> tuple[str, Decimal]:
    column, value = _pair(argument)
    try:
        if (number := Decimal(value)).is_finite() and abs(number.adjusted()) <= _LARGEST_EXPONENT:
            return column, number
    except InvalidOperation:
        pass
    raise ArgumentTypeError(f"{value!r} is not a number of the form 1500000, 6.5 or 100e6")


def run(home: Home, options: Namespace) -> None:
    actions = {"add": _add, "send": _send, "test": _test, "feed": _feed, "remove": _remove}
    with home.connect() as connection, connection.begin():
        actions.get(options.action, _list)(connection, options)


def _add(connection: Connection, options: Namespace) -> None:
    from broadsheet.watching import checking
    from broadsheet.watching.entries import of_them
    from storage.watching import subjects

    watch, present = checking.start(connection, options.name, _subject(connection, options))
    labels = _route(connection, watch.watch_id, options.notify)
    print(f"Watching {printable(subjects.in_words(connection, watch.subject))}, as {watch.name}.")
    there = f"{present.added:,}{of_them(present.planned_added)}"
    print(f"Already there, and so not sent: {there}. {labels}")


def _subject(connection: Connection, options: Namespace) -> Subject:
    from storage.browsing.queries import present_name
    from storage.corrections.entities import entity_called
    from storage.watching.subjects import Entity, NewTables, Rows

    if options.earliest and options.latest and options.latest < options.earliest:
        raise SettingsError(f"The range ends on {options.latest}, before it starts.")
    if options.new_tables == bool(options.table or options.entity):
        raise SettingsError("Watch either a TABLE, an --entity or --new-tables.")
    entity_id = entity_called(connection, options.entity).entity_id if options.entity else None
    reports = {"independent_reports": Decimal(options.min_reports)} if options.min_reports else {}
    rows = Rows(
        present_name(connection, options.table) if options.table else "",
        first=options.earliest,
        last=options.latest,
        words=" ".join(options.words.split()),
        entity_id=entity_id,
        status=options.status or "",
        at_least=dict(options.min) | reports,
        at_most=dict(options.max),
        equal=dict(vars(options)["is"]),
    )
    if options.table:
        return rows
    if rows != Rows("", entity_id=entity_id):
        raise SettingsError("Filters need a TABLE.")
    return Entity(entity_id) if entity_id else NewTables()


def _route(connection: Connection, watch_id: int, given: list[str]) -> str:
    """Return the addresses in words."""
    from storage.watching import routes

    ids = []
    for each in given:
        from broadsheet.watching.addresses import Address

        ids.append(routes.keep_address(connection, each, Address(each).label))
    routes.replace(connection, watch_id, ids)
    labels = "; ".join(route.label for route in routes.of_watch(connection, watch_id))
    return f"It goes to its feed{f', and by {printable(labels)}' if labels else ' alone'}."


def _send(connection: Connection, options: Namespace) -> None:
    from storage.watching import watches

    print(_route(connection, watches.named(connection, options.name).watch_id, options.notify))


def _test(connection: Connection, options: Namespace) -> None:
    from broadsheet.watching.addresses import Address
    from broadsheet.watching.messages import Message
    from storage.watching import routes, watches

    watch = watches.named(connection, options.name)
    own = routes.of_watch(connection, watch.watch_id)
    if not own:
        raise SettingsError(f"It has no address. Run `watch send {watch.name} --notify URL`.")
    trial = Message(f"{watch.name}: a trial", "Broadsheet will send this watch's news here.")
    failures = []
    for route in own:
        try:
            Address(routes.secret_address(connection, route) or "").send(trial)
            print(f"Sent by {printable(route.label)}.")
        except SettingsError as error:
            failures.append(f"{route.label}: {error}")
    if failures:
        raise SettingsError(" ".join(failures))


def _feed(connection: Connection, options: Namespace) -> None:
    from broadsheet.watching.atom import feed
    from storage.watching import watches

    sys.stdout.write(feed(connection, watches.named(connection, options.name)).decode())


def _remove(connection: Connection, options: Namespace) -> None:
    from broadsheet.watching import checking
    from storage.watching import watches

    checking.end(connection, watches.named(connection, options.name))
    print(f"Removed the watch {options.name}.")


def _list(connection: Connection, options: Namespace) -> None:
    from broadsheet.cli.output import print_result
    from storage.browsing.queries import Result
    from storage.watching import routes, subjects, watches

    def line(watch: watches.Watch) -> tuple[object, ...]:
        own = routes.of_watch(connection, watch.watch_id)
        sent = max(filter(None, (route.sent_at for route in own)), default=None)
        failures = (f"{route.label}: {route.error}" for route in own if route.error)
        problem = " ".join(filter(None, [watch.problem, *failures])) or None
        subject = subjects.in_words(connection, watch.subject)
        return watch.name, subject, [route.label for route in own], sent, problem

    print_result(Result(_COLUMNS, map(line, watches.listed(connection))), options.format)
