"""What all the forms that correct something share."""

from collections.abc import Callable
from typing import Any

from flask import abort, g, redirect, request
from sqlalchemy import Connection, Row
from werkzeug import Response

from broadsheet.web.context import LARGEST_ID, services, transaction
from discovery.errors import DiscoveryError
from storage import corrections
from storage.errors import StorageError


def typed(name: str) -> str:
    return request.form.get(name, "")


def ids(name: str) -> list[int]:
    numbers = request.values.getlist(name, int)
    if not all(0 <= number <= LARGEST_ID for number in numbers):
        abort(400, f"The request has an impossible {name}.")
    return numbers


def correct(
    action: Callable[..., corrections.Entry],
    *arguments: object,
    then: str,
    again: Callable[[], str],
) -> Response:
    """Make a correction, and go on to the address `then`."""

    def make(connection: Connection) -> corrections.Made:
        return corrections.make(connection, lambda c: action(c, *arguments), typed("reason"))

    return carry_out(make, then, again)


def carry_out(
    change: Callable[[Connection], corrections.Made], then: str, again: Callable[[], str]
) -> Response:
    """If the change is refused, `again` draws the form once more, with the reason."""
    try:
        with transaction(write=True) as connection:
            made = change(connection)
    except (DiscoveryError, StorageError) as error:
        g.refusal = str(error)
        return Response(again(), 422, mimetype="text/html")
    if made.needs_update:
        services().updater.request()
    return redirect(f"{then}?corrected={made.correction_id}", 303)


def just_corrected() -> Row[Any] | None:
    """The correction that the address says was just made or undone."""
    id_ = request.args.get("corrected", 0, int)
    if not 0 < id_ <= LARGEST_ID or g.get("failed"):
        return None
    with transaction() as connection:
        return corrections.load(connection, id_)
