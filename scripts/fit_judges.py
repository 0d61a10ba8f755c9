"""Fit the judges of rows and of their likeness, and print how well they fit.

    python scripts/fit_judges.py HOME [--only likeness|rows]

HOME has run on the news that the labels point into. They are model-labelled. A place is an
article's id and two offsets in its title and text, joined by a line break.

judged-rows.jsonl is on articles that the reader was not trained on. Each line has a row's `table`,
its `fault` apart from the cells if any, and its `cells`: a place, the column, and whether it is
right. Each line of repeated-rows.jsonl has similar rows of a `table`, sorted into `happenings`. A
row is the places of its cells.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path

import msgspec
import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict
from sqlalchemy import Connection, text

from broadsheet.home import Home
from broadsheet.steps.stories import Archive
from broadsheet.steps.tables import load_catalogue
from discovery.reader.weights import Judge
from discovery.rows import confidence, judges
from discovery.rows.apply import Claim, apply
from discovery.rows.facts import Fact, facts_of
from discovery.rows.fold import fold
from discovery.rows.likeness import likeness
from discovery.rows.outlines import Outline
from discovery.rows.rows import filled_cells, says_something
from discovery.settings import DiscoverySettings
from discovery.tuples import ASSERTED, Filler

ARTICLES = """SELECT article_id, external_id, event_id, concat(title, E'\\n', text) AS whole
              FROM news.articles WHERE copy_of IS NULL"""
FEWEST_USES = 3
LEAST_WEIGHT = 0.02

# Signals, and whether what they are about holds.
Case = tuple[dict[str, float], bool]


def labels(name: str) -> list[dict]:
    return list(map(json.loads, Path(__file__).with_name(name).read_text("utf-8").splitlines()))


class News:
    """Each story's facts, and the places of their fillers."""

    def __init__(self, connection: Connection) -> None:
        self._articles = {each.article_id: each for each in connection.execute(text(ARTICLES))}
        catalogue = load_catalogue(connection, DiscoverySettings())
        stories = Archive(connection, set(), 1).take(a.event_id for a in self._articles.values())
        self.facts = facts_of(apply(catalogue.tuples(stories), catalogue).claims)

    def places(self, claims: Iterable[Claim]) -> dict[Filler, tuple]:
        """Each starts with its table."""
        found = {}
        for claim in claims:
            article, table = self._articles[claim.source.article_id], claim.relation.table.name
            for each in claim.source.fillers:
                at = article.whole.find(claim.source.reading.sentences[each.argument.sentence])
                offsets = at + each.argument.start, at + each.argument.end
                found[each] = table.replace(" ", "_"), article.external_id, *offsets
        return found


def pairs(news: News) -> Iterator[Case]:
    """The labelled pairs that the rules leave to the judge."""
    having: dict[tuple, list[Fact]] = defaultdict(list)
    for fact in news.facts:
        places = news.places(fact.claims)
        for place in {places[f] for c in fact.claims for own in c.cast.values() for f in own}:
            having[place].append(fact)

    def fact_of(table: str, row: list[list]) -> Fact | None:
        votes = Counter(fact for place in row for fact in having[table, *place])
        best = [fact for fact, count in votes.items() if count == max(votes.values())]
        return best[0] if len(best) == 1 else None

    labelled = {}
    for group in labels("repeated-rows.jsonl"):
        rows = ((row, at) for at, own in enumerate(group["happenings"]) for row in own)
        found = {fact: at for row, at in rows if (fact := fact_of(group["table"], row))}
        labelled |= {(a, b): found[a] == found[b] for a, b in combinations(found, 2)}
    for facts, is_one in labelled.items():
        if signals := likeness(*map(Outline, facts)):
            yield signals, is_one


def rows(news: News) -> Iterator[tuple[Case, list[Case]]]:
    """The happening and the judged cells of each of today's rows that a verdict is on."""
    verdicts = labels("judged-rows.jsonl")
    judged: dict[tuple, dict[int, bool]] = defaultdict(dict)
    for number, verdict in enumerate(verdicts):
        for *place, column, is_right in verdict["cells"]:
            judged[(verdict["table"], *place), column][number] = is_right
    for fact in fold(news.facts):
        relation, places = fact.claims[0].relation, news.places(fact.claims)
        filled = filled_cells(fact, relation)
        if fact.status not in ASSERTED or not says_something(filled, relation):
            continue
        cells: list[dict[int, bool]] = [{} for _ in filled]
        for own, each in zip(cells, filled, strict=True):
            for filler in each.fillers:
                own |= judged.get((places[filler], each.cell.column.replace(" ", "_")), {})
        for number, _ in Counter(number for own in cells for number in own).most_common(1):
            fault = verdicts[number]["fault"]
            own_cells = [
                (confidence.cell_signals(fact, each, filled), own[number])
                for each, own in zip(filled, cells, strict=True)
                if number in own and fault != "kind"
            ]
            yield (confidence.happening_signals(fact, filled), not fault), own_cells


def fit(subject: str, cases: list[Case]) -> Judge:
    """Prints how well it fits, by ten-fold cross-validation."""
    vectoriser, model = DictVectorizer(), LogisticRegression(solver="newton-cg")
    uses = Counter(name for signals, _ in cases for name in signals)
    table = vectoriser.fit_transform(
        {name: float(value) for name, value in signals.items() if uses[name] >= FEWEST_USES}
        for signals, _ in cases
    )
    holds = np.array([each for _, each in cases])
    predicted = cross_val_predict(model, table, holds, cv=KFold(10), method="predict_proba")[:, 1]
    for part in np.array_split(np.argsort(predicted), 5):
        scored, true = predicted[part].mean(), holds[part].mean()
        print(f"{subject}: {len(part)} scored {scored:.0%}, and {true:.0%} hold")
    fitted = zip(vectoriser.feature_names_, model.fit(table, holds).coef_[0].round(2), strict=True)
    weights = {name: float(weight) for name, weight in fitted if abs(weight) >= LEAST_WEIGHT}
    return Judge(round(float(model.intercept_[0]), 2), weights)


def save(fitted: dict[judges.Subject, Judge]) -> None:
    target = Path(judges.__file__).with_name(judges.FILE)
    whole = json.loads(target.read_bytes()) | fitted
    target.write_bytes(msgspec.json.format(msgspec.json.encode(whole)) + b"\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--only", choices=["likeness", "rows"])
    options = parser.parse_args()
    with Home(options.home).connect() as connection, connection.begin():
        news = News(connection)
    # First, as the rows are folded with it.
    if options.only != "rows":
        save({"likeness": fit("likeness", list(pairs(news)))})
    if options.only == "likeness":
        return
    happenings, cells = zip(*rows(news), strict=True)
    save(
        {
            "happening": fit("happening", list(happenings)),
            "cell": fit("cell", [each for own in cells for each in own]),
        }
    )


if __name__ == "__main__":
    main()
