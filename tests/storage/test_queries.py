import psycopg
import pytest

from storage.browsing import queries
from storage.errors import StorageError
from tests.findings import row, table


def ask(db, query):
    with queries.read_only(db.connection, query) as result:
        return list(result.rows)


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM notes",
        "SELECT 1; DELETE FROM notes",
        "SELECT 1; COMMIT; DELETE FROM notes",
        "SET TRANSACTION READ WRITE",
        "WITH gone AS (DELETE FROM notes RETURNING *) TABLE gone",
        "SELECT * INTO more FROM notes",
        "EXPLAIN ANALYZE DELETE FROM notes",
        "DO 'BEGIN DELETE FROM notes; END'",
        "COPY notes FROM STDIN",
        "SELECT tidy()",
        "SELECT set_config('transaction_read_only', 'off', true), tidy()",
        "SELECT nextval('notes_id_seq')",
        "SELECT lo_create(0)",
        "",
    ],
)
def test_a_query_cannot_write(empty, query):
    empty("CREATE TABLE notes (id serial); INSERT INTO notes DEFAULT VALUES")
    empty("CREATE FUNCTION tidy() RETURNS void AS 'DELETE FROM notes' LANGUAGE sql")
    with pytest.raises((StorageError, psycopg.Error)):
        ask(empty, query)
    assert empty("SELECT id, last_value FROM notes, notes_id_seq") == [(1, 1)]


def test_queries_run_as_typed_and_whole(empty):
    assert ask(empty, "select 'a%s:b;' LIKE 'a%'; -- yes") == [(True,)]
    assert len(ask(empty, "SELECT generate_series(1, 5000)")) == 5000


@pytest.mark.parametrize(
    ("words", "found"),
    [
        (["Arrests"], ["arrest", "detain", "charge"]),
        (["arrested", "fraud"], ["charge", "arrest", "detain"]),
        (["step_down"], ["step_down"]),
        (["eruption"], []),
        (["the", "'&!:*\\"], []),
        ([], ["charge", "detain", "arrest", "step_down"]),
    ],
)
def test_search_ranks_names_above_patterns_above_keywords(db, words, found):
    rows = [row(event, who="Ada") for event in (1, 2, 3)]
    db.publish(
        table("charge", rows, keywords=["arrest", "fraud"]),
        table("detain", rows[:2], ["detain", "arrest"]),
        table("arrest", rows[:1]),
        table("step down", rows[:1]),
    )
    assert [line[0] for line in queries.find_tables(db.connection, words).rows] == found


def test_an_unknown_table_gets_a_suggestion(db):
    db.publish(table("arrest", [row(1, who="Ada")]))
    with pytest.raises(StorageError, match=r"no table named 'arrests'\. Try arrest\."):
        queries.table_query(db.connection, "arrests", None, brief=False)
