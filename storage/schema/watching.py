"""What users watch, what they have been told, and where it goes."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Identity,
    Integer,
    LargeBinary,
    Table,
    Text,
    func,
)
from sqlalchemy.dialects.postgresql import JSONB

from storage.schema.base import Moment, id_key, metadata, required


def _serial(name: str) -> Column[Any]:
    return Column(name, BigInteger, Identity(), primary_key=True)


def _part_of(key: str) -> ForeignKey:
    return ForeignKey(key, ondelete="CASCADE")


watches = Table(
    "watches",
    metadata,
    _serial("watch_id"),
    required("name", Text, unique=True),
    required("subject", JSONB),
    required("token", Text, unique=True, comment="Lets a reader fetch its feed, and nothing else."),
    required("created_at", Moment, server_default=func.now()),
    Column("problem", Text, comment="Why the last run could not check it."),
    Column("edition", BigInteger, comment="The latest of the rows at its last check."),
    Column("criteria", Text, comment="What its subject came to at that check."),
)

addresses = Table(
    "watch_addresses",
    metadata,
    _serial("address_id"),
    required("address", Text, comment="It may hold a password, and is never shown."),
    required("label", Text),
)

routes = Table(
    "watch_routes",
    metadata,
    id_key("watch_id", _part_of("watches.watch_id")),
    id_key("address_id", ForeignKey("watch_addresses.address_id")),
    required("sent_through", BigInteger, comment="Later notices have yet to go here."),
    Column("sent_at", Moment),
    Column("error", Text),
)

seen = Table(
    "watch_seen",
    metadata,
    id_key("watch_id", _part_of("watches.watch_id")),
    id_key("item_id"),
    required("digest", LargeBinary),
    Column("shown", JSONB, comment="The row's values as last checked. NULL after a purge."),
    required("told", Boolean, comment="It has been in a notice."),
    comment="The rows, or for new tables the tables, that are no longer new to a watch.",
)

notices = Table(
    "watch_notices",
    metadata,
    _serial("notice_id"),
    required("watch_id", BigInteger, _part_of("watches.watch_id"), index=True),
    required("made_at", Moment, server_default=func.now()),
    Column("summary_of", Text, comment="The kind of run, if only a few items are listed."),
    required("added", Integer),
    required("revised", Integer),
    required("held", Boolean, comment="Later parts of the same backfill may add to it."),
    required("planned_added", Integer, server_default="0"),
    required("planned_revised", Integer, server_default="0"),
    comment="What one run found for one watch.",
)

items = Table(
    "watch_items",
    metadata,
    id_key("notice_id", _part_of("watch_notices.notice_id")),
    id_key("item_id"),
    Column("was", JSONB(none_as_null=True), comment="The values that changed. NULL if it is new."),
)
