"""Notes which corrections have lapsed, and in which run."""

from collections.abc import Mapping

from sqlalchemy import Connection, select, update

from discovery.corrections.entities import corrected_keys
from discovery.corrections.lapses import Subjects
from discovery.corrections.layout import Layout
from discovery.corrections.records import Correction, rows_of
from storage import bulk
from storage.publishing import found
from storage.schema import corrections, found_tables, tables


def note_lapses(
    connection: Connection, in_force: Mapping[int, Correction], layout: Layout, run_id: int
) -> None:
    """One whose subject is found again holds again."""
    if not in_force:
        return
    made, c = list(in_force.values()), corrections.c
    is_found = tables.c.table_id.in_(
        select(found_tables.c.table_id).where(~found_tables.c.withdrawn)
    )
    column_ids = connection.scalars(select(tables.c.column_ids).where(is_found)).all()
    row_ids = found.with_twins(connection, (id_ for own in made for id_ in rows_of(own)))
    subjects = Subjects(
        made,
        layout,
        columns=(id_ for own in column_ids for id_ in own.values()),
        rows=found.live_rows(connection, row_ids),
        keys=found.live_keys(connection, corrected_keys(made)),
    )
    lapsed = {id_ for id_, own in in_force.items() if subjects.has_lapsed(own)}
    noted = set(connection.scalars(select(c.correction_id).where(c.lapsed_in.is_not(None))))
    for ids, since in ((lapsed - noted, run_id), (noted - lapsed, None)):
        if ids:
            chosen = bulk.among(c.correction_id, ids)
            connection.execute(update(corrections).where(chosen).values(lapsed_in=since))
