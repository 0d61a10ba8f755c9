"""What users have said of rows, and the indexes that let them browse."""

from sqlalchemy import (
    DDL,
    BigInteger,
    CheckConstraint,
    Column,
    Date,
    Index,
    Table,
    Text,
    event,
    func,
    text,
)

from storage.schema.base import PRIVATE, Moment, id_key, metadata, name_key, required
from storage.schema.intake import articles
from storage.schema.published import entities, events

VERDICTS = ("correct", "wrong relation", "wrong value", "not sure")

verdicts = Table(
    "verdicts",
    metadata,
    id_key("row_id"),
    name_key("fingerprint"),
    required("table_id", BigInteger, index=True),
    required("verdict", Text, CheckConstraint(f"verdict IN {VERDICTS}")),
    required("judged_at", Moment, server_default=func.clock_timestamp()),
    comment="A verdict is on a row as it then stood, which the fingerprint identifies.",
)

# The words of an entity's names, in lower case and without accents. It is a function of our own
# because an index takes only immutable ones, and array_to_string is not declared so. Its
# cost keeps the planner on the index even for hundreds of spellings, and counts only in plpgsql.
event.listen(
    metadata,
    "before_create",
    DDL(  # type: ignore[no-untyped-call]
        rf"""CREATE FUNCTION {PRIVATE}.name_words(name text, aliases text[]) RETURNS tsvector
        IMMUTABLE PARALLEL SAFE COST 10000 LANGUAGE plpgsql AS $$ BEGIN
            RETURN to_tsvector('simple', translate(regexp_replace(
                normalize(array_to_string(name || aliases, ' '), NFKD), '[\u0300-\u036f.]', '', 'g'
            ), '-/', '  '));
        END $$"""
    ),
)
Index(
    "entities_by_word",
    getattr(func, PRIVATE).name_words(entities.c.name, entities.c.aliases),
    postgresql_using="gin",
    postgresql_with={"fastupdate": "off"},
)
Index("events_by_time", events.c.first_published_at)
Index("articles_by_url", articles.c.url, postgresql_using="hash")
# The day under which an article is counted.
ARTICLE_DAY = "((coalesce(published_at, fetched_at) AT TIME ZONE 'UTC')::date)"
# With these included, a count by day never has to read an article.
Index(
    "articles_by_day",
    text(ARTICLE_DAY),
    articles.c.source,
    postgresql_include=["published_at", "fetched_at", "superseded_by"],
)

article_days = Table(
    "article_days",
    metadata,
    Column("day", Date, primary_key=True),
    required("articles", BigInteger),
    comment="The articles that are not superseded, counted by triggers for every page's chart.",
)
# Each trigger of `articles` passes its old or new rows as `changed`, and their sign.
event.listen(
    metadata,
    "before_create",
    DDL(  # type: ignore[no-untyped-call]
        f"""CREATE FUNCTION {PRIVATE}.count_days() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO {article_days} AS known
    SELECT {ARTICLE_DAY}, count(*) * TG_ARGV[0]::int
    FROM changed WHERE superseded_by IS NULL AND coalesce(published_at, fetched_at) IS NOT NULL
    GROUP BY 1 ORDER BY 1
    ON CONFLICT (day) DO UPDATE SET articles = known.articles + excluded.articles;
    RETURN NULL;
END $$"""
    ),
)
