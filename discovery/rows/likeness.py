"""The signals from which a judge tells whether two facts are one happening."""

from math import log, sqrt

from discovery.records import DatePrecision, Kind, Status
from discovery.rows.comparison import Comparison, are_long_apart, have_other_names
from discovery.rows.facts import is_same
from discovery.rows.outlines import Outline
from discovery.sameness import FOLLOW_UP

SAME_PARTIES = "same parties in one week"
_SOFT_DIFFERENCES = {"other count", "other description", "other usual detail"}


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / sqrt(len(one) * len(other) or 1)


def _told_by(one: Outline, other: Outline) -> tuple[float, float]:
    """How much of its cells the other has too: as cells, or else in its sentences, or article."""
    in_sentence = in_article = 0.0
    # A count that the other gives too may have been revised since.
    cells = [
        c for c in one.cells if c[1].entity.first.kind is not Kind.COUNT or c[0] not in other.cast
    ]
    for at, filler, words in cells:
        is_shared = any(is_same(filler, each) for each in other.cast.get(at, ()))
        in_sentence += is_shared or len(words & other.telling) / (len(words) or 1)
        in_article += is_shared or len(words & other.opening) / (len(words) or 1)
    return in_sentence / (len(cells) or 1), in_article / (len(cells) or 1)


def likeness(one: Outline, other: Outline) -> dict[str, float] | None:
    """None if they cannot be one."""
    if are_long_apart(one, other) or have_other_names(one, other):
        return None
    if (pair := Comparison(one, other)).are_two:
        return None
    exact = [each.stated and each.stated.precision is DatePrecision.DAY for each in (one, other)]
    is_one_day = all(exact) and not pair.days
    is_one_article = not {s.article_id for s in one.sources}.isdisjoint(
        each.article_id for each in other.sources
    )
    shares = zip(_told_by(one, other), _told_by(other, one), strict=True)
    in_sentence, in_article = map(sorted, shares)
    return {
        **pair.found,
        SAME_PARTIES: pair.has_same_parties and pair.days <= FOLLOW_UP.days,
        "no difference": not pair.differences,
        "fewest cells": min(len(one.cast), len(other.cast), 4),
        "cells in the other's sentence": in_sentence[1],
        "cells in each other's sentences": in_sentence[0],
        "cells in the other's article": in_article[1] * (not is_one_article),
        "cells in each other's articles": in_article[0] * (not is_one_article),
        "sentences' words": _overlap(one.telling, other.telling) * (not is_one_article),
        "one wording": one.sources[0].statement.trigger == other.sources[0].statement.trigger,
        "days apart": log(1 + pair.days) * (not pair.is_once),
        "dates differ": pair.are_dates_apart,
        "dates agree": is_one_day,
        # Counts are revised, and descriptions vary.
        "one day, and nothing firm differs": is_one_day and pair.differences <= _SOFT_DIFFERENCES,
        "reports apart": log(1 + abs((one.reported - other.reported).days))
        * (not is_one_day and not pair.is_once),
        "plan and outcome": {one.status, other.status} == {Status.PLANNED, Status.HAPPENED},
        "one story": pair.is_one_story,
        "one article": is_one_article,
        "one sentence": is_one_article and not one.sentences.isdisjoint(other.sentences),
        "repeated sentence": not is_one_article and not one.sentences.isdisjoint(other.sentences),
        "cells' words": _overlap(one.words, other.words),
        "articles' names": _overlap(one.names, other.names) * (not is_one_article),
        "articles' topics": _overlap(one.topic, other.topic) * (not is_one_article),
    }
