"""Published rows -> notices for the watches -> messages."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection

from broadsheet.errors import SettingsError
from broadsheet.watching import checking
from broadsheet.watching.entries import entries_of
from broadsheet.watching.messages import message_of
from storage.errors import StorageError, first_line
from storage.runs import RunKind
from storage.watching import notices, routes, subjects, watches
from storage.watching.notices import Notice
from storage.watching.routes import Route
from storage.watching.seen import Values
from storage.watching.watches import Watch

log = logging.getLogger(__name__)


def notify(connection: Connection, kind: RunKind, more_to_come: bool = False) -> None:
    """After a run, which must still have its turn. No failure here fails it.

    With `more_to_come`, the run is one of a backfill's many. Their summaries become one, which the
    next other run sends.
    """
    watched = []
    with _forgiven("The watches could not be read"), connection.begin():
        watched = watches.listed(connection)
        if not more_to_come:
            notices.release(connection)
    for watch in watched:
        with _forgiven(f"The watch {watch.name} could not be checked"):
            _check(connection, watch, kind, more_to_come)
        if not more_to_come:
            with _forgiven(f"The watch {watch.name} could not be sent"):
                with connection.begin():
                    own = routes.of_watch(connection, watch.watch_id)
                for route in own:
                    _deliver(connection, watch, route)


@contextmanager
def _forgiven(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log.warning("%s: %s. The next run tries again.", what, first_line(error).rstrip("."))


def _check(connection: Connection, watch: Watch, kind: RunKind, held: bool) -> None:
    try:
        with connection.begin():
            checking.check(connection, watch, kind, held)
            watches.note_problem(connection, watch, None)
    except StorageError as error:
        with connection.begin():
            watches.note_problem(connection, watch, str(error))
        raise


def _deliver(connection: Connection, watch: Watch, route: Route) -> None:
    with connection.begin():
        owed = notices.load(connection, watch.watch_id, after=route.sent_through)
        given = routes.secret_address(connection, route)
        if not owed or not given:
            return
        entries = entries_of(connection, watch, _each_row_once(owed))
        subject = subjects.in_words(connection, watch.subject)
    # Imported here, since most runs send nothing, and Apprise is slow to load.
    from broadsheet.watching.addresses import Address

    try:
        if entries:
            address = Address(given)
            message = message_of(watch, subject, entries, address.most_characters, address.is_chat)
            address.send(message)
            log.info("Sent %s, by %s", message.title, route.label)
    except SettingsError as error:
        log.warning("Watch %s, %s: %s The next run tries again.", watch.name, route.label, error)
        with connection.begin():
            routes.note_failure(connection, route, str(error))
    else:
        with connection.begin():
            routes.note_delivery(connection, route, owed[-1].notice_id, was_sent=bool(entries))


def _each_row_once(owed: Sequence[Notice]) -> list[Notice]:
    """After failures, a row is new if it was at first, or else revised from what was last sent."""
    earliest: dict[int, Values | None] = {}
    listing = [notice for notice in owed if not notice.summary_of]
    for id_, was in (item for notice in listing for item in notice.items.items()):
        before = earliest.setdefault(id_, was)
        earliest[id_] = None if before is None else (was or {}) | before
    summaries = [notice for notice in owed if notice.summary_of]
    return [*summaries, *(notice._replace(items=earliest) for notice in listing[-1:])]
