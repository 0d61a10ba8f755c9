"""The adapter, on coreferee's real loader, rules and network. No trained weights are used."""

import json
import pickle
import sys

import msgspec
import pytest
import spacy

from discovery.analysis import Parse, Parser
from discovery.entities.document import Document
from discovery.entities.trained import Coreferee, spacy_doc
from discovery.errors import DiscoveryError
from discovery.reading.read import reading_of
from discovery.records import Article
from discovery.settings import DiscoverySettings

tendencies = pytest.importorskip("coreferee.tendencies")

SETTINGS = DiscoverySettings(coreference="coreferee")
WEIGHTS = "coreferee_model_en"
# Invented news. Each pronoun has one candidate that agrees, so weights cannot matter.
ARTICLE = Article(
    title="Two judges resign",
    text="LEEDS (Wire) - Mary Smith  resigned on Monday.\nPeter Jones said that she didn't lie. "
    "Later he sold the house.",
    url="https://news.example/judges",
)


@pytest.fixture(scope="module")
def nlp(model):
    return spacy.load(model)


@pytest.fixture(scope="module")
def parser(model, nlp, tmp_path_factory):
    """A parser whose coreferee has loaded a package of random weights."""
    from coreferee.rules import RulesAnalyzerFactory

    rules = RulesAnalyzerFactory.get_rules_analyzer(nlp)
    doc = nlp("Mary Smith met a man. She thanked him.")
    rules.initialize(doc)
    table = tendencies.generate_feature_table([doc], nlp)
    analyzer = tendencies.TendenciesAnalyzer(rules, nlp, table)
    network = tendencies.create_thinc_model()
    network.initialize(
        X=[tendencies.DocumentPairInfo.from_doc(doc, analyzer, tendencies.ENSEMBLE_SIZE)]
    )
    packages = tmp_path_factory.mktemp("packages")
    folder = packages / WEIGHTS / "md_3_8_0"
    folder.mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    (folder / "__init__.py").touch()
    (folder / "feature_table.bin").write_bytes(pickle.dumps(table))
    network.to_disk(folder / "model")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(packages)
        loaded = Parser(model, SETTINGS)
    del sys.modules[WEIGHTS], sys.modules[f"{WEIGHTS}.md_3_8_0"]
    return loaded


def linked(parse):
    def cut(position):
        token = Document(parse).token(position)
        return position[0], token.sentence.verbatim[token.start : token.end]

    return {(cut(link.anaphor), cut(link.antecedent)) for link in parse.links}


def sellers(parse):
    reading = reading_of(ARTICLE, parse, (), with_paths=True)
    selling = (each for each in reading.mentions if "[_] subject:sell" in each.wordings)
    return {reading.participants[each.participant].value for each in selling}


def test_links_point_at_the_right_words_and_survive_storage(parser):
    for parse in parser.parse([ARTICLE, ARTICLE]):
        stored = msgspec.msgpack.decode(msgspec.msgpack.encode(parse), type=Parse)
        assert linked(stored) == {((2, "she"), (1, "Smith")), ((3, "he"), (2, "Jones"))}


def test_a_reading_takes_stored_links_in_place_of_the_rules(parser):
    [parse] = parser.parse([ARTICLE])
    assert "Peter Jones" in sellers(parse)
    assert "Peter Jones" not in sellers(Parse(parse.sentences, links=[]))


def test_coreferee_sees_the_sentences_names_and_lemmas(parser, nlp):
    doc = spacy_doc(nlp, Document(parser.parse([ARTICLE])[0]))
    assert [s.text for s in doc.sents][2] == "Peter Jones said that she didn't lie."
    assert [e.text for e in doc.ents if e.label_ == "PERSON"] == ["Mary Smith", "Peter Jones"]
    assert (doc[-4].lemma_, doc[-4].pos_) == ("sell", "VERB")


def test_a_pronoun_for_two_people_does_not_join_them(parser):
    pair = Article(text="Mary Smith and Peter Jones said that they resigned.")
    assert [parse.links for parse in parser.parse([pair, Article(text="")])] == [[], []]


def test_a_failure_falls_back_to_the_rules_for_that_article(parser, monkeypatch, caplog):
    score = tendencies.TendenciesAnalyzer.score

    def fail_on_judges(self, doc, network):
        if "judges" in doc.text:
            raise IndexError("broken")
        score(self, doc, network)

    monkeypatch.setattr(tendencies.TendenciesAnalyzer, "score", fail_on_judges)
    failed, other = parser.parse([ARTICLE, Article(text=ARTICLE.text)])
    assert failed.links is None
    assert "Peter Jones" in sellers(failed)
    assert len(other.links) == 2
    [message] = caplog.messages
    assert ARTICLE.url in message


def refusal(model, capsys):
    with pytest.raises(DiscoveryError) as error:
        Coreferee(model)
    assert "\n" not in str(error.value)
    assert capsys.readouterr().out == ""
    return str(error.value)


def blank_model(folder, name):
    spacy.blank("en").to_disk(folder)
    meta = json.loads((folder / "meta.json").read_text())
    (folder / "meta.json").write_text(json.dumps({**meta, "name": name, "version": "3.8.0"}))
    return folder


@pytest.mark.parametrize(
    ("pip", "advice"),
    [(True, "-m pip install coreferee`"), (None, f"--python {sys.executable} coreferee pip`")],
)
def test_missing_package(tmp_path, monkeypatch, capsys, pip, advice):
    monkeypatch.setitem(sys.modules, "coreferee.errors", None)
    monkeypatch.setattr("discovery.entities.trained.find_spec", lambda _: pip)
    assert advice in refusal(tmp_path, capsys)


def test_missing_weights(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, WEIGHTS, None)
    message = refusal(blank_model(tmp_path, "core_web_md"), capsys)
    assert "weights are missing" in message
    assert f"{sys.executable} -m coreferee install en" in message


def test_unsupported_model(tmp_path, capsys):
    assert "en_custom 3.8.0. Use en_core_web_md" in refusal(blank_model(tmp_path, "custom"), capsys)
