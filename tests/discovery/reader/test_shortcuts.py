"""The skimmer and the scout, on invented news."""

import json
import random
import shutil

import numpy as np
import pytest

from broadsheet.cli.jobs import DEMO_NEWS
from discovery.cleaning.lead import lead
from discovery.reader import weights
from discovery.reader.glimpses import shown_words, unbroken_spans
from discovery.reader.reading import Reader
from discovery.reader.reports import WIDEST_SPAN, above
from discovery.records import Article

OPENING = "Velmar Group agreed on Monday to buy Ostrand Foods, a maker of frozen soups."
CHATTER = (
    "It is a question that many of us ask ourselves when the evenings grow long and dark.",
    '"We think that it is all about what you feel, and about how you want to live," she said.',
    "You can find out more about that by signing up to our newsletter, which is free to all.",
)
PRICE = "Velmar will pay $420 million for Ostrand, the companies said."


def skimmed(reader, *sentences, title="Velmar to buy Ostrand"):
    article = Article(title=title, text=" ".join(sentences))
    return [each.verbatim for each in reader.skimmer(lead(article, 100, 2))]


def test_a_lead_ends_where_its_news_does(reader):
    assert skimmed(reader, OPENING, PRICE, *CHATTER)[1:] == [OPENING, PRICE]


def test_what_lies_before_a_wanted_sentence_is_kept(reader):
    assert skimmed(reader, OPENING, CHATTER[0], PRICE)[1:] == [OPENING, CHATTER[0], PRICE]


def test_the_opening_is_read_whatever_it_says(reader):
    assert skimmed(reader, *CHATTER, title="On the long evenings") == [
        "On the long evenings",
        CHATTER[0],
    ]
    assert skimmed(reader, *CHATTER, title="") == [CHATTER[0]]
    assert skimmed(reader, title="On the long evenings") == ["On the long evenings"]
    assert skimmed(reader, title="") == []


@pytest.mark.parametrize("seed", range(20))
def test_no_span_bridges_a_word_that_was_left_out(seed):
    chance = random.Random(seed)
    size = chance.randint(1, 60)
    needed = np.array([chance.choice([-9, -9, -9, 9]) for _ in range(size)], np.float32)
    trigger = chance.randrange(size)
    shown = shown_words(9, needed, np.zeros(size), trigger)
    assert {trigger, *np.flatnonzero(needed > 0)} <= set(shown)
    assert unbroken_spans(shown).tolist() == [
        [set(range(first, first + width + 1)) <= set(shown) for width in range(WIDEST_SPAN)]
        for first in shown
    ]


def arguments(reports):
    return {each.span for report in above(0.7, reports) for each in report.arguments}


def test_glimpses_find_nearly_what_whole_views_do(reader, read):
    lines = map(json.loads, DEMO_NEWS.read_text("utf-8").splitlines()[::4])
    whole = read(*(Article(title=line["title"], text=line["text"]) for line in lines))
    found = [(arguments(e.reports), arguments(reader.read(e.sentences, True))) for e in whole]
    shared, either = (
        sum(len(join(*own)) for own in found) for join in (set.intersection, set.union)
    )
    assert either > 80 and shared / either > 0.85


def test_a_reader_without_shortcuts_reads_everything(read, tmp_path):
    left_out = shutil.ignore_patterns(weights.SCOUT, weights.SKIMMER)
    plain = Reader(shutil.copytree(weights.SHIPPED, tmp_path / "reader", ignore=left_out))
    (whole,) = read(Article(text=f"{OPENING} {CHATTER[0]} {PRICE}"))
    assert plain.skimmer is None and whole.reports
    assert [each.probability for each in plain.read(whole.sentences, True)] == [
        each.probability for each in whole.reports
    ]
