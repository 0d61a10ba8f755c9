import pickle
import zlib
from dataclasses import replace

import msgspec
import pytest

from discovery.errors import DiscoveryError
from discovery.extractors.examples import Example
from discovery.extractors.extractor import dumps, loads
from discovery.extractors.methods import BASELINES, METHODS, WEAKLY_SUPERVISED
from discovery.extractors.scoring import Tally, tally, total
from discovery.extractors.task import Task
from discovery.extractors.training import train

TASK = Task(
    ["thief", "loot", "owner"],
    {"thief": ["criminal"], "loot": ["vehicle"], "owner": ["person-name"]},
)


def mean_f1(extractor, examples):
    figures = [total(tallies).f1 for tallies in extractor.score(examples).values()]
    return sum(figures) / len(figures)


@pytest.fixture(scope="module")
def light(training):
    return train("glacier-light", training, TASK, folds=0)


@pytest.mark.parametrize("method", METHODS + BASELINES)
def test_each_method_learns_and_survives_storage(method, training, held_out, text_of):
    trained = train(method, training, TASK)
    stored = loads(dumps(trained))
    assert mean_f1(stored, held_out) > 0.75
    assert stored.score(held_out) == trained.score(held_out)
    assert {clue.role for clue in stored.clues(3)} >= set(TASK.roles)
    assert stored.apply([text_of(""), text_of("It rained.")]) == [[], []]
    assert stored.apply([]) == []


@pytest.mark.parametrize("method", ["piper-self", "piper-mil"])
def test_weak_forms_need_no_answers(method, training, held_out):
    labelled = [Example(example.text, is_relevant=example.relevant) for example in training]
    assert mean_f1(train(method, labelled, TASK), held_out) > 0.75


def test_given_seeds_are_used(training):
    with pytest.raises(DiscoveryError, match="No seed pattern occurs"):
        train("piper-self", training, replace(TASK, seeds=["<subject> erupted"]))
    seeded = train("piper-self", training, replace(TASK, seeds=["stole <dobj>"]))
    assert mean_f1(seeded, training) > 0.75


def test_a_filler_has_its_place_and_its_entity(light, text_of):
    story = "It rained. Armed robbers stole a tractor from Ana Okoro on Monday. Okoro wept."
    (fillers,) = light.apply([text_of(story)])
    by_role = {filler.role: filler for filler in fillers}
    owner = by_role["owner"]
    assert owner.phrase.sentence == 1
    assert owner.sentence[owner.phrase.start : owner.phrase.end] == owner.value == "Ana Okoro"
    assert [mention.text for mention in owner.chain.mentions] == ["Ana Okoro", "Okoro"]
    assert 0.5 < by_role["loot"].probability < 1
    assert light.apply([text_of(story)], least=0.9999) == [[]]


def test_too_few_examples_names_the_role(training):
    with pytest.raises(DiscoveryError, match=r"'thief'.* in 3 of"):
        train("glacier-nb", training[:6], TASK)
    with pytest.raises(DiscoveryError, match="Too few irrelevant"):
        train("piper-mil", training[1::2], TASK)
    with pytest.raises(DiscoveryError, match="class for the role 'thief'"):
        train("piper-mil", [Example(each.text) for each in training], Task(TASK.roles))


def test_scoring_counts_entities_once_and_optional_answers_never(text_of):
    example = Example(
        text_of(""), {"owner": [["Ana Okoro", "the baker"], ["Bo Li"]]}, {"owner": [["a clerk"]]}
    )
    assert tally(example, "owner", {"okoro", "baker", "clerk", "mayor"}) == Tally(1, 1, 2)


def test_loading_refuses_what_is_not_a_model(light):
    for stored in (pickle.dumps(light.roles), zlib.compress(pickle.dumps([])), dumps(light)[:-9]):
        with pytest.raises(DiscoveryError, match="damaged"):
            loads(stored)
    with pytest.raises(DiscoveryError, match="format 0"):
        loads(zlib.compress(msgspec.msgpack.encode((0, {}))))


@pytest.mark.parametrize("method", [m for m in METHODS if m not in WEAKLY_SUPERVISED])
def test_the_fewest_articles_all_relevant_with_one_role(method, training, held_out, text_of):
    few = [*training[1:10:2], Example(text_of(""), is_relevant=True)]
    extractor = loads(dumps(train(method, few, Task(["thief"]))))
    assert total(extractor.score(held_out)["thief"]).right > 0


def test_fillers_do_not_depend_on_what_else_is_read(training, held_out, text_of):
    extractor = train("best", training, TASK)
    texts = [text_of(""), text_of("The hour."), *(example.text for example in held_out[:6])]

    def plain(fillers):
        return [(filler.role, filler.value, round(filler.probability, 4)) for filler in fillers]

    together = list(map(plain, extractor.apply(texts)))
    assert any(together)
    assert together == [plain(extractor.apply([text])[0]) for text in texts]
