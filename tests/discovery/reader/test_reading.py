"""What holds for every article, whatever the weights make of it. All news is invented."""

import json
import shutil
from random import Random

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from broadsheet.cli.jobs import DEMO_NEWS
from discovery.errors import DiscoveryError
from discovery.reader.reading import Reader
from discovery.reader.weights import MANIFEST, SHIPPED
from discovery.records import Article

DEMO = [
    Article(title=line["title"], text=line["text"])
    for line in map(json.loads, DEMO_NEWS.read_text().splitlines())
]
WORDS = [word for article in DEMO[:5] for word in article.text.split()]
ODD = ["[SEP]", "[CLS]", "\n", "\u200b", "😀", "ﷺ", "&amp;", "<b>", "(", "\x00", "x" * 300, "£5m"]


def packed(read_articles):
    return [msgspec.msgpack.encode(each, enc_hook=np.ndarray.tobytes) for each in read_articles]


def spans_of(report):
    mentions = [span for each in report.arguments for span in (each.span, *each.others)]
    return [*report.triggers, *mentions, *filter(None, [report.date])]


def test_reports_do_not_depend_on_the_batch(read):
    articles = Random(0).sample(DEMO, 20)
    together = read(*articles)
    assert sum(len(each.reports) for each in together) >= 15
    assert packed(together) == packed(read(*articles[::-1]))[::-1]
    assert packed(together) == packed(read(article)[0] for article in articles)


@settings(max_examples=40)
@given(st.sampled_from(DEMO), st.lists(st.sampled_from(WORDS + ODD), max_size=60), st.booleans())
def test_every_span_is_cut_from_the_article(read, base, noise, shouting):
    text = " ".join([*noise[:3], base.text, *noise[3:]])
    article = Article(title=base.title, text=text.upper() if shouting else text)
    (result,) = read(article)
    for report in result.reports:
        assert 0 < report.probability < 1
        assert np.linalg.norm(report.kind) == pytest.approx(1, abs=1e-3)
        for span in spans_of(report):
            sentence = result.sentence(span)
            assert sentence in article.title or sentence in article.text
            cut = sentence[span.start : span.end].lower()
            assert cut[0] == span.text[0].lower() and cut[-1] == span.text[-1].lower()


@pytest.mark.parametrize("text", ["", " \n", "." * 5000, "word " * 5000, "ﷺ ﷺﷺ a. " * 400])
def test_text_that_is_no_news_gives_no_report(read, text):
    assert read(Article(text=text))[0].reports == []


def test_lead_words_sets_the_depth(read):
    filler = " ".join(f"The weather was mild on day {day} of the long spring." for day in range(60))
    text = f"{filler} Velmar Group sued Ostrand Foods on Monday."
    article = Article(title="Notes from town", text=text)

    def values(words):
        reports = read(article, words=words)[0].reports
        return {argument.span.text for report in reports for argument in report.arguments}

    assert "Ostrand Foods" not in values(100)
    assert "Ostrand Foods" in values(1000)


def test_the_shipped_weights_stay_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 50e6


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("branch.onnx", None, "lacks branch.onnx"),
        (MANIFEST, "{", "reader.json"),
        (MANIFEST, '{"inputs": 0, "base": ""}', "inputs of version 0"),
        ("encoder.onnx", "cut short", "cannot be loaded"),
        ("tokenizer.json", "cut short", "cannot be loaded"),
        ("names.npz", "cut short", "cannot be loaded"),
        ("scout.onnx", "cut short", "cannot be loaded"),
        ("skimmer.npz", "cut short", "cannot be loaded"),
    ],
)
def test_a_damaged_folder_is_refused(tmp_path, file, content, message):
    folder = shutil.copytree(SHIPPED, tmp_path / "reader")
    (folder / file).unlink()
    if content:
        (folder / file).write_text(content)
    with pytest.raises(DiscoveryError, match=message):
        Reader(folder)
