"""What a page can draw on while it answers a request."""

from contextlib import AbstractContextManager
from math import ceil
from typing import Any, NamedTuple, NoReturn, Self
from urllib.parse import urlencode

from flask import abort, current_app, redirect, request, url_for
from sqlalchemy import Connection
from werkzeug.exceptions import NotFound
from werkzeug.routing import IntegerConverter, Map

from broadsheet.web.pasting import Reader
from broadsheet.web.updating import Updater
from storage.browsing import catalog, facts
from storage.browsing.serving import Database

LARGEST_ID = 2**63 - 1


class IdConverter(IntegerConverter):
    def __init__(self, map: Map) -> None:
        super().__init__(map, max=LARGEST_ID)


class Services(NamedTuple):
    database: Database
    reader: Reader
    updater: Updater


def services() -> Services:
    found: Services = current_app.extensions["broadsheet"]
    return found


def transaction(write: bool = False) -> AbstractContextManager[Connection]:
    return services().database.transaction(write)


def table_or_404(connection: Connection, name: str) -> catalog.Table:
    """A link to a table that was merged or renamed leads to the same page of its successor."""
    if table := catalog.load_tables(connection, [name]).get(name):
        return table
    if successor := catalog.now_called(connection, name):
        arguments: dict[str, Any] = {**(request.view_args or {}), "name": successor}
        abort(redirect(amended(url_for(str(request.endpoint), **arguments))))
    raise NotFound(f"There is no table named {name}. It may have been withdrawn.")


def follow_or_404(connection: Connection, kind: str, old_id: int) -> NoReturn:
    """For a row or an entity that is not there: links to one that was merged still work."""
    if new_id := facts.successor(connection, kind, old_id):
        arguments: dict[str, Any] = {f"{kind}_id": new_id}
        abort(redirect(url_for(f"{kind}.show", **arguments)))
    raise NotFound(f"There is no {kind} {old_id}. It may have been withdrawn.")


def amended(path: str = "", /, **changes: object) -> str:
    """The present query with some arguments changed or, if None, dropped. It starts at page 1."""
    arguments = request.args.to_dict() | {"page": None, "corrected": None} | changes
    query = urlencode({name: value for name, value in arguments.items() if value})
    return f"{path or request.path}?{query}".removesuffix("?")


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
