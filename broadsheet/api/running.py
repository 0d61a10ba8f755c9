"""A run, as the API's own process makes it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from broadsheet.home import Home
from crawler.files import Frame, read_articles
from storage import runs


@dataclass(frozen=True)
class Run:
    """What a run did. `skipped` counts the records and pages that were left out, by reason."""

    run_id: int
    new_articles: int
    skipped: dict[str, int]
    rows_added: int
    rows_revised: int
    rows_withdrawn: int
    new_tables: list[str]


def run_on(
    home: Home, inputs: Sequence[Path | Frame], fields: Mapping[str, str], day_first: bool | None
) -> Run:
    # Imported here, since the user's own process needs none of these slow modules.
    from broadsheet.sources import choose_sources
    from broadsheet.steps.analyse import method_of
    from broadsheet.steps.crawl import Harvest, crawl
    from broadsheet.steps.ingest import ingest
    from broadsheet.steps.run import run

    take_in = (
        partial(ingest, items=read_articles(inputs, fields, day_first=day_first))
        if inputs
        else partial(crawl, sources=choose_sources(home, None))
    )
    method = method_of(home)
    with home.connect() as connection:
        run_id, taken, new_tables = run(connection, method, take_in)
        assert taken
        left_out = taken.skipped + taken.failed if isinstance(taken, Harvest) else taken.skipped
        changed = runs.changed_rows(connection, run_id)
    return Run(run_id, taken.new, dict(left_out), *changed, new_tables)
