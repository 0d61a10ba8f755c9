"""Writes the catalogue as users see it: renamed, hidden and merged as they have asked."""

from collections.abc import Sequence, Set

from sqlalchemy import Connection, select, text

from discovery.corrections.layout import FoundColumn, FoundTable, Layout
from discovery.corrections.records import Correction
from discovery.records import Kind
from storage import bulk
from storage.schema import columns, facts, found_tables, tables, view_names

_ADD_STAND_IN = text(f"""
    INSERT INTO {columns} (column_id, table_id, name, kind, patterns, stands_for)
    SELECT :id, :table_id, name, kind, patterns, column_id FROM {columns}
    WHERE column_id = :stands_for""")
_NOTE_NAMES = text(f"""INSERT INTO {view_names} (name, table_id) SELECT name, table_id
    FROM {tables} t WHERE NOT EXISTS (SELECT FROM {view_names} n WHERE n.name = t.name)""")
# A table is also found by the names and patterns of those that users have merged into it.
_INDEX_FOR_SEARCH = text(f"""
    WITH parts AS (
        SELECT coalesce(p.merged_into, table_id) AS table_id, k.column_id, k.name, k.patterns,
            CASE WHEN p.name = f.name THEN p.name ELSE p.name || ' ' || f.name END AS names
        FROM {tables} p JOIN {found_tables} f USING (table_id) JOIN {columns} k USING (table_id)
        WHERE NOT f.withdrawn AND k.shown_as IS NOT NULL AND k.stands_for IS NULL
    ), texts AS (
        SELECT t.table_id, replace(string_agg(DISTINCT k.names, ' '), '_', ' ') AS a,
            string_agg(array_to_string(k.patterns, ' '), ' ' ORDER BY k.column_id) AS b,
            array_to_string(t.keywords, ' ') AS c,
            concat_ws(' ', t.description, t.topic,
                string_agg(replace(k.name, '_', ' '), ' ' ORDER BY k.column_id)) AS d
        FROM {tables} t JOIN parts k USING (table_id)
        WHERE NOT t.withdrawn GROUP BY t.table_id
    )
    UPDATE {tables} t SET search_texts = ARRAY[a, b, c, d],
        search = setweight(to_tsvector('english', a), 'A')
            || setweight(to_tsvector('english', b), 'B')
            || setweight(to_tsvector('english', c), 'C') || to_tsvector('english', d)
    FROM texts WHERE t.table_id = texts.table_id AND search_texts IS DISTINCT FROM ARRAY[a, b, c, d]
""")
_COUNT_ROWS = text(f"""
    WITH fresh AS (
        SELECT id, counted.* FROM unnest(CAST(:ids AS bigint[])) id, LATERAL (
            SELECT count(*) AS size, count(*) FILTER (WHERE status = 'planned') AS planned,
                min(event_date) AS first, max(event_date) AS last
            FROM {facts} WHERE table_id = id AND published AND NOT withdrawn) counted
    )
    UPDATE {tables} SET (row_count, planned_count, first_date, last_date)
        = (size, planned, first, last)
    FROM fresh WHERE table_id = id AND (row_count, planned_count, first_date, last_date)
        IS DISTINCT FROM (size, planned, first, last)
""")


def arrange(connection: Connection, corrections: Sequence[Correction]) -> tuple[Layout, set[int]]:
    """Also return the tables whose cells now go elsewhere, or that have lost those of others."""
    stored = connection.execute(select(columns).order_by(columns.c.column_id)).all()
    layout = Layout(
        (FoundTable(*line) for line in connection.execute(select(found_tables))),
        (
            FoundColumn(c.column_id, c.table_id, Kind(c.kind), c.merged_into, c.stands_for)
            for c in stored
        ),
        corrections,
    )
    before = {column.column_id: column.shown_as for column in stored}
    for id_ in sorted(layout.columns.keys() - before.keys()):
        connection.execute(_ADD_STAND_IN, layout.columns[id_]._asdict())
    moved = {id_: to for id_ in layout.columns if (to := layout.column(id_)) != before.get(id_)}
    bulk.update_by_key(connection, columns, ("column_id", "shown_as"), moved.items())

    listed, homes = layout.listed, {id_: layout.table(id_) for id_ in layout.tables}
    rows = (
        (id_, layout.table_names[id_], id_ not in listed, None if home == id_ else home)
        for id_, home in homes.items()
    )
    bulk.update_by_key(connection, tables, ("table_id", "name", "withdrawn", "merged_into"), rows)
    connection.execute(_NOTE_NAMES)
    affected = (*moved, *filter(None, map(before.get, moved)))
    return layout, {layout.columns[id_].table_id for id_ in affected}


def describe(connection: Connection, changed: Set[int]) -> None:
    """Once the rows are written, count those of the changed tables, and index all for search."""
    connection.execute(_COUNT_ROWS, {"ids": sorted(changed)})
    connection.execute(_INDEX_FOR_SEARCH)
