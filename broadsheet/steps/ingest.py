"""Files -> stored articles."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection

from broadsheet.progress import stage
from broadsheet.steps.store import Arrival, store_articles
from crawler.dates import utc_day
from crawler.errors import UNREADABLE, InputError
from crawler.files import Problem
from crawler.records import Days
from discovery.records import Article
from storage.intake.articles import InputProblem, add_problems

log = logging.getLogger(__name__)

_BATCH_ITEMS = 2000
_BATCH_CHARACTERS = 20_000_000
_PROBLEMS_SHOWN_A_REASON = 5


@dataclass
class Intake:
    """`skipped` and `mended` count by reason. A mended article was kept without a bad field."""

    arrivals: Counter[Arrival] = field(default_factory=Counter)
    # Left out of a backfill.
    of_other_days: int = 0
    undated: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    mended: Counter[str] = field(default_factory=Counter)

    @property
    def new(self) -> int:
        return self.arrivals[Arrival.NEW] + self.arrivals[Arrival.SUPERSEDING]


def ingest(
    connection: Connection, items: Iterable[Article | Problem], days: Days | None = None
) -> Intake:
    """Store the articles that are new, of any day or of `days`, and note every problem."""
    intake = Intake()
    if days:
        items = _within(days, items, intake)
    with stage("Taking in articles") as advance:
        for batch in _batches(items):
            articles = [item for item in batch if isinstance(item, Article)]
            problems = [item for item in batch if isinstance(item, Problem)]
            with connection.begin():
                intake.arrivals += store_articles(connection, articles)
                add_problems(connection, map(_stored, problems))
            for problem in problems:
                counts = intake.mended if problem.kept else intake.skipped
                counts[problem.reason] += 1
                if counts[problem.reason] <= _PROBLEMS_SHOWN_A_REASON:
                    log.warning("%s %s", "Kept" if problem.kept else "Skipped", problem)
            advance(len(articles))
    return intake


def _within(
    days: Days, items: Iterable[Article | Problem], intake: Intake
) -> Iterator[Article | Problem]:
    for item in items:
        time = item.published_at if isinstance(item, Article) else item.time
        if time and utc_day(time) not in days:
            intake.of_other_days += isinstance(item, Article)
        elif time or isinstance(item, Problem):
            yield item
        else:
            intake.undated += 1


def _batches(items: Iterable[Article | Problem]) -> Iterator[list[Article | Problem]]:
    batch, characters = [], 0
    try:
        for item in items:
            batch.append(item)
            characters += len(item.text) if isinstance(item, Article) else 0
            if len(batch) >= _BATCH_ITEMS or characters >= _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except InputError:
        yield batch  # One useless file does not cost the others.
        raise
    yield batch


def _stored(problem: Problem) -> InputProblem:
    place = problem.path.absolute() if isinstance(problem.path, Path) else problem.path
    path = str(place).encode(errors="replace").decode()
    failed, day = problem.reason in UNREADABLE, utc_day(problem.time) if problem.time else None
    what = problem.reason, problem.detail, problem.kept, failed
    return InputProblem(path, problem.line or None, *what, problem.source, day)
