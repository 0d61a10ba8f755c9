"""Score the extractors on labelled articles, by head nouns (Patwardhan 2010, chapter 6).

    python benchmarks/extractors.py TRAIN [TEST] [--method M]... [--role ROLE=CLASS]... [--curve]

Each folder holds articles.jsonl.xz and answers.jsonl.xz. Without TEST, the last quarter of TRAIN
is held out. The weakly supervised methods run twice: with thresholds set on the answers, as the
thesis sets them on its tuning set, and with nothing but the articles' relevance and the classes.
"""

# ruff: noqa: E402
from broadsheet.threads import use_one_thread

use_one_thread()

import time
from argparse import ArgumentParser
from itertools import chain
from pathlib import Path

import numpy as np

from broadsheet.extractors.keys import match, roles_in
from broadsheet.extractors.lessons import role_classes
from broadsheet.extractors.texts import load_articles, parsed
from broadsheet.home import Home
from crawler.files.answers import read_answers
from discovery.errors import DiscoveryError
from discovery.extractors.examples import Example
from discovery.extractors.extractor import Extractor, dumps, loads
from discovery.extractors.methods import BASELINES, METHODS, WEAKLY_SUPERVISED
from discovery.extractors.task import Task
from discovery.extractors.training import train

SAMPLES = 10_000
CURVE_SHARES = (0.05, 0.1, 0.25, 0.5)


def load(folder: Path) -> tuple[list[Example], list[str]]:
    answers = read_answers(folder / "answers.jsonl.xz")
    keys = match(load_articles([folder / "articles.jsonl.xz"], {}), answers, skip_unfound=False)
    texts = chain.from_iterable(parsed(Home.from_environment(), [key.article for key in keys]))
    return [key.example(text) for key, text in zip(keys, texts, strict=True)], roles_in(answers)


def counts(extractor: Extractor, test: list[Example]) -> np.ndarray:
    """Articles by roles by right, wrong and wanted."""
    return np.array(list(loads(dumps(extractor)).score(test).values())).swapaxes(0, 1)


def f1(totals: np.ndarray) -> np.ndarray:
    return 2 * totals[..., 0] / np.maximum(1, totals.sum(axis=-1))


def resampled(table: np.ndarray) -> np.ndarray:
    """Mean F1 on each bootstrap sample of the articles. The seed pairs the methods' samples."""
    size = len(table)
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), SAMPLES)
    return f1(np.tensordot(draws, table, axes=1)).mean(axis=1)


def line(*cells: object) -> None:
    texts = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(texts), "|", flush=True)


def compare(methods: list[str], training: list[Example], test: list[Example], task: Task) -> None:
    unanswered = [Example(each.text, is_relevant=each.relevant) for each in training]
    runs = [(method, method, training) for method in methods]
    if task.classes:
        weak = [method for method in methods if method in WEAKLY_SUPERVISED and method in METHODS]
        runs += [(f"{method}, no answers", method, unanswered) for method in weak]
    samples = {}
    line("method", *task.roles, "mean F1", "95% interval", "pooled F1", "training")
    for name, method, examples in runs:
        started = time.monotonic()
        extractor = train(method, examples, task)
        seconds = f"{time.monotonic() - started:.0f} s"
        table = counts(extractor, test)
        samples[name], figures = resampled(table), f1(table.sum(axis=0))
        interval = "{:.2f}-{:.2f}".format(*np.quantile(samples[name], (0.025, 0.975)))
        line(name, *figures, figures.mean(), interval, f1(table.sum(axis=(0, 1))), seconds)
    if rivals := [name for name in (*BASELINES, "glacier-nb") if name in samples]:
        print("\nShare of paired bootstrap samples in which the row beats the column")
        line("method", *rivals)
        for name in (name for name in samples if name not in BASELINES):
            line(name, *((samples[name] > samples[rival]).mean() for rival in rivals))


def curve(methods: list[str], training: list[Example], test: list[Example], task: Task) -> None:
    print("\nMean F1 by the number of training articles")
    line("articles", *methods)
    order = np.random.default_rng(0).permutation(len(training))
    for share in CURVE_SHARES:
        some = [training[i] for i in order[: round(share * len(training))]]
        try:
            tables = [counts(train(method, some, task), test) for method in methods]
            line(len(some), *(f1(table.sum(axis=0)).mean() for table in tables))
        except DiscoveryError as error:
            line(len(some), error)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path, nargs="?")
    parser.add_argument("--method", action="append", choices=METHODS + BASELINES)
    parser.add_argument("--role", action="append", default=[])
    parser.add_argument("--curve", action="store_true", help="draw the learning curve instead")
    options = parser.parse_args()
    training, roles = load(options.train)
    cut = len(training) * 3 // 4
    test = load(options.test)[0] if options.test else training[cut:]
    classes = role_classes(options.role)
    (curve if options.curve else compare)(
        options.method or [*METHODS, *BASELINES],
        training if options.test else training[:cut],
        test,
        Task(list(classes) or roles, classes),
    )


if __name__ == "__main__":
    main()
