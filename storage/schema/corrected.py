"""What discovery found, and users' corrections. What is published is made from the two."""

from sqlalchemy import BigInteger, Column, Identity, LargeBinary, Table, Text, func
from sqlalchemy.dialects.postgresql import JSONB

from storage.schema.base import Moment, Words, id_key, metadata, required
from storage.schema.intake import articles
from storage.schema.memory import Numbers
from storage.schema.published import fate

found_tables = Table(
    "found_tables", metadata, id_key("table_id"), required("name", Text), *fate("found_tables")
)

found_rows = Table(
    "found_rows",
    metadata,
    id_key("row_id"),
    required("table_id", BigInteger, index=True),
    required("event_id", BigInteger, index=True),
    required("last_cell_id", BigInteger, index=True),
    required("articles", Numbers),
    required("entity_keys", Words),
    required("packed", LargeBinary),
    *fate("found_rows"),
    comment="One that is merged but not withdrawn is shown as part of its twin.",
)

corrections = Table(
    "corrections",
    metadata,
    Column("correction_id", BigInteger, Identity(), primary_key=True),
    required("detail", JSONB),
    required("summary", Text),
    Column("reason", Text),
    Column("table_id", BigInteger),
    Column("row_id", BigInteger, index=True),
    Column("entity_id", BigInteger),
    Column("article_id", BigInteger, index=True, comment="Only of a removal, as is source."),
    Column("source", Text),
    Column("spare_cell_id", BigInteger),
    required("made_at", Moment, server_default=func.clock_timestamp()),
    Column("undone_at", Moment),
    Column("lapsed_in", BigInteger, comment="The run since which its subject is not found."),
)

_IN_FORCE = f"SELECT FROM {corrections} c WHERE c.undone_at IS NULL"
# A removal takes every version of an article, and they are known by the current one.
_REMOVED_CURRENT = f"""SELECT coalesce(r.superseded_by, r.article_id) AS article_id
    FROM {corrections} c JOIN {articles} r USING (article_id) WHERE c.undone_at IS NULL"""
# Whether the article `a` is not removed. Two conditions make two joins, where OR would loop.
IS_KEPT = f"""NOT a.purged AND NOT EXISTS (SELECT FROM ({_REMOVED_CURRENT}) gone
        WHERE gone.article_id = coalesce(a.superseded_by, a.article_id))
    AND NOT EXISTS ({_IN_FORCE} AND c.source IS NOT NULL AND lower(c.source) = lower(a.source))"""
REMOVED = f"""{_REMOVED_CURRENT}
    UNION SELECT a.article_id FROM {corrections} c
    JOIN {articles} a ON lower(c.source) = lower(a.source)
    WHERE c.undone_at IS NULL AND c.source IS NOT NULL"""
UNWANTED = f"{REMOVED} UNION SELECT article_id FROM {articles} WHERE superseded_by IS NOT NULL"
