"""The signs that every cell of a row is right, or that one is not."""

import re
from collections.abc import Mapping
from math import log

from discovery.entities.names import name_words
from discovery.features.reading import SETTING, SUBJECT, Argument, Cue, Predicate
from discovery.mappings.tuples import Family, Slot, Statement
from discovery.records import Kind, Status
from discovery.tables.facts import Fact
from discovery.tables.fillers import ColumnProfile
from discovery.tables.regression import Signals

_IN_EVERY_STATEMENT = {
    "headline_only": Cue.HEADLINE,
    "nominal": Cue.NOMINAL,
    "borrowed_subject": Cue.BORROWED_SUBJECT,
    "run_on": Cue.RUN_ON,
    "reduced": Cue.REDUCED,
    "incomplete": Cue.INCOMPLETE,
}
_NAME_GOES_ON = re.compile(r"[-/]\w| (?:(?:and|of|for|&) )?[A-Z](?![a-z]+day)")
_NAME_BEGAN_EARLIER = re.compile(r"(?:\w[-/]|[A-Z]\w+ (?:and|of|&) )$")


def _looks_cut(statement: Statement, argument: Argument) -> bool:
    sentence = statement.reading.sentences[argument.sentence]
    before = sentence[max(0, argument.start - 30) : argument.start]
    return bool(_NAME_GOES_ON.match(sentence, argument.end) or _NAME_BEGAN_EARLIER.search(before))


def _wording_signals(fact: Fact, predicate: Predicate) -> Signals:
    frames = [statement.frame for statement in fact.statements]
    always = -1
    for frame in frames:
        always &= frame.cues
    return {
        **{name: bool(always & cue.value) for name, cue in _IN_EVERY_STATEMENT.items()},
        "headline": fact.has_cue(Cue.HEADLINE),
        "depth": log(1 + min(frame.sentence for frame in frames)),
        "reports": log(len({statement.article_id for statement in fact.statements})),
        "statements": log(len(frames)),
        "dated": bool(fact.stated_date),
        "planned": fact.status is Status.PLANNED,
        "reworded": all(frame.predicate != predicate for frame in frames),
        "topic_fit": fact.fit,
    }


def _sentence_signals(fact: Fact) -> Signals:
    """How plainly the most trusted sentence gives the cells."""
    best = fact.statements[0]
    sentence = best.reading.sentences[best.frame.sentence]
    cores = [filler for slot, filler in best.fillers.items() if slot.is_core]
    gaps = (max(a.start - best.frame.start, best.frame.start - a.end, 0) for _, a in cores)
    in_headline = best.frame.has(Cue.HEADLINE)
    unsaid = (
        set(name_words(e.value)).isdisjoint(name_words(sentence[a.start : a.end])) for e, a in cores
    )
    return {
        "distance": log(1 + max(gaps, default=0) / 10),
        "resolved": sum(unsaid),
        "cut": 0 if in_headline else sum(_looks_cut(best, argument) for _, argument in cores),
        "cells_from_elsewhere": sum(slot not in best.fillers for slot in fact.slots),
    }


def _cell_signals(fact: Fact, columns: Mapping[Slot, ColumnProfile]) -> Signals:
    cores = [(slot, entity) for slot, entity in fact.slots.items() if slot.is_core]
    subjects = [entity for slot, entity in cores if slot.relation == SUBJECT]
    named = [entity for _, entity in cores if entity.is_named]
    worded = (Family.ENTITY, Family.MATTER)
    arguments = (
        a
        for statement in fact.statements
        for slot, (_, a) in statement.fillers.items()
        if slot in fact.slots
    )
    return {
        "gaps": fact.gaps,
        "one_cell": sum(slot.is_own for slot in fact.slots) == 1,
        "named_once": sum(sum(m.mentions for m in entity.members) == 1 for entity in named),
        "inanimate_subject": any(
            e.kind in (Kind.ACT, Kind.THING) and not e.is_named for e in subjects
        ),
        "number_subject": any(entity.kind is Kind.COUNT for entity in subjects),
        "usual_kind": min((columns[slot].kind_share(e) for slot, e in cores), default=0.5),
        "odd_noun": max((columns[s].oddness(e) for s, e in cores if not e.is_named), default=0),
        "loose_cells": sum(s.is_own and not s.is_core and s.family in worded for s in fact.slots),
        "setting": any(argument.relation == SETTING for argument in arguments),
    }


def row_signals(
    fact: Fact, predicate: Predicate, columns: Mapping[Slot, ColumnProfile], quality: float
) -> Signals:
    return {
        **_wording_signals(fact, predicate),
        **_sentence_signals(fact),
        **_cell_signals(fact, columns),
        "table_quality": quality,
    }
