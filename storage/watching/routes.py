"""Where each watch is sent, and how far each address has got."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert

from storage import bulk
from storage.schema.watching import addresses, notices, routes


class Route(NamedTuple):
    """It lacks the address itself, so that nothing which shows a route can give that away."""

    watch_id: int
    address_id: int
    sent_through: int
    sent_at: datetime | None
    error: str | None
    label: str


def keep_address(connection: Connection, address: str, label: str) -> int:
    known = select(addresses.c.address_id).where(addresses.c.address == address)
    new = insert(addresses).values(address=address, label=label).returning(addresses.c.address_id)
    return int(connection.scalar(known) or connection.execute(new).scalar_one())


def secret_address(connection: Connection, route: Route) -> str | None:
    query = select(addresses.c.address).where(addresses.c.address_id == route.address_id)
    address: str | None = connection.scalar(query)
    return address


def labels(connection: Connection) -> dict[int, str]:
    query = select(addresses.c.address_id, addresses.c.label).order_by(addresses.c.address_id)
    return bulk.mapping(connection, query)


def of_watch(connection: Connection, watch_id: int) -> list[Route]:
    query = select(routes, addresses.c.label).join(addresses).where(routes.c.watch_id == watch_id)
    return [Route(*line) for line in connection.execute(query.order_by(routes.c.address_id))]


def replace(connection: Connection, watch_id: int, address_ids: Collection[int]) -> None:
    """A new address gets what those that it replaces were still owed, as after a new password."""
    own, kept = routes.c.watch_id == watch_id, bulk.among(routes.c.address_id, address_ids)
    owed = connection.scalars(delete(routes).where(own, ~kept).returning(routes.c.sent_through))
    latest = select(func.max(notices.c.notice_id)).where(
        notices.c.watch_id == watch_id, ~notices.c.held
    )
    start = min([*owed, connection.scalar(latest) or 0])
    for id_ in address_ids:
        new = insert(routes).values(watch_id=watch_id, address_id=id_, sent_through=start)
        connection.execute(new.on_conflict_do_nothing())
    unused = addresses.c.address_id.not_in(select(routes.c.address_id))
    connection.execute(delete(addresses).where(unused))


def note_delivery(connection: Connection, route: Route, through: int, was_sent: bool) -> None:
    sent = {"sent_at": func.now()} if was_sent else {}
    _amend(connection, route, sent_through=through, error=None, **sent)


def note_failure(connection: Connection, route: Route, error: str) -> None:
    _amend(connection, route, error=error)


def _amend(connection: Connection, route: Route, **values: object) -> None:
    own = routes.c.watch_id == route.watch_id, routes.c.address_id == route.address_id
    connection.execute(update(routes).where(*own).values(values))
