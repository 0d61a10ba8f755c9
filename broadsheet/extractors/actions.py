"""What `broadsheet extractor` does."""

import logging
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from statistics import mean
from typing import Any

from broadsheet.cli.output import print_result
from broadsheet.extractors.judged import judged_keys, learnable_roles
from broadsheet.extractors.keys import Key, check_roles, in_order_of_date, match, roles_in
from broadsheet.extractors.lessons import check_classes, read_seeds, relevance_keys, role_classes
from broadsheet.extractors.texts import load_articles, parsed
from broadsheet.home import Home
from broadsheet.progress import stage
from broadsheet.steps.analyse import method_of
from crawler.errors import InputError
from crawler.files.answers import read_answers
from discovery.extractors import training
from discovery.extractors.examples import Example
from discovery.extractors.extractor import Extractor, dumps, loads
from discovery.extractors.methods import WEAKLY_SUPERVISED
from discovery.extractors.scoring import Tally, total
from discovery.extractors.task import Task
from storage.browsing.queries import Result
from storage.bulk import digest
from storage.work import extractors

log = logging.getLogger(__name__)

_FILLER_COLUMNS = (
    "external_id", "role", "value", "probability", "entity", "sentence", "start_char", "end_char",
    "url",
)  # fmt: skip


def _check_options(options: Namespace, classes: Mapping[str, Sequence[str]]) -> None:
    by_answers, by_relevance = (
        (options.articles, options.answers),
        (options.relevant, options.irrelevant),
    )
    is_weak = options.method in WEAKLY_SUPERVISED
    if not is_weak and (any(by_relevance) or any(classes.values())):
        raise InputError(
            f"{options.method} learns from --articles and --answers. Relevant articles and "
            "classes are for --method piper-self and piper-mil."
        )
    if options.seeds and options.method != "piper-self":
        raise InputError("--seeds is for --method piper-self.")
    if options.judged is not None:
        if any(by_answers) or any(by_relevance):
            raise InputError(
                "--judged takes its articles and answers from the table. Give no files."
            )
    elif sorted((sum(map(bool, by_answers)), sum(map(bool, by_relevance)))) != [0, 2]:
        other = ", or else --relevant and --irrelevant" if is_weak else ""
        raise InputError(f"Give --articles and --answers{other}, or --judged.")
    if options.relevant and not classes:
        raise InputError("Give each role with its class, such as --role loot=vehicle.")


def _examples(home: Home, keys: Sequence[Key]) -> list[Example]:
    texts = chain.from_iterable(parsed(home, [key.article for key in keys]))
    return [key.example(text) for key, text in zip(keys, texts, strict=True)]


def _print_figures(tallies: Mapping[str, Tally], form: str) -> None:
    figures = {role: (each.precision, each.recall, each.f1) for role, each in tallies.items()}
    means = map(mean, zip(*figures.values(), strict=True))
    rows: list[tuple[Any, ...]] = [(role, *tallies[role], *figures[role]) for role in tallies]
    rows.append(("(mean)", *total(tallies.values()), *means))
    columns = ("role", "right", "wrong", "answers", "precision", "recall", "f1")
    rounded = ((*row[:4], *(round(figure, 3) for figure in row[4:])) for row in rows)
    print_result(Result(columns, rounded), form)


