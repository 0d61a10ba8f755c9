"""The watches, what each has found, and their feeds."""

import re
from dataclasses import replace
from itertools import count

from flask import Blueprint, abort, redirect, render_template, request, url_for
from sqlalchemy import Connection
from werkzeug import Response

from broadsheet.watching import atom, checking
from broadsheet.web.context import Page, table_or_404, transaction
from broadsheet.web.correcting import ids
from broadsheet.web.filters import requested_selection
from storage.browsing import entities
from storage.errors import StorageError
from storage.publishing import hold_tables
from storage.watching import routes, subjects, watches
from storage.watching.subjects import Entity, NewTables, Rows, Subject
from storage.watching.watches import Watch

page = Blueprint("watches", __name__)

_ENTRIES_A_PAGE = 25
_LONGEST_STEM = watches.LONGEST_NAME - len("-1000")


@page.get("/watches")
def show() -> str:
    with transaction() as connection:
        lines = [
            (w, subjects.in_words(connection, w.subject), routes.of_watch(connection, w.watch_id))
            for w in watches.listed(connection)
        ]
    return render_template("watches.html", lines=lines)


@page.get("/watches/<name>")
def one(name: str) -> str:
    with transaction() as connection:
        watch = _watch_or_404(connection, name)
        entries = atom.latest_entries(connection, watch)
        shown = Page.requested(_ENTRIES_A_PAGE, len(entries))
        return render_template(
            "watch.html",
            watch=watch,
            subject=subjects.in_words(connection, watch.subject),
            routes={r.address_id: r for r in routes.of_watch(connection, watch.watch_id)},
            labels=routes.labels(connection),
            entries=entries[shown.part],
            page=shown,
        )


@page.get("/feeds/<token>.atom")
def feed(token: str) -> Response:
    """The token alone lets a reader in, so a stranger's guess must not be given a page."""
    try:
        with transaction() as connection:
            if not (watch := watches.with_token(connection, token)):
                return Response("There is no such feed.", 404, mimetype="text/plain")
            xml = atom.feed(
                connection, watch, lambda i: url_for("row.show", row_id=i, _external=True)
            )
    except StorageError:
        return Response("The database cannot be read.", 503, mimetype="text/plain")
    return Response(xml, mimetype="application/atom+xml")


@page.post("/tables/<name>/watch")
def add_table(name: str) -> Response:
    with transaction(write=True) as connection:
        table = table_or_404(connection, name)
        chosen = requested_selection(connection, table)
        subject = Rows.of(chosen)
        kept = replace(
            subject.selection(connection), sort=chosen.sort, descending=chosen.descending
        )
        if kept.sql != chosen.sql:
            abort(400, "One of these filters cannot be watched. Clear it, and try again.")
        return _start(connection, f"{table.name} {subject.words}", subject)


@page.post("/entities/<id:entity_id>/watch")
def add_entity(entity_id: int) -> Response:
    with transaction(write=True) as connection:
        entity = entities.load_entity(connection, subjects.present_entity(connection, entity_id))
        if not entity:
            abort(404, f"There is no entity {entity_id}. It may have been withdrawn.")
        return _start(connection, entity.name, Entity(entity.entity_id))


@page.post("/watches")
def add_new_tables() -> Response:
    with transaction(write=True) as connection:
        return _start(connection, "new tables", NewTables())


@page.post("/watches/<name>/addresses")
def send(name: str) -> Response:
    """Only to addresses that a command gave: one can make the server contact any host."""
    with transaction(write=True) as connection:
        known = routes.labels(connection).keys() & ids("address_id")
        routes.replace(connection, _watch_or_404(connection, name).watch_id, known)
    return redirect(url_for(".one", name=name, saved=1), 303)


@page.post("/watches/<name>/remove")
def remove(name: str) -> Response:
    with transaction(write=True) as connection:
        for watch in watches.listed(connection):
            if watch.watch_id == request.form.get("watch_id", type=int) and watch.name == name:
                checking.end(connection, watch)
    return redirect(url_for(".show"), 303)


def _start(connection: Connection, words: str, subject: Subject) -> Response:
    """To press the button again leads to the same watch."""
    hold_tables(connection)
    known = {watch.name: watch.subject for watch in watches.listed(connection)}
    name = next((name for name, own in known.items() if own == subject), None)
    if not name:
        stem = "-".join(re.findall(r"\w+", words.lower()))[:_LONGEST_STEM] or "watch"
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        name = next(name for name in names if name not in known)
        checking.start(connection, name, subject)
    return redirect(url_for(".one", name=name), 303)


def _watch_or_404(connection: Connection, name: str) -> Watch:
    found = (watch for watch in watches.listed(connection) if watch.name == name)
    return next(found, None) or abort(404, f"There is no watch named {name}.")
