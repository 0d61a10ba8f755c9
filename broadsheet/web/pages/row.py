"""One row, with every sentence that supports it."""

from typing import Any

from flask import Blueprint, render_template
from sqlalchemy import Connection

from broadsheet.web.context import follow_or_404, transaction
from broadsheet.web.marking import disagreements, quotes
from storage.browsing import catalog, corrected, facts, verdicts

page = Blueprint("row", __name__)

_OTHER_ROWS = 12


@page.get("/rows/<id:row_id>")
def show(row_id: int) -> str:
    with transaction() as connection:
        shown = row_with_evidence(connection, row_id)
        fact = shown["fact"]
        others = facts.same_story(connection, [fact], _OTHER_ROWS).get(fact.event_id, [])
        return render_template(
            "row.html",
            **shown,
            tables=catalog.load_tables(connection, (f.table_name for f in (fact, *others))),
            others=others,
            verdict=verdicts.verdict_on(connection, row_id),
            revisions=facts.revisions(connection, row_id),
        )


def row_with_evidence(connection: Connection, row_id: int) -> dict[str, Any]:
    """What evidence.html needs."""
    found = facts.load_facts(connection, [row_id])
    if not found:
        follow_or_404(connection, "row", row_id)
    evidence = facts.evidence_for(connection, row_id)
    return {
        "fact": found[0],
        "quotes": quotes(evidence),
        "disputes": disagreements(evidence),
        "fixes": corrected.fixes_of_row(connection, row_id),
    }
