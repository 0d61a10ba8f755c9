"""Score and time tables on request, on a home that has already published its tables.

    python benchmarks/asking.py HOME score   # before and after ten marks; prints unjudged rows
    python benchmarks/asking.py HOME time    # to the first rows and to all, with nothing read ahead

The questions are in questions.toml. asked-labels.json has the model-labelled events and rows. An
event is the ids of the articles that report it, and a row is known by a digest of what it says.
The marks go to the five first rows of the table and the five first that it leaves out. They are
taken back, as are any that these questions had. The labelled events are those in the articles of
webz that the reader was not trained on.
"""

import argparse
import json
import time
import tomllib
from collections import Counter
from pathlib import Path

import harness
from sqlalchemy import Connection, delete, text

from broadsheet.home import Home
from broadsheet.steps import ask
from broadsheet.steps.analyse import Method, method_of
from discovery.asking.marks import Mark, Verdict, mentions_in
from discovery.asking.question import Question
from discovery.records import Row
from storage.bulk import digest
from storage.schema.asking import passages
from storage.work import asking

HERE = Path(__file__).parent
KINDS, MARKS = 10, 10


def questions(connection: Connection, spare: bool) -> list[Question]:
    """The first ten that no discovered table is named for, or the `spare` ones after them."""
    listed = tomllib.loads((HERE / "questions.toml").read_text())["test"]
    with connection.begin():
        tables = connection.scalars(text("SELECT table_name FROM news.catalog")).all()
    every = (ask.question_of(words, [own["columns"]]) for words, own in listed.items())
    open_ = [q for q in every if not any(all(q.held_by(name)) for name in tables)]
    return open_[KINDS:] if spare else open_[:KINDS]


class Judge:
    """A row's label is the number of its event, 0 if it is right but of no listed event, or a
    verdict. Until it has one it counts as wrong."""

    def __init__(self, labels: dict, names: dict[int, str]) -> None:
        self.events, self._rows, self._names = labels["events"], labels["rows"], names

    def label(self, row: Row) -> int | str:
        said = [(cell.column, cell.value) for cell in row.cells], row.status, row.date
        key = digest([self._names[row.best_evidence.article_id], *said]).hex()[:8]
        if key not in self._rows:
            self._rows[key] = "unjudged"
            cells = "; ".join(f"{cell.column}={cell.value}" for cell in row.cells)
            when = row.date and f"{row.date.day} {row.date.precision} {row.date.basis}"
            best = row.best_evidence
            print(f"? {key} {best.article_id} {row.status} {when} {cells} | {best.sentence!r}")
        return self._rows[key]

    def verdict(self, row: Row) -> Verdict:
        label = self.label(row)
        if isinstance(label, int):
            return Verdict.RIGHT
        return Verdict.WRONG_KIND if label == Verdict.WRONG_KIND else Verdict.WRONG_VALUE

    def tally(self, answer: ask.Answer) -> Counter[str]:
        right = [row for row in answer.rows if self.verdict(row) is Verdict.RIGHT]
        unmarked = [row for row, mark in answer.found if row.published and not mark]
        return Counter(
            rows=len(answer.rows),
            right=len(right),
            events=len(self.events),
            held=len(set(map(self.label, right)) - {0}),
            unmarked=len(unmarked),
            unmarked_right=sum(row in right for row in unmarked),
        )


def marked(connection: Connection, method: Method, first: ask.Answer, judge: Judge) -> ask.Answer:
    question = first.request.question
    doubtful = [row for row in first.doubtful if row.status in ("happened", "planned")]
    shown = first.rows[: max(MARKS // 2, MARKS - len(doubtful))]
    with connection.begin() as transaction:
        for row in [*shown, *doubtful][:MARKS]:
            mentions = mentions_in(row, question.columns)
            ask.mark(connection, question, Mark(judge.verdict(row), mentions))
        answer = ask.answer(connection, method, question)
        transaction.rollback()
    return answer


def line(name: str, *tallies: Counter[str]) -> str:
    shares = ("right", "rows"), ("held", "events"), ("unmarked_right", "unmarked")
    pairs = [(t[a], t[b]) for n, t in enumerate(tallies) for a, b in shares[: 2 + n]]
    return f"{name:20}" + "".join(f"{f'{a}/{b} {a / max(b, 1):.0%}':>16}" for a, b in pairs)


def score(connection: Connection, method: Method, asked: list[Question]) -> None:
    labels = json.loads((HERE / "asked-labels.json").read_text())
    with connection.begin():
        query = text("SELECT article_id, external_id FROM news.articles")
        names = dict(connection.execute(query).all())
    lines, totals = [], (Counter[str](), Counter[str]())
    for question in asked:
        judge = Judge(labels.get(question.words, {"events": [], "rows": {}}), names)
        with connection.begin():
            asking.drop_marks(connection, question.words)
        while (first := ask.ask(connection, method, question)).unread:
            pass
        tallies = judge.tally(first), judge.tally(marked(connection, method, first, judge))
        for total, own in zip(totals, tallies, strict=True):
            total.update(own)
        lines.append(line(question.words, *tallies))
    heads = "right", "events held", "marked: right", "events held", "others right"
    print(" " * 20 + "".join(f"{head:>16}" for head in heads), *lines, sep="\n")
    print(line("all", *totals))


def timed(connection: Connection, broadsheet: harness.Home, asked: list[Question]) -> None:
    print(f"{'seconds':20}{'first rows':>12}{'all':>8}")
    for question in asked:
        with connection.begin():
            connection.execute(delete(passages).where(passages.c.words == question.words))
        start, columns = time.perf_counter(), ",".join(question.columns)
        with broadsheet.start("ask", question.words, "--columns", columns) as run:
            run.stderr.readline()
            first = time.perf_counter() - start
            run.communicate()
        print(f"{question.words:20}{first:12.1f}{time.perf_counter() - start:8.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("measure", choices=("score", "time"))
    parser.add_argument("--spare", action="store_true", help="the kinds after the first ten")
    options = parser.parse_args()
    own = Home(options.home.absolute())
    with harness.home(own.folder) as broadsheet, own.connect() as connection:
        asked = questions(connection, options.spare)
        if options.measure == "score":
            score(connection, method_of(own), asked)
        else:
            timed(connection, broadsheet, asked)


if __name__ == "__main__":
    main()
