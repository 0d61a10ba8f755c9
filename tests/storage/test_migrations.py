"""The migrations are plain statements, so only these tests keep them in step with the code."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine, insert, select, text

from discovery.corrections.records import FixCell, RejectRow
from storage import migrations
from storage.database import connect, open_connection
from storage.publishing.showing import in_force
from storage.schema import PRIVATE, corrections, metadata
from storage.views.comments import write_comments
from storage.views.news import NEWS_VIEWS

# The order of a table's columns is left out, since ALTER TABLE can only append.
DEFINITIONS = text(f"""
    WITH ours AS (SELECT oid, oid::regclass::text AS name, relkind FROM pg_class
        WHERE relnamespace::regnamespace::text IN ('{PRIVATE}', 'news')
        AND relname NOT LIKE 'alembic%')
    SELECT name, concat_ws(' | ', relkind, obj_description(oid, 'pg_class'),
        pg_get_viewdef(oid), pg_get_indexdef(oid)) FROM ours
    UNION ALL SELECT name || '.' || attname, concat_ws(' | ', format_type(atttypid, atttypmod),
        attnotnull, attidentity, pg_get_expr(adbin, adrelid), col_description(attrelid, attnum))
    FROM ours JOIN pg_attribute ON attrelid = ours.oid AND attnum > 0 AND NOT attisdropped
    LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum) WHERE relkind IN ('r', 'v')
    UNION ALL SELECT name, pg_get_constraintdef(c.oid)
    FROM ours JOIN pg_constraint c ON conrelid = ours.oid
    UNION ALL SELECT proname, pg_get_functiondef(oid) FROM pg_proc
    WHERE pronamespace = '{PRIVATE}'::regnamespace""")


def unmigrated(url):
    engine = create_engine(
        "postgresql+psycopg://", creator=lambda: open_connection(url), poolclass=NullPool
    )
    return engine.begin()


def declared(url):
    """The schema that the code declares, made without any migration."""
    with unmigrated(url) as connection:
        connection.execute(text(f"CREATE SCHEMA {PRIVATE}; CREATE SCHEMA news"))
        metadata.create_all(connection)
        for view in NEWS_VIEWS:
            connection.execute(text(f"CREATE VIEW news.{view.name} AS {view.query}"))
        write_comments(connection, "news", NEWS_VIEWS)
        return set(connection.execute(DEFINITIONS))


def test_migrating_gives_the_schema_that_the_code_declares(new_database):
    with connect(new_database()) as connection:
        migrated = set(connection.execute(DEFINITIONS))
    assert "news.articles.title" in dict(migrated)
    assert migrated == declared(new_database())


def test_the_first_releases_corrections_load_and_quote_no_sentence(database_url):
    quoted = {"wrong": [[1, 7, "Ada Lind was fined.", 0, 8, 2]]}
    rejection = {"action": "reject-row", "rows": [3], "newest_row": 9}
    fix = {"action": "fix-cell", "row": 4, "column": 2, "cell": None}
    fix |= {"replaced_id": 5, "spare_id": 6, "needed_in": 1}
    with unmigrated(database_url) as connection:
        connection.execute(text(f"CREATE SCHEMA {PRIVATE}"))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(migrations.__file__).parent))
        command.upgrade(config, "0001")
        for detail in (rejection, fix):
            connection.execute(insert(corrections).values(detail=detail | quoted, summary=""))
    with connect(database_url) as connection:
        details = select(corrections.c.detail).order_by(corrections.c.correction_id)
        assert connection.scalars(details).all() == [rejection, fix]
        assert in_force(connection) == {1: RejectRow((3,), 9), 2: FixCell(4, 2, None, 5, 6, 1)}


def test_the_revisions_form_one_chain_that_ends_at_head():
    scripts = ScriptDirectory(Path(migrations.__file__).parent)
    assert scripts.get_heads() == [migrations.HEAD]
