"""Verdicts, and the precision that follows from them, as the schema `news` shows them."""

from storage.schema import cells, corrections, facts, tables
from storage.schema.review import verdicts
from storage.views.view import View, ViewColumn, columns_of

# What the fact `f` claims. More reports of the same claim leave it as it is.
FINGERPRINT = f"""(SELECT md5(f.status || jsonb_agg(
        jsonb_build_array(c.column_id, c.value, c.number, c.unit, c.qualifier) ORDER BY c.column_id
    )::text) FROM {cells} c WHERE c.row_id = f.row_id AND NOT c.withdrawn)"""

# If the verdicts on rows that were then corrected dropped out, every sample would end up perfect.
_WAS_CORRECTED = f"""EXISTS (SELECT FROM {corrections} c
        WHERE c.row_id = v.row_id AND c.made_at > v.judged_at AND c.undone_at IS NULL)
    AND NOT EXISTS (SELECT FROM {verdicts} w
        WHERE w.row_id = v.row_id AND w.judged_at > v.judged_at)"""
IS_CURRENT = f"""(f.table_id = v.table_id AND (
    f.published AND NOT f.withdrawn AND v.fingerprint = {FINGERPRINT} OR {_WAS_CORRECTED}))"""

# The current verdicts of the table `t`. With none, all that follows from them is NULL.
SAMPLE = f"""LATERAL (SELECT nullif(count(*), 0) AS n,
        avg((v.verdict = 'correct')::int) AS share
    FROM {verdicts} v JOIN {facts} f USING (row_id)
    WHERE v.table_id = t.table_id AND {IS_CURRENT})"""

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
    f"{verdicts} v JOIN {tables} t USING (table_id) JOIN {facts} f USING (row_id)",
    (
        *columns_of("v", row_id="The row, in news.facts."),
        ViewColumn("table_name", "t.name", "The table that it was judged in."),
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
