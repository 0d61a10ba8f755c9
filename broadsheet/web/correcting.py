"""What all the forms that change something share."""

from collections.abc import Callable, Iterable, Sequence
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from flask import abort, g, redirect, render_template, request
from sqlalchemy import Connection, Row
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from broadsheet.web.context import LARGEST_ID, services, transaction
from discovery.errors import DiscoveryError
from storage import corrections
from storage.browsing.facts import Fact
from storage.errors import StorageError
from storage.publishing import hold_tables

Change = Callable[[Connection], Sequence[corrections.Made]]

_REFUSALS = (DiscoveryError, StorageError)
_MOST_ANNOUNCED = 100


def typed(name: str) -> str:
    return request.form.get(name, "")


def ids(name: str) -> list[int]:
    numbers = request.values.getlist(name, int)
    if not all(0 <= number <= LARGEST_ID for number in numbers):
        abort(400, f"The request has an impossible {name}.")
    return numbers


def edits() -> dict[str, str]:
    """What was typed into those fields of the macro `edit` that the user changed."""
    names = (field.removeprefix("new.") for field in request.form if field.startswith("new."))
    changed = (n for n in names if typed(f"new.{n}").split() != typed(f"was.{n}").split())
    return {name: typed(f"new.{name}") for name in changed}


def stamp(*shown: object) -> str:
    """A form carries this, as `seen`, of what it shows."""
    return sha256(repr(shown).encode()).hexdigest()


def row_stamp(fact: Fact) -> str:
    values = sorted((name, cell.value) for name, cell in fact.cells.items())
    return stamp(fact.table_name, fact.event_date, fact.date_precision, fact.status, values)


def check_seen(present: str | None, what: str) -> None:
    """Refuse a form that is about something else than there now is."""
    if typed("seen") != present:
        g.is_stale = True
        raise StorageError(f"The {what} has changed since this form was opened. Check it again.")


def single(action: Callable[..., corrections.Entry], *arguments: object) -> Change:
    return together(lambda connection: [action(connection, *arguments)])


def together(propose: Callable[[Connection], Iterable[corrections.Entry]]) -> Change:
    return lambda connection: corrections.make_together(connection, propose, typed("reason"))


def carry_out(
    change: Change,
    then: str,
    again: Callable[[], str],
    check: Callable[[Connection], None] | None = None,
) -> Response:
    """Make all of a change or none, and go on to the address `then`."""

    def make(connection: Connection) -> str:
        hold_tables(connection)
        if check:
            check(connection)
        made.extend(change(connection))
        announced = urlencode([("corrected", each.correction_id) for each in made])
        return f"{then}{'&' if '?' in then else '?'}{announced}"

    made: list[corrections.Made] = []
    response = attempt(make, again)
    if response.location and any(each.needs_update for each in made):
        services().updater.request()
    return response


def attempt(write: Callable[[Connection], str], again: Callable[[], str]) -> Response:
    """Go to the address that `write` gives. If it is refused, `again` draws the form once more."""
    try:
        with transaction(write=True) as connection:
            address = write(connection)
    except _REFUSALS as error:
        g.refusal = str(error)
        return Response(_redrawn(again), 409 if g.get("is_stale") else 422, mimetype="text/html")
    return redirect(address, 303)


def _redrawn(again: Callable[[], str]) -> str:
    try:
        return again()
    except (HTTPException, *_REFUSALS):  # What the form was about has gone, or the database has.
        g.is_stale = g.failed = True
        return render_template("refused.html")


def unsaved() -> dict[str, str]:
    """What the user had written into a form that has turned out to be stale."""
    written = edits() | {name: typed(name) for name in ("name", "reason") if typed(name)}
    return written if g.get("is_stale") else {}


def just_corrected() -> list[Row[Any]]:
    """The corrections that the address says were just made or undone."""
    asked = request.args.getlist("corrected", int)[:_MOST_ANNOUNCED]
    possible = [id_ for id_ in asked if 0 < id_ <= LARGEST_ID]
    if not possible or g.get("failed"):
        return []
    with transaction() as connection:
        return [line for id_ in possible if (line := corrections.load(connection, id_))]
