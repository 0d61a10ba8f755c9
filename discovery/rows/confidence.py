"""What speaks for and against a row: its happening, and each of its cells.

No signal varies with a table's centre, which a night and a rebuild place a little differently.
Words and the names of columns are signals too. One that no judged row had counts for nothing.
"""

import re
from collections.abc import Sequence
from math import log

from discovery.reader.weights import log_odds
from discovery.reading.dates import find_dates, is_long_ago
from discovery.records import Kind, Status
from discovery.rows.cells import Filled
from discovery.rows.facts import Fact, is_same
from discovery.tuples import EntityTuple

Signals = dict[str, float]

_ACTORS = (Kind.PERSON, Kind.ORGANIZATION)
_WORD = re.compile(r"[^\W\d]+")
_LAST_WORD = re.compile(r"([^\W\d]*)(\W*)$")
# Words are many and each is rare, so the fit is to lean on them less.
_WORD_IN_ROW, _WORD_IN_CELL = 0.35, 0.5


def _surest(fact: Fact) -> EntityTuple:
    return max((claim.source for claim in fact.claims), key=lambda s: s.statement.probability)


def _of_date(fact: Fact, main: EntityTuple) -> Signals:
    stated, published = fact.stated_date, main.reading.publication
    sentence = main.reading.sentences[main.statement.sentence]
    in_sentence = len(list(find_dates(sentence)))
    if not stated:
        return {
            "undated beside a date": in_sentence > 0,
            "undated and long ago": is_long_ago(sentence),
            "undated, status": log_odds(main.statement.status_probability),
        }
    said = [own for claim in fact.claims if (own := claim.source.statement.date)]
    days = abs((stated.day - published.day).days) if published else 0
    return {
        f"dated to the {stated.precision}": 1,
        "days from publication": log(1 + days),
        "several dates in the sentence": in_sentence > 1,
        "share of other dates": 1 - said.count(stated) / len(said),
    }


def happening_signals(fact: Fact, filled: Sequence[Filled]) -> Signals:
    main = _surest(fact)
    statement, reading = main.statement, main.reading
    roles = [each.role for each in filled]
    words = [f"told as {statement.trigger}", *(f"with {each.cell.column}" for each in filled)]
    return {
        "report": log_odds(statement.probability),
        "kind": log_odds(statement.kind_clarity),
        "status": log_odds(statement.status_probability),
        "articles": log(len({claim.source.article_id for claim in fact.claims})),
        "recalled": statement.is_recalled,
        "planned": fact.status is Status.PLANNED,
        "names": sum(each.fillers[0].entity.is_named for each in filled),
        "cells": len(filled),
        "usual cells": sum(each.role.is_usual for each in filled),
        "lacks a usual participant": any(
            role.is_usual and role.columns[0].kind in _ACTORS and role not in roles
            for role in fact.claims[0].relation.roles
        ),
        "longest value": log(max(len(each.cell.value) for each in filled)),
        "surest cell": log_odds(max(each.probability for each in filled)),
        "headline alone": statement.sentence < reading.headline_clauses,
        "sentences down": log(1 + statement.sentence),
        "reports in the article": log(max(1, len(reading.statements))),
        "article recalls": any(each.is_recalled for each in reading.statements),
        **_of_date(fact, main),
        **dict.fromkeys(words, _WORD_IN_ROW),
    }


def _of_mention(filled: Filled, source: EntityTuple) -> Signals:
    at, who = filled.fillers[0].argument, filled.fillers[0].entity.first
    column, sentence = filled.role.columns[0], source.reading.sentences[at.sentence]
    mention = sentence[at.start : at.end]
    found = _LAST_WORD.search(sentence[max(0, at.start - 20) : at.start])
    before, gap = found.groups() if found else ("", "")
    words = [
        "filled",
        f"holds {who.kind}{' name' * who.is_named}",
        f"after {before.lower()}",
        *(f"says {word}" for word in _WORD.findall(mention.lower())),
        *at.wordings,
    ]
    return {
        "wordings": len(at.wordings),
        "unlinked": all(": " in each for each in at.wordings),
        "longer than its mention": len(filled.cell.value.split()) > len(mention.split()),
        "resolved": at.is_resolved,
        "words": log(max(1, len(mention.split()))),
        "headline": at.sentence < source.reading.headline_clauses,
        "cut from a longer name": who.is_named and before.istitle() and gap.isspace(),
        "named": who.is_named,
        "of its column's kind": who.kind is column.kind,
        f"holds {who.kind}": 1,
        **{f"{column.name}: {each}": _WORD_IN_CELL for each in words},
    }


def cell_signals(fact: Fact, filled: Filled, row: Sequence[Filled]) -> Signals:
    first, main, column = filled.fillers[0], _surest(fact), filled.role.columns[0].name
    claim, role = next((c, n) for c in fact.claims for n, own in c.cast.items() if first in own)
    statement, mentions = claim.source.statement, set(filled.fillers)
    sentences = {(each.article_id, each.argument.sentence) for each in mentions}
    telling = {(c.source.article_id, c.source.statement.sentence) for c in fact.claims}
    others = [each for each in row if each is not filled]
    beside = {(f.article_id, f.argument.sentence) for each in others for f in each.fillers}
    having = sum(not mentions.isdisjoint(c.source.fillers) for c in fact.claims)
    # Another article's count is no rival, as tolls rise.
    is_count = first.entity.first.kind is Kind.COUNT
    rivals = (
        f for f in (claim.cast[role] if is_count else fact.fillers(role)) if not is_same(f, first)
    )
    return {
        "argument": log_odds(filled.probability),
        "report": log_odds(main.statement.probability),
        "from another report": claim.source is not main,
        "its report": log_odds(statement.probability),
        "kind": log_odds(statement.kind_clarity),
        "recalled": statement.is_recalled,
        "far": sentences.isdisjoint(telling),
        "beside another cell": not sentences.isdisjoint(beside),
        "share of reports": having / len(fact.claims),
        "articles": log(len(filled.cell.evidence)),
        "arguments": len(main.fillers),
        "rival": max((each.argument.probability for each in rivals), default=0),
        "reports in the article": log(max(1, len(claim.source.reading.statements))),
        "usual": filled.role.is_usual,
        "further": filled.cell.column != column,
        **_of_mention(filled, claim.source),
        **{f"{column}: with {each.cell.column}": _WORD_IN_CELL for each in others},
    }