def train(home: Home, options: Namespace) -> None:
    classes, fields = role_classes(options.roles), dict(options.fields)
    _check_options(options, classes)
    seeds = read_seeds(options.seeds) if options.seeds else []
    if options.judged is not None:
        with home.connect() as connection, connection.begin():
            keys = judged_keys(connection, method_of(home), options.judged)
        check_roles(classes, sorted({role for key in keys for role in key.required}), "right rows")
        roles = list(classes) or learnable_roles(keys, options.judged)
    elif options.answers:
        answers = read_answers(options.answers)
        check_roles(classes, roles_in(answers), "the answers")
        roles = list(classes) or roles_in(answers)
        keys = match(load_articles(options.articles, fields), answers, options.skip_unfound)
    else:
        roles, keys = list(classes), relevance_keys(options.relevant, options.irrelevant, fields)
    check_classes(classes, keys)
    with home.connect():  # A database out of reach should not cost a training first.
        relevant = sum(key.is_relevant for key in keys)
        log.info("Articles: %d with the event, %d without", relevant, len(keys) - relevant)
    if relevant == len(keys):
        log.warning("With no article that lacks the event, it will see the event everywhere")
    examples = _examples(home, in_order_of_date(keys))
    with stage("Training"):
        trained = training.train(options.method, examples, Task(roles, classes, seeds))
    learnt = {clue.role for clue in trained.clues(1)}
    for role in (role for role in roles if role not in learnt):
        log.warning("Nothing was learnt for the role %r: it needs more examples", role)
    stored = extractors.Stored(dumps(trained), [digest(key.article.text) for key in keys])
    with home.connect() as connection, connection.begin():
        version = extractors.save(connection, options.name, options.method, roles, stored)
    tallies = {role.name: role.cross_validated for role in trained.roles if role.cross_validated}
    ending = ". By cross-validation:" if tallies else ""
    log.info("Stored %s as version %d%s", options.name, version, ending)
    if tallies:
        _print_figures(tallies, options.format)


def _load(home: Home, options: Namespace) -> tuple[Extractor, set[bytes]]:
    with home.connect() as connection, connection.begin():
        stored = extractors.load(connection, options.name, options.version)
    return loads(stored.model), set(stored.trained_on)


def apply(home: Home, options: Namespace) -> None:
    extractor, _ = _load(home, options)
    articles = load_articles(options.paths, dict(options.fields))
    found = (extractor.apply(texts, options.min_probability) for texts in parsed(home, articles))

    def rows() -> Iterator[tuple[object, ...]]:
        for article, fillers in zip(articles, chain.from_iterable(found), strict=True):
            for filler in fillers:
                what = filler.role, filler.value, round(filler.probability, 3), filler.entity
                where = filler.sentence, filler.phrase.start, filler.phrase.end, article.url
                yield article.external_id, *what, *where

    shown = [0, 1, 2, 3, 5] if options.format == "table" else range(len(_FILLER_COLUMNS))
    cells = ([row[i] for i in shown] for row in rows())
    print_result(Result([_FILLER_COLUMNS[i] for i in shown], cells), options.format)


def score(home: Home, options: Namespace) -> None:
    extractor, trained_on = _load(home, options)
    answers, known = read_answers(options.answers), [role.name for role in extractor.roles]
    chosen = list(role_classes(options.roles))
    remedy = "" if chosen else " To pass it over, name the others with --role."
    check_roles(chosen or roles_in(answers), known, f"the extractor {options.name!r}", remedy)
    keys = match(
        load_articles(options.articles, dict(options.fields)), answers, options.skip_unfound
    )
    if seen := sum(digest(key.article.text) in trained_on for key in keys):
        log.warning("It was trained on %d of these articles, so the figures are too high", seen)
    tallies = extractor.score(_examples(home, keys))
    totals = {role: total(tallies[role]) for role in chosen or known}
    # A role that is neither wanted nor found has no figures, and must not lower the mean.
    _print_figures(
        {role: each for role, each in totals.items() if any(each)} or totals, options.format
    )


def explain(home: Home, options: Namespace) -> None:
    clues = _load(home, options)[0].clues(options.limit)
    rows = ((c.role or "(event sentence)", c.kind, c.text, round(c.weight, 3)) for c in clues)
    print_result(Result(("role", "kind", "feature", "weight"), rows), options.format)


def list_(home: Home, options: Namespace) -> None:
    with home.connect() as connection, connection.begin():
        print_result(extractors.listing(connection), options.format)


def remove(home: Home, options: Namespace) -> None:
    with home.connect() as connection, connection.begin():
        count = extractors.remove(connection, options.name, options.version)
    log.info("Removed %d %s of %s", count, "version" if count == 1 else "versions", options.name)


ACTIONS = {
    "train": train,
    "apply": apply,
    "score": score,
    "explain": explain,
    "list": list_,
    "remove": remove,
}
