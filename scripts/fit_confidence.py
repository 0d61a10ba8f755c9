"""Fit the rows' confidence to the verdicts in judged-rows.jsonl.

    python scripts/fit_confidence.py HOME

HOME has run on the news that the verdicts point into. They are model-labelled, on articles that
the reader was not trained on. Each line has a row's `table`, its `fault` apart from the cells if
any, and its `cells`: the article's id, the offsets in its title and text joined by a line break,
the column, and whether the cell is right.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sqlalchemy import Connection, text

from broadsheet.home import Home
from broadsheet.steps.stories import Archive
from broadsheet.steps.tables import load_catalogue
from discovery.reader.weights import Judge
from discovery.rows import confidence
from discovery.rows.apply import apply
from discovery.rows.cells import Filled
from discovery.rows.facts import facts_of
from discovery.rows.fold import fold
from discovery.rows.rows import filled_cells, says_something
from discovery.settings import DiscoverySettings
from discovery.tuples import ASSERTED

VERDICTS = Path(__file__).with_name("judged-rows.jsonl")
ARTICLES = """SELECT article_id, external_id, event_id, concat(title, E'\\n', text) AS whole
              FROM news.articles WHERE external_id = ANY(:ids)"""

# Signals, and whether what they are about is right.
Case = tuple[dict[str, float], bool]


def _plain(name: str) -> str:
    return name.replace(" ", "_")


def cases(connection: Connection, verdicts: list[dict]) -> Iterator[tuple[Case, list[Case]]]:
    """The happening and the judged cells of each of today's facts that a verdict is on."""
    judged: dict[tuple, dict[int, bool]] = defaultdict(dict)
    for number, verdict in enumerate(verdicts):
        for *place, is_right in verdict["cells"]:
            judged[verdict["table"], *place][number] = is_right
    found = connection.execute(text(ARTICLES), {"ids": list({key[1] for key in judged})})
    articles = {each.article_id: each for each in found}

    def verdicts_on(table: str, filled: Filled) -> dict[int, bool]:
        own: dict[int, bool] = {}
        for each in filled.cell.evidence:
            if article := articles.get(each.article_id):
                at = article.whole.find(each.sentence)
                place = article.external_id, at + each.start, at + each.end
                own |= judged.get((_plain(table), *place, _plain(filled.cell.column)), {})
        return own

    catalogue = load_catalogue(connection, DiscoverySettings())
    stories = Archive(connection, set(), 1).take(each.event_id for each in articles.values())
    for fact in fold(facts_of(apply(catalogue.tuples(stories), catalogue).claims)):
        relation = catalogue.by_key[fact.table]
        filled = filled_cells(fact, relation)
        if fact.status in ASSERTED and says_something(filled, relation):
            cells = [verdicts_on(relation.table.name, each) for each in filled]
            if not (judged_with := Counter(number for own in cells for number in own)):
                continue
            ((number, _),) = judged_with.most_common(1)
            fault = verdicts[number]["fault"]
            own_cells = [
                (confidence.cell_signals(fact, each), own[number])
                for each, own in zip(filled, cells, strict=True)
                if number in own and fault != "kind"
            ]
            yield (confidence.happening_signals(fact, filled), not fault), own_cells


def fit(found: list[Case]) -> Judge:
    """Prints how well it fits, by ten-fold cross-validation."""
    names = list(found[0][0])
    table = np.array([[signals[name] for name in names] for signals, _ in found], float)
    right, model = np.array([is_right for _, is_right in found]), LogisticRegression(max_iter=2000)
    predicted = cross_val_predict(model, table, right, cv=10, method="predict_proba")[:, 1]
    for fifth in np.array_split(np.argsort(predicted), 5):
        print(f"{len(fifth)} scored {predicted[fifth].mean():.0%}: {right[fifth].mean():.0%} right")
    weights = model.fit(table, right).coef_[0].round(3).tolist()
    return Judge(round(float(model.intercept_[0]), 3), dict(zip(names, weights, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    verdicts = list(map(json.loads, VERDICTS.read_text("utf-8").splitlines()))
    with Home(parser.parse_args().home).connect() as connection, connection.begin():
        happenings, cells = zip(*cases(connection, verdicts), strict=True)
    judges = confidence.Judges(fit(list(happenings)), fit([c for own in cells for c in own]))
    target = Path(confidence.__file__).with_name(confidence.WEIGHTS)
    target.write_bytes(msgspec.json.format(msgspec.json.encode(judges)) + b"\n")


if __name__ == "__main__":
    main()
