import pytest
from hypothesis import given
from hypothesis import strategies as st

from discovery.extractors.classes import resembles, semantic_classes
from discovery.extractors.examples import Example, Span
from discovery.extractors.heads import head_word
from discovery.extractors.patterns import normal_form
from discovery.extractors.whole import whole_sentences
from discovery.records import Article


@pytest.mark.parametrize(
    ("sentence", "head", "pattern"),
    [
        ("Two teachers were rescued yesterday.", "teachers", "<subject> was rescued"),
        ("Two teachers rescued a dog.", "teachers", "<subject> rescue"),
        ("The storm caused damage.", "storm", "<subject> cause damage"),
        ("A neighbour tried to stop the fire.", "neighbour", "<subject> try to stop"),
        ("A neighbour tried to stop the fire.", "fire", "try to stop <object>"),
        ("The crew set off a flare.", "flare", "set off <object>"),
        ("They reported the sale of the mill.", "mill", "sale of <np>"),
        ("The mill was bought by a farmer.", "farmer", "was bought by <np>"),
        ("The judge's resignation surprised us.", "judge", "<possessor> 's resignation"),
        ("The storm damaged a mill and a barn.", "barn", "damage <object>"),
        ("We met the farmer who sold the mill.", "farmer", "<subject> sell"),
        ("Three of the guards were injured.", "guards", "<subject> was injured"),
    ],
)
def test_patterns(text_of, sentence, head, pattern):
    (phrase,) = [phrase for phrase in text_of(sentence).phrases if phrase.head == head]
    assert pattern in phrase.patterns


def test_a_seed_matches_whatever_its_inflection_but_not_its_voice():
    assert normal_form("<subj> were Kidnapped") == normal_form("<subject> was kidnapped")
    assert normal_form("<subj> kidnapped") != normal_form("<subject> was kidnapped")


@pytest.mark.parametrize(
    ("phrase", "head"),
    [
        ("THE OFFICES OF A LAWYER", "offices"),
        ("Ana Marković's", "markovic"),
        ("the mayor, who resigned", "mayor"),
        ("about 12,000 homes", "homes"),
        ("the", ""),
    ],
)
def test_head_word(phrase, head):
    assert head_word(phrase) == head


def test_semantic_classes():
    assert semantic_classes("lorry") == ("thing", "vehicle")
    assert semantic_classes("pistol") == ("thing", "weapon")
    assert semantic_classes("explosion") == ("event",)
    assert resembles("pistol", ["rifle"])
    assert not resembles("lorry", ["rifle"])


def test_upper_case_text_is_recased_whole_and_cut_verbatim(text_of):
    text = text_of("SIX SAILORS -- ALL LOCAL -- WERE RESCUED BY THE HARBOUR PATROL [HPX]:")
    phrases = {phrase.value: phrase for phrase in text.phrases}
    assert {"SIX SAILORS", "HPX"} <= phrases.keys()
    assert text.sentences[0].text.startswith("Six sailors -- all local -- were rescued")


@given(st.text(st.sampled_from('AB ab.[]()\n"ßİ1'), max_size=80))
def test_sentences_keep_every_offset(text):
    for sentence in whole_sentences(Article(text=text)):
        assert sentence.verbatim in text
        assert len(sentence.readable) == len(sentence.verbatim)


def test_a_string_marks_each_place_and_a_span_only_its_own(text_of):
    text = text_of("A red truck hit a wall. A blue truck passed. The red truck burned.")

    def marked(mention):
        labels = Example(text, {"vehicle": [[mention]]}).phrase_labels(["vehicle"])[:, 0]
        return [p.sentence for p, label in zip(text.phrases, labels, strict=True) if label]

    assert marked("RED TRUCK") == [0, 2]
    assert marked(Span(2, 0, 13)) == [2]
