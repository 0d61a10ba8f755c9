"""What is published.

One transaction writes all of it, from ids that it assigned itself, so the large tables go without
foreign keys, whose checks would cost more than the writing. Nothing that has an id is deleted: it
is marked as withdrawn, and its id is never reused.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Numeric,
    Table,
    Text,
    false,
    text,
    true,
)
from sqlalchemy.dialects.postgresql import JSONB, TSVECTOR
from sqlalchemy.schema import SchemaItem

from storage.schema.base import Moment, Words, article_key, id_key, metadata, name_key, required


def fate(table: str) -> tuple[SchemaItem, ...]:
    successor = Column("merged_into", BigInteger)
    return (
        required("withdrawn", Boolean, server_default=false()),
        successor,
        Index(f"{table}_successor", successor, postgresql_where=successor.is_not(None)),
    )


memberships = Table(
    "memberships",
    metadata,
    article_key(),
    required("event_id", BigInteger, index=True),
    Column("copy_of", BigInteger),
    required("left_out", Boolean, comment="It was removed, and has this event if it returns."),
    Column("first_event_id", BigInteger, comment="Once it has moved to another."),
    Column("lost_original", BigInteger, comment="The removed article of which it was a copy."),
)

events = Table(
    "events",
    metadata,
    id_key("event_id"),
    Column("headline", Text),
    Column("first_published_at", Moment),
    Column("last_published_at", Moment),
    required("articles", Integer),
    required("outlets", Integer),
    required("independent_reports", Integer),
    *fate("events"),
)

entities = Table(
    "entities",
    metadata,
    id_key("entity_id"),
    required("key", Text),
    required("name", Text),
    required("type", Text),
    required("aliases", Words),
    required("found_aliases", Words, comment="Before users' mergers and splits."),
    *fate("entities"),
    Column("given_type", Text, comment="By a user, in place of the type that was found."),
    Column("country", Text),
    Column("region", Text),
    Column("latitude", Double),
    Column("longitude", Double),
    # A B-tree would refuse a very long name.
    Index("entities_key", "key", postgresql_using="hash"),
    Index("entities_by_base", text("split_part(key, '/', 1)"), postgresql_using="hash"),
)

tables = Table(
    "tables",
    metadata,
    id_key("table_id"),
    required("name", Text, unique=True),
    required("description", Text),
    required("topic", Text),
    required("keywords", Words),
    Column("key", BigInteger, comment="Its key in the catalogue, until that is learnt again."),
    required("column_ids", JSONB, comment="By the names that the catalogue has for them."),
    required("row_count", Integer, server_default="0"),
    required("planned_count", Integer, server_default="0"),
    Column("first_date", Date),
    Column("last_date", Date),
    required("withdrawn", Boolean, server_default=true()),
    Column("merged_into", BigInteger, ForeignKey("tables.table_id")),
    Column("search", TSVECTOR),
    Column("search_texts", Words, comment="What `search` was made from, to tell when it changes."),
    Index("tables_successor", "merged_into", postgresql_where=text("merged_into IS NOT NULL")),
)

view_names = Table(
    "view_names",
    metadata,
    name_key("name"),
    required("table_id", BigInteger, ForeignKey("tables.table_id")),
    Column("query", Text, comment="As last published, to tell when it changes."),
    comment="Each name that a table has ever had.",
)

columns = Table(
    "columns",
    metadata,
    id_key("column_id"),
    required("table_id", BigInteger, ForeignKey("tables.table_id"), index=True),
    required("name", Text),
    required("kind", Text),
    required("patterns", Words),
    Column("merged_into", BigInteger, ForeignKey("columns.column_id")),
    Column("stands_for", BigInteger, comment="The column of a merged table that it was added for."),
    Column("shown_as", BigInteger, comment="The column that shows its cells, if any does."),
)

view_columns = Table(
    "view_columns",
    metadata,
    id_key("table_id", ForeignKey("tables.table_id")),
    name_key("name"),
    required("position", Integer),
    required("column_id", BigInteger, ForeignKey("columns.column_id")),
    required("part", Text),
    required("role", Text, comment="The name of the role, which may since have been changed."),
    comment="The columns of a view: each role's value, and its companions.",
)

fields = Table(
    "fields",
    metadata,
    id_key("column_id", ForeignKey("columns.column_id")),
    Column("part", Text, primary_key=True),
    required("table_id", BigInteger, ForeignKey("tables.table_id")),
    required("position", Integer),
    required("name", Text),
    comment="Those columns of a view that are neither hidden nor known by a newer name.",
)

facts = Table(
    "facts",
    metadata,
    id_key("row_id"),
    required("table_id", BigInteger, index=True),
    required("event_id", BigInteger, index=True),
    Column("event_date", Date),
    Column("date_basis", Text),
    Column("date_precision", Text),
    required("status", Text),
    required("confidence", Double),
    required("published", Boolean),
    required("independent_reports", Integer),
    required("evidence_sentence", Text),
    required("article_id", BigInteger),
    Column("url", Text),
    required("fields", JSONB, comment="The cells again, by first names, so a view needs no join."),
    required("digest", LargeBinary, comment="Of the row with its cells and evidence."),
    required("withdrawn", Boolean, server_default=false()),
    required(
        "edition",
        BigInteger,
        index=True,
        server_default=text("0"),
        comment="Higher for each later writing of rows.",
    ),
    # Counts a table's rows, and finds those of a range of days, without reading the others.
    Index(
        "facts_shown",
        "table_id",
        "event_date",
        postgresql_where=text("published AND NOT withdrawn"),
    ),
)

cells = Table(
    "cells",
    metadata,
    id_key("cell_id"),
    required("row_id", BigInteger, index=True),
    required("column_id", BigInteger, index=True),
    required("value", Text),
    Column("entity_id", BigInteger, index=True),
    Column("number", Numeric),
    Column("unit", Text),
    Column("qualifier", Text),
    required("origin", Text),
    required("withdrawn", Boolean, server_default=false()),
    Column("usd", Numeric),
    Column("country", Text),
)

evidence = Table(
    "evidence",
    metadata,
    required("cell_id", BigInteger, index=True),
    required("article_id", BigInteger, index=True),
    required("sentence", Text),
    required("start_char", Integer),
    required("end_char", Integer),
    Column("number", Numeric),
    Column("unit", Text),
    Column("named_in", Text),
)
