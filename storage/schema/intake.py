"""What was taken in, and what crawls remember."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Computed,
    Date,
    Identity,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    func,
    text,
)
from sqlalchemy.dialects.postgresql import TSVECTOR

from storage.schema.base import Moment, id_key, metadata, name_key, required

# A tsvector holds a megabyte at most, so a longer text would else be refused.
SEARCHED_TEXT = "left(title, 1000) || ' ' || left(text, 100000)"

articles = Table(
    "articles",
    metadata,
    Column("article_id", BigInteger, Identity(), primary_key=True),
    required("digest", LargeBinary, unique=True),
    Column("external_id", Text),
    Column("url", Text),
    Column("source", Text),
    Column("published_at", Moment, index=True),
    Column("utc_offset", Integer, comment="Of published_at as the outlet gave it, in seconds."),
    Column("fetched_at", Moment),
    required("title", Text),
    required("text", Text),
    Column("superseded_by", BigInteger, comment="Its current version, never one in between."),
    required("purged", Boolean, server_default=false()),
    Column("words", TSVECTOR, Computed(f"to_tsvector('english', {SEARCHED_TEXT})", persisted=True)),
    Index("articles_by_word", "words", postgresql_using="gin"),
    Index(
        "articles_superseded", "superseded_by", postgresql_where=text("superseded_by IS NOT NULL")
    ),
)

article_keys = Table(
    "article_keys",
    metadata,
    id_key("key"),
    id_key("article_id"),
    comment="Hashes by which a later version finds an article, even a purged one.",
)

keyed = Table(
    "keyed",
    metadata,
    required("up_to", BigInteger, comment="The last article that has its keys."),
    comment="One line, which is locked by whoever stores articles.",
)

problems = Table(
    "problems",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    required("path", Text),
    Column("line", BigInteger),
    required("reason", Text),
    required("detail", Text),
    required("kept", Boolean),
    required("failed", Boolean, comment="Could not be read, as against read and left out."),
    Column("source", Text),
    Column("day", Date),
    required("noticed_at", Moment, server_default=func.now()),
)

# What crawls remember. Keys and layouts are the crawler's own, and opaque here.

known_pages = Table("known_pages", metadata, name_key("key"))

validators = Table(
    "validators",
    metadata,
    name_key("source"),
    name_key("url"),
    Column("etag", Text),
    Column("last_modified", Text),
)

layouts = Table("layouts", metadata, name_key("source"), required("layout", LargeBinary))

misses = Table(
    "misses",
    metadata,
    name_key("key"),
    name_key("source"),
    required("day", Date, index=True),
    required("is_page", Boolean),
    required("failed", Boolean),
    required("reason", Text),
    required("detail", Text),
    required("url", Text),
    required("times", Integer),
    required("noticed_at", Moment),
    comment="What a crawl skipped or failed at. Each page has one line, for its latest try.",
)

crawled_days = Table(
    "crawled_days", metadata, name_key("source"), Column("day", Date, primary_key=True)
)

last_crawls = Table(
    "last_crawls",
    metadata,
    name_key("source"),
    required("started_at", Moment),
    required("finished", Boolean),
    Column("error", Text),
)
