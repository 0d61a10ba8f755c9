"""For a pasted article: the rows like its own, and the stored articles at its address."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Row, text

from storage.browsing.facts import Fact, load_facts
from storage.schema import facts, tables

# Bounds the time for a very large table.
_NEWEST_COMPARED = 3000
# A shared name must outweigh a few stray words, such as the day of the week.
_CELL_WEIGHT = 5
_LIKE = text(f"""
    WITH compared AS (
        SELECT f.* FROM {facts} f JOIN {tables} t USING (table_id)
        WHERE t.name = :table AND f.published AND NOT f.withdrawn
            AND f.row_id <> ALL(CAST(:own AS bigint[]))
        ORDER BY event_date DESC NULLS LAST, row_id LIMIT {_NEWEST_COMPARED}
    ), shared AS (
        SELECT row_id, weight, count(*) OVER (PARTITION BY word) AS holders
        FROM compared, LATERAL (
            SELECT unnest(tsvector_to_array(to_tsvector('english', evidence_sentence))), 1
            UNION ALL SELECT unnest(tsvector_to_array(
                jsonb_to_tsvector('english', fields, '["string"]'))), {_CELL_WEIGHT}
        ) own (word, weight)
        WHERE word = ANY(CAST((SELECT tsvector_to_array(to_tsvector('english', :words))) AS text[]))
    )
    SELECT row_id FROM compared LEFT JOIN shared USING (row_id) GROUP BY row_id
    ORDER BY sum(weight * ln(1 + (SELECT count(*) FROM compared)::float8 / holders) ^ 2)
        DESC NULLS LAST, max(confidence) DESC, row_id
    LIMIT :limit""")


def rows_like(
    connection: Connection, table: str, words: str, own: Iterable[int], limit: int = 3
) -> list[Fact]:
    """Those that share the most words, where rare ones and those of a cell count for more."""
    parameters = {"table": table, "words": words, "own": list(own), "limit": limit}
    return load_facts(connection, connection.scalars(_LIKE, parameters))


def addresses_holding(connection: Connection, words: Sequence[str]) -> Sequence[Row[Any]]:
    """The id and url of the articles whose address has all these runs of letters and digits."""
    query = text("SELECT article_id, url FROM news.articles WHERE url ILIKE ALL(:patterns)")
    patterns = [f"%{word}%" for word in sorted(words, key=len, reverse=True)]
    return connection.execute(query, {"patterns": patterns}).all() if words else []


def rows_citing(
    connection: Connection, article_ids: Iterable[int], published: bool = True
) -> list[Fact]:
    """Unless only the `published` are wanted, also those that their tables leave out."""
    query = text("""SELECT DISTINCT row_id FROM news.evidence JOIN news.cells USING (cell_id)
        WHERE article_id = ANY(CAST(:ids AS bigint[])) ORDER BY 1""")
    found = load_facts(connection, connection.scalars(query, {"ids": list(article_ids)}))
    return [fact for fact in found if fact.published or not published]
