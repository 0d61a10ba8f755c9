"""Fitting the skimmer and the scout, on the demo's invented news."""

import shutil

import numpy as np
import pytest
import torch
from scipy.special import expit

from broadsheet.cli.jobs import DEMO_NEWS
from discovery.analysis import Parser, read
from discovery.cleaning.lead import lead
from discovery.reader import weights
from discovery.reader.inputs import Pieces
from discovery.reader.passage import passages
from discovery.reader.reading import Reader
from discovery.reader.skimming import Skimmer
from discovery.records import Article
from discovery.settings import DiscoverySettings
from training import glimpses, scout
from training.base import tokenizer
from training.news import read_articles
from training.restore import network_in
from training.skimmer import fit_skimmer

WHOLE = DiscoverySettings(skim=False)
CHATTER = "It is a question that many of us ask ourselves when the evenings grow long and dark."


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.fixture(scope="module")
def network():
    return network_in(weights.SHIPPED)


@pytest.fixture(scope="module")
def parsed(model):
    news = list(read_articles(DEMO_NEWS).values())[::6]
    articles = [Article(title=each.title, text=f"{each.text} {CHATTER}") for each in news]
    return list(zip(articles, Parser(model, WHOLE).parse(articles), strict=True))


def test_the_shipped_weights_give_the_network_back(reader, network, parsed):
    passage = next(passages(parsed[0][1].sentences))
    inputs = Pieces(tokenizer(reader.manifest.base))(passage)
    _, odds = network.encoder(**{name: torch.tensor(own)[None] for name, own in inputs.items()})
    expected = reader.network.encode(passage).triggers
    assert expected.max() > 0.9
    np.testing.assert_allclose(expit(odds[0].numpy()), expected, atol=0.1)


def test_the_skimmer_learns_what_never_tells_of_an_event(reader, parsed, tmp_path):
    leads = [(lead(a, 100), read(a, parse, reader, WHOLE)) for a, parse in parsed]
    fit_skimmer(leads * 20, tmp_path / weights.SKIMMER)
    skim = Skimmer(tmp_path / weights.SKIMMER)
    kept = [each.verbatim for sentences, _ in leads for each in skim(sentences)]
    assert CHATTER not in kept and len(kept) > 2 * len(leads)


def test_a_fitted_scout_leads_the_reader_to_the_same_arguments(
    reader, network, parsed, tmp_path, monkeypatch
):
    monkeypatch.setattr(scout, "_EPOCHS", 40)
    seen = [each for _, parse in parsed for each in scout.sightings(reader, parse.sentences)]
    fitted = scout.fit_scout(seen)
    glimpses.fit_retouching(network, fitted, seen[:12])
    assert fitted.retouch.shift.weight.any()
    folder = shutil.copytree(weights.SHIPPED, tmp_path / "reader")
    scout.write_scout(fitted, seen[0], folder)
    assert weights.shortcuts(folder) != weights.shortcuts(weights.SHIPPED)

    def arguments(own, skim):
        reports = (report for _, parse in parsed[:8] for report in own.read(parse.sentences, skim))
        return {a.span for report in reports for a in report.arguments if a.probability > 0.7}

    whole = arguments(reader, False)
    assert len(whole & arguments(Reader(folder), True)) > 0.8 * len(whole)
