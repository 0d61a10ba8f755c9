"""Verdicts, and the precision that follows from them, as the schema `news` shows them."""

from storage.schema import cells, columns, corrections, facts, tables
from storage.schema.review import verdicts
from storage.views.view import View, ViewColumn, columns_of


def _fingerprint(column: str) -> str:
    """Without the unit, which the value spells: a verdict stands when "$" is settled as USD."""
    return f"""(SELECT md5(f.status || jsonb_agg(
        jsonb_build_array(place, c.value, c.number, c.qualifier) ORDER BY place)::text)
    FROM {cells} c, LATERAL (SELECT {column} AS place) placed
    WHERE c.row_id = f.row_id AND NOT c.withdrawn)"""


def _home(table: str) -> str:
    """The table that shows the rows of this one."""
    return f"(SELECT coalesce(merged_into, table_id) FROM {tables} WHERE table_id = {table})"


# What the fact `f` claims. More reports of the same claim leave it as it is.
FINGERPRINT = _fingerprint("c.column_id")
# The same in the columns of the table in which `v` was given, which may since have been merged.
_AS_JUDGED = _fingerprint(f"""coalesce((SELECT min(k.column_id) FROM {columns} k
        WHERE k.table_id = v.table_id AND k.shown_as = c.column_id), c.column_id)""")
_IS_IN_ITS_TABLE = f"{_home('f.table_id')} = {_home('v.table_id')}"
_LATER = f"SELECT FROM {verdicts} w WHERE w.row_id = v.row_id AND w.judged_at > v.judged_at"
# If the verdicts on rows that were then corrected dropped out, every sample would end up perfect.
WAS_CORRECTED = f"""(EXISTS (SELECT FROM {corrections} c
        WHERE c.row_id = v.row_id AND c.made_at > v.judged_at AND c.undone_at IS NULL)
    AND NOT EXISTS ({_LATER}))"""
# A row that was judged in each of two merged tables counts once.
IS_CURRENT = f"""({WAS_CORRECTED} AND (f.withdrawn OR {_IS_IN_ITS_TABLE})
    OR f.published AND NOT f.withdrawn AND {_IS_IN_ITS_TABLE} AND v.fingerprint = {_AS_JUDGED}
    AND NOT EXISTS ({_LATER} AND w.table_id <> v.table_id
        AND {_home("w.table_id")} = f.table_id))"""

# The current verdicts of the table `t`. With none, all that follows from them is NULL.
SAMPLE = f"""LATERAL (SELECT nullif(count(*), 0) AS n,
        avg((v.verdict = 'correct')::int) AS share
    FROM {verdicts} v JOIN {facts} f USING (row_id)
    WHERE v.table_id = ANY(t.table_id || ARRAY(
        SELECT p.table_id FROM {tables} p WHERE p.merged_into = t.table_id)) AND {IS_CURRENT})"""

_Z = 1.96


def _wilson(sign: str) -> str:
    """An end of Wilson's 95% interval, which stays sound for small samples and shares near 1."""
    spread = f"{_Z} * sqrt(s.share * (1 - s.share) / s.n + {_Z}^2 / (4 * s.n * s.n))"
    return f"round((s.share + {_Z}^2 / (2 * s.n) {sign} {spread}) / (1 + {_Z}^2 / s.n), 3)::float8"


PRECISION_COLUMNS = (
    ViewColumn(
        "precision",
        "round(s.share, 3)::float8",
        "The share of the reviewed rows that were judged correct. NULL if none was reviewed.",
    ),
    ViewColumn("precision_low", _wilson("-"), "The lower end of its 95% interval."),
    ViewColumn("precision_high", _wilson("+"), "The upper end of its 95% interval."),
    ViewColumn("reviewed", "coalesce(s.n, 0)", "The sample's size: rows with a current verdict."),
)

VERDICTS_VIEW = View(
    "verdicts",
    "What reviewers made of rows.",
    f"""{verdicts} v JOIN {tables} j USING (table_id) JOIN {facts} f USING (row_id)
    JOIN {tables} t ON t.table_id = coalesce(j.merged_into, j.table_id)""",
    (
        *columns_of("v", row_id="The row, in news.facts."),
        ViewColumn("table_name", "t.name", "The table that it was judged in, or its successor."),
        *columns_of(
            "v",
            verdict="correct, wrong relation, wrong value or not sure.",
            judged_at="When it was given.",
        ),
        ViewColumn(
            "is_current",
            f"coalesce({IS_CURRENT}, false)",
            "Whether the row is published as it was judged, or a user has since corrected it.",
        ),
    ),
)
