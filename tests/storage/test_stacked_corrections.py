"""Random corrections on top of one another, between runs that find something else each time."""

import random
from contextlib import suppress

import pytest

from discovery.records import Kind
from storage import corrections as c
from storage import runs
from storage.errors import StorageError
from storage.publishing.showing import Scope, show
from tests.findings import row, table

NAMES = ["Ada Lind", "Ben Roy", "Cy Vo", "Dee Orr"]
VIEWS = ("facts", "cells", "evidence", "entities", "events", "catalog", "catalog_columns")
FAULTS = """
    SELECT 'row and cells apart' FROM news.facts f FULL JOIN news.cells c USING (row_id, table_name)
    WHERE f.event_id IS NULL OR c.cell_id IS NULL
    UNION SELECT 'cell without evidence or column' FROM news.cells
    WHERE cell_id NOT IN (SELECT cell_id FROM news.evidence JOIN news.articles USING (article_id))
        OR (table_name, column_name) NOT IN (
            SELECT table_name, column_name FROM news.catalog_columns)
    UNION SELECT 'entity and cells apart' FROM news.entities e FULL JOIN news.cells c
    USING (entity_id) WHERE (e.entity_id IS NULL) <> (c.entity_id IS NULL)
    UNION SELECT 'miscounted' FROM (SELECT count(*) AS n FROM news.facts WHERE published) f
    WHERE n <> (SELECT sum(rows_added - rows_withdrawn) FROM news.runs)
        OR n <> (SELECT coalesce(sum(row_count), 0) FROM news.catalog)"""


def random_tables(chance):
    def rows():
        for event in chance.sample(range(1, 9), 5):
            more = {"amount": chance.choice([5, 6]), "whom": chance.choice(NAMES)}
            kept = dict(chance.sample(sorted(more.items()), chance.randint(1, 2)))
            yield row(event, who=NAMES[event % 4], **kept)

    names = chance.sample(["fine", "charge", "levy", "sue"], 3)
    return [table(name, list(rows()), amount=Kind.MONEY) for name in names]


def random_correction(db, chance):
    cells = db("""SELECT row_id, table_name, column_name, entity_id::text FROM news.cells
        WHERE entity_id IS NOT NULL ORDER BY cell_id""")
    (row_id, name, column, entity), (_, other, _, second) = chance.choices(cells, k=2)
    new_name = f"name{chance.randrange(4)}"
    action, *arguments = chance.choice(
        [
            (c.reject_row, row_id),
            (c.fix_cell, row_id, chance.choice([column, "whom"]), chance.choice([*NAMES, ""])),
            (c.fix_cell, row_id, "amount", "7"),
            (c.rename_table, name, new_name),
            (c.rename_column, name, column, new_name),
            (c.hide_column, name, "amount"),
            (c.merge_tables, name, other, {}),
            (c.merge_tables, name, other, {column: ""}),
            (c.merge_entities, entity, second),
            (c.split_entity, entity, [row_id]),
            (c.fix_type, entity, "place"),
            (c.remove_article, chance.randint(1, 3)),
        ]
    )
    return lambda connection: action(connection, *arguments)


def seen(db):
    return {view: db(f"SELECT * FROM news.{view} v ORDER BY v") for view in VIEWS}


@pytest.mark.parametrize("seed", range(2))
def test_what_is_shown_depends_only_on_what_was_found_and_what_is_in_force(db, seed):
    chance, own, made = random.Random(seed), db.connection, []
    for step in range(24):
        if step % 6 == 0:
            db.publish(*random_tables(chance))
        elif made and chance.random() < 0.2:
            with own.begin():
                c.undo(own, made.pop(chance.randrange(len(made))))
        else:
            with suppress(StorageError), own.begin():
                made.append(c.make(own, random_correction(db, chance)).correction_id)
        assert db(FAULTS) == []
        before = seen(db)
        with own.begin():
            show(own, Scope(rows=range(200), events=range(1, 13)), runs.start(own, "correction"))
        assert seen(db) == before
    assert len(made) > 4
    for id_ in chance.sample(made, len(made)):
        with own.begin():
            c.undo(own, id_)
    assert db(FAULTS) == []
    found = "SELECT row_id FROM broadsheet_private.found_rows WHERE NOT withdrawn ORDER BY 1"
    assert db("SELECT row_id FROM news.facts ORDER BY 1") == db(found)
    assert db("SELECT DISTINCT origin FROM news.cells") == [("pattern",)]
