"""What a page can draw on while it answers a request."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from math import ceil
from typing import Any, NamedTuple, NoReturn, Self
from urllib.parse import urlencode

from flask import abort, current_app, g, redirect, request, url_for
from sqlalchemy import Connection
from werkzeug.exceptions import NotFound
from werkzeug.routing import IntegerConverter, Map

from broadsheet.web.asking import Asker
from broadsheet.web.pasting import Reader
from broadsheet.web.updating import Failure, Updater
from storage import runs
from storage.browsing import catalog, corrected, facts
from storage.browsing.serving import Database

LARGEST_ID = 2**63 - 1


class IdConverter(IntegerConverter):
    def __init__(self, map: Map) -> None:
        super().__init__(map, max=LARGEST_ID)


class Services(NamedTuple):
    database: Database
    reader: Reader
    updater: Updater
    asker: Asker


def services() -> Services:
    found: Services = current_app.extensions["broadsheet"]
    return found


def transaction(write: bool = False) -> AbstractContextManager[Connection]:
    return services().database.transaction(write)


def table_or_404(connection: Connection, name: str) -> catalog.Table:
    """A link with the former name of a table or column, or entity's former id, leads on."""
    present = catalog.now_called(connection, name)
    table = catalog.load_tables(connection, [present]).get(present) if present else None
    if not table:
        g.hidden_by = corrected.hiding_table(connection, name)
        raise NotFound(f"There is no table named {name}. It may have been withdrawn.")
    query = _present_query(connection, name)
    if table.name != name or query != request.args.to_dict():
        _lead_on(query, name=table.name)
    return table


def follow_or_404(connection: Connection, kind: str, old_id: int) -> NoReturn:
    """For a row or an entity that is not there: links to one that was merged still work."""
    if new_id := facts.successor(connection, kind, old_id):
        _lead_on(dict(request.args.lists()), **{f"{kind}_id": new_id})
    g.hidden_by = corrected.hiding_row(connection, old_id) if kind == "row" else []
    advice = "" if g.hidden_by else " It may have been withdrawn."
    raise NotFound(f"There is no {kind} {old_id}.{advice}")


def _lead_on(query: Mapping[str, object], **place: Any) -> NoReturn:
    path = url_for(str(request.endpoint), **{**(request.view_args or {}), **place})
    abort(redirect(f"{path}?{urlencode(query, doseq=True)}".removesuffix("?")))


def _present_query(connection: Connection, table: str) -> dict[str, str]:
    names = catalog.columns_now_called(connection, table) if request.args else {}
    query = {}
    for field, value in request.args.items():
        prefix, dot, column = field.partition(".")
        query[prefix + dot + names.get(column, column)] = value
    if (sort := query.get("sort", "").removeprefix("-")) in names:
        query["sort"] = query["sort"].removesuffix(sort) + names[sort]
    query |= {field: names[query[field]] for field in ("group", "map") if query.get(field) in names}
    for field in [each for each in query if re.fullmatch(r"entity|is\.\w+_id", each)]:
        entity = int(query[field]) if re.fullmatch(r"[0-9]{1,18}", query[field]) else 0
        if entity and (heir := facts.successor(connection, "entity", entity)):
            query[field] = str(heir)
    return query


def failed_update() -> Failure | None:
    """That of the update behind a removal, unless a run has made up for it since."""
    if g.get("failed") or not (failure := services().updater.failure):
        return None
    with transaction() as connection:
        finished = runs.last_finished(connection)
    return None if finished and finished > failure.at else failure


def amended(path: str = "", /, **changes: object) -> str:
    """The present query with some arguments changed or, if None, dropped. It starts at page 1."""
    arguments = request.args.to_dict() | dict.fromkeys(("page", "corrected", "secret")) | changes
    query = urlencode({name: value for name, value in arguments.items() if value})
    return f"{path or request.path}?{query}".removesuffix("?")


def here() -> str:
    """This page's address, for a form to come back to."""
    return amended(page=request.args.get("page")) if request.method == "GET" else ""


class Page(NamedTuple):
    number: int
    size: int
    total: int

    @classmethod
    def requested(cls, size: int, total: int) -> Self:
        """A number out of range gives the nearest page."""
        page = cls(1, size, total)
        return page._replace(number=min(max(1, request.args.get("page", 1, int)), page.last))

    @property
    def last(self) -> int:
        return max(1, ceil(self.total / self.size))

    @property
    def places(self) -> range:
        return range((self.number - 1) * self.size, min(self.total, self.number * self.size))

    @property
    def part(self) -> slice:
        return slice(self.places.start, self.places.stop)
