"""The views of the schema `news` that tell what each run did, and what became of ids."""

from storage.schema import PRIVATE
from storage.views.view import View, ViewColumn, columns_of

_MERGEABLE = {"event": "events", "row": "found_rows", "entity": "entities"}


def _merged(kind: str) -> str:
    return f"""SELECT '{kind}' AS kind, {kind}_id AS old_id, merged_into AS new_id
        FROM {PRIVATE}.{_MERGEABLE[kind]} WHERE merged_into IS NOT NULL"""


def _counted(name: str, condition: str, comment: str, of: str = "row_id") -> ViewColumn:
    query = f"""(SELECT count(DISTINCT c.{of}) FROM {PRIVATE}.changes c
        WHERE c.run_id = r.run_id AND {condition})"""
    return ViewColumn(name, query, comment)


HISTORY_VIEWS = (
    View(
        "runs",
        "Each run, backfill and rebuild, and each correction and its undoing.",
        f"{PRIVATE}.runs r",
        (
            *columns_of(
                "r",
                run_id="The run's id. Later runs have higher ones.",
                kind="run, backfill, rebuild or correction.",
                first_day="The first day that it was for. NULL if it took whatever was new.",
                last_day="The last such day.",
                started_at="When it started.",
                finished_at="When it ended well. NULL if it is going on, failed or was killed.",
                error="Why it failed, where it could still say so.",
                articles="The articles that it brought into the tables.",
            ),
            _counted(
                "tables_added", "change = 'added' AND row_id IS NULL", "New tables.", "table_id"
            ),
            _counted("rows_added", "change = 'added'", "Rows that it published."),
            _counted("rows_revised", "change = 'revised'", "Published rows that it altered."),
            _counted("rows_withdrawn", "change = 'withdrawn'", "Rows that it took back."),
        ),
    ),
    View(
        "successors",
        "Events, rows and entities that were merged, each with the one that now stands for it.",
        f"({' UNION ALL '.join(map(_merged, _MERGEABLE))}) s",
        columns_of(
            "s",
            kind="event, row or entity.",
            old_id="The event_id, row_id or entity_id that is no longer shown.",
            new_id="The id that took its place.",
        ),
    ),
    View(
        "changes",
        "What each run did to the published tables and rows. A revision has a line a column.",
        f"{PRIVATE}.changes c JOIN {PRIVATE}.tables t USING (table_id)",
        (
            *columns_of("c", run_id="The run, in news.runs."),
            ViewColumn("table_name", "t.name", "The table, in the schema discovered."),
            *columns_of(
                "c",
                row_id="The row. NULL where the change is to a whole table.",
                change="added, revised or withdrawn.",
                column_name="The column that was revised, or whose change withdrew the row.",
                old_value="Its value before, as text.",
                new_value="Its value after.",
            ),
        ),
    ),
    View(
        "corrections",
        "What users have corrected. A correction is in force until it is undone.",
        f"{PRIVATE}.corrections c LEFT JOIN {PRIVATE}.tables t USING (table_id)",
        (
            *columns_of("c", correction_id="Its id, by which it can be undone."),
            ViewColumn("action", "c.detail ->> 'action'", "Its kind, such as reject-row."),
            *columns_of("c", summary="What was done, in words.", reason="Why, if the user said."),
            ViewColumn("table_name", "t.name", "The table that it concerns, by its present name."),
            *columns_of(
                "c",
                row_id="The row that was rejected or fixed.",
                entity_id="The entity that took in another, or that a split made.",
                article_id="The article that was removed.",
                source="The source that was removed.",
                made_at="When it was made.",
                undone_at="When it was undone. NULL while it is in force.",
            ),
            ViewColumn(
                "lapsed",
                "c.lapsed_in IS NOT NULL AND c.undone_at IS NULL",
                "Whether it is in force, but its row, column, table or entity is no longer found.",
            ),
        ),
    ),
)
