"""The private tables. Users see them only through the views."""

from typing import Any

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Double,
    ForeignKey,
    Identity,
    Integer,
    LargeBinary,
    MetaData,
    Numeric,
    Table,
    Text,
    UniqueConstraint,
    false,
    func,
)
from sqlalchemy.dialects.postgresql import JSONB, TSVECTOR

PRIVATE = "broadsheet_private"

metadata = MetaData(schema=PRIVATE)

Moment = DateTime(timezone=True)
Words = ARRAY(Text)


def _required(name: str, *args: Any, **options: Any) -> Column[Any]:
    return Column(name, *args, nullable=False, **options)


def _key(name: str, *args: Any) -> Column[Any]:
    return Column(name, BigInteger, *args, primary_key=True, autoincrement=False)


def _name(name: str) -> Column[Any]:
    return Column(name, Text, primary_key=True)


def _article_key() -> Column[Any]:
    return _key("article_id", ForeignKey("articles.article_id", ondelete="CASCADE"))


# What was taken in.

articles = Table(
    "articles",
    metadata,
    Column("article_id", BigInteger, Identity(), primary_key=True),
    _required("digest", LargeBinary, unique=True),
    Column("external_id", Text),
    Column("url", Text),
    Column("source", Text),
    Column("published_at", Moment, index=True),
    Column("utc_offset", Integer, comment="Of published_at as the outlet gave it, in seconds."),
    Column("fetched_at", Moment),
    _required("title", Text),
    _required("text", Text),
)

problems = Table(
    "problems",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    _required("path", Text),
    Column("line", BigInteger),
    _required("reason", Text),
    _required("detail", Text),
    _required("kept", Boolean),
    _required("failed", Boolean, comment="Could not be read, as against read and left out."),
    Column("source", Text),
    Column("day", Date),
    _required("noticed_at", Moment, server_default=func.now()),
)

# What crawls remember. Keys and layouts are the crawler's own, and opaque here.

known_pages = Table("known_pages", metadata, _name("key"))

validators = Table(
    "validators",
    metadata,
    _name("source"),
    _name("url"),
    Column("etag", Text),
    Column("last_modified", Text),
)

layouts = Table("layouts", metadata, _name("source"), _required("layout", LargeBinary))

misses = Table(
    "misses",
    metadata,
    _name("key"),
    _name("source"),
    _required("day", Date, index=True),
    _required("is_page", Boolean),
    _required("failed", Boolean),
    _required("reason", Text),
    _required("detail", Text),
    _required("url", Text),
    _required("times", Integer),
    _required("noticed_at", Moment),
    comment="What a crawl skipped or failed at. Each page has one line, for its latest try.",
)

crawled_days = Table(
    "crawled_days", metadata, _name("source"), Column("day", Date, primary_key=True)
)

last_crawls = Table(
    "last_crawls",
    metadata,
    _name("source"),
    _required("started_at", Moment),
    _required("finished", Boolean),
    Column("error", Text),
)

# Work in progress, saved batch by batch. A recipe is a digest of the settings that shaped it.

sketches = Table(
    "sketches",
    metadata,
    _article_key(),
    _required("sketch", LargeBinary),
    Column("copy_of", BigInteger),
)

parses = Table(
    "parses", metadata, _article_key(), _required("recipe", Text), _required("parse", LargeBinary)
)

readings = Table(
    "readings",
    metadata,
    _article_key(),
    _required("recipe", Text),
    _required("reading", LargeBinary),
)

# What is published. One transaction writes all of it, from ids that it assigned itself, so the
# large tables go without foreign keys, whose checks would cost more than the writing.
# Nothing that has an id is deleted: it is marked as withdrawn, and its id is never reused.

runs = Table(
    "runs",
    metadata,
    Column("run_id", BigInteger, Identity(), primary_key=True),
    _required("started_at", Moment, server_default=func.now()),
    Column("finished_at", Moment),
    _required("recipe", Text),
)

memberships = Table(
    "memberships",
    metadata,
    _article_key(),
    _required("event_id", BigInteger, index=True),
    Column("copy_of", BigInteger),
)

events = Table(
    "events",
    metadata,
    _key("event_id"),
    Column("headline", Text),
    Column("first_published_at", Moment),
    Column("last_published_at", Moment),
    _required("articles", Integer),
    _required("outlets", Integer),
    _required("independent_reports", Integer),
    _required("withdrawn", Boolean, server_default=false()),
    Column("merged_into", BigInteger),
)

entities = Table(
    "entities",
    metadata,
    _key("entity_id"),
    _required("key", Text),
    _required("name", Text),
    _required("type", Text),
    _required("aliases", Words),
    _required("withdrawn", Boolean, server_default=false()),
)

tables = Table(
    "tables",
    metadata,
    _key("table_id"),
    _required("name", Text, unique=True),
    _required("description", Text),
    _required("topic", Text),
    _required("keywords", Words),
    _required("row_count", Integer),
    Column("first_date", Date),
    Column("last_date", Date),
    _required("withdrawn", Boolean, server_default=false()),
    Column("merged_into", BigInteger, ForeignKey("tables.table_id")),
    Column("search", TSVECTOR),
    Column("view_query", Text, comment="As last published, to tell when it changes."),
)

columns = Table(
    "columns",
    metadata,
    _key("column_id"),
    _required("table_id", BigInteger, ForeignKey("tables.table_id"), index=True),
    _required("name", Text),
    _required("kind", Text),
    _required("patterns", Words),
    Column("merged_into", BigInteger, ForeignKey("columns.column_id")),
)

fields = Table(
    "fields",
    metadata,
    _key("column_id", ForeignKey("columns.column_id")),
    Column("part", Text, primary_key=True),
    _required("table_id", BigInteger, ForeignKey("tables.table_id")),
    _required("position", Integer),
    _required("name", Text),
    UniqueConstraint("table_id", "name"),
    comment="The columns of a view: each role's value, and its unit, qualifier, count or id.",
)

facts = Table(
    "facts",
    metadata,
    _key("row_id"),
    _required("table_id", BigInteger, index=True),
    _required("event_id", BigInteger, index=True),
    Column("event_date", Date),
    Column("date_basis", Text),
    Column("date_precision", Text),
    _required("status", Text),
    _required("confidence", Double),
    _required("published", Boolean),
    _required("independent_reports", Integer),
    _required("evidence_sentence", Text),
    _required("article_id", BigInteger),
    Column("url", Text),
    _required("fields", JSONB, comment="The cells again, by field name, so a view needs no join."),
    _required("digest", LargeBinary, comment="Of the row with its cells and evidence."),
    _required("withdrawn", Boolean, server_default=false()),
)

cells = Table(
    "cells",
    metadata,
    _key("cell_id"),
    _required("row_id", BigInteger, index=True),
    _required("column_id", BigInteger, index=True),
    _required("value", Text),
    Column("entity_id", BigInteger, index=True),
    Column("number", Numeric),
    Column("unit", Text),
    Column("qualifier", Text),
    _required("withdrawn", Boolean, server_default=false()),
)

evidence = Table(
    "evidence",
    metadata,
    _required("cell_id", BigInteger, index=True),
    _required("article_id", BigInteger, index=True),
    _required("sentence", Text),
    _required("start_char", Integer),
    _required("end_char", Integer),
    Column("number", Numeric),
    Column("unit", Text),
)
