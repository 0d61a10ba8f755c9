"""The command, on a few of the invented labels."""

import json
import shutil
import sys
from collections import Counter

import numpy as np
import pytest
import torch
from scipy.special import expit

from discovery.reader import cues
from discovery.reader.glimpses import unbroken_spans
from discovery.reader.inputs import Pieces, path_features
from discovery.reader.network import Network as Runtime
from discovery.reader.opinions import Opinion
from discovery.reader.weights import SHIPPED, KnownNames, read_manifest
from training import __main__ as command
from training import fit, opinions
from training.base import tokenizer
from training.calibrate import calibrate, f_measure
from training.corpus import load_examples
from training.damping import Damped
from training.export import export, restored
from training.labels import FOLDER
from training.opinions import fit_opinions

PLAN = fit.Plan(branch_layers=1, passages=32, cool_from=16)


@pytest.fixture(scope="module")
def labels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labels")
    (folder / "invented").mkdir()
    shutil.copy(FOLDER / "names.toml", folder)
    shutil.copy(FOLDER / "invented" / "pairs-1.txt", folder / "invented")
    return folder


@pytest.fixture(scope="module")
def examples(labels, model):
    return load_examples(labels, {}, model, labels, Counter())


@pytest.fixture(scope="module")
def trained(tmp_path_factory, examples):
    """A work folder after two stretches."""
    work = tmp_path_factory.mktemp("work")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fit, "_STRETCH", 16)
        patch.setattr(fit, "_AVERAGE_EVERY", 1)
        fit.Training(PLAN, examples, work).run()
        yield work


def test_an_interrupted_run_ends_as_an_unbroken_one(trained, examples, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(fit.Training, "_note", interrupt)
        fit.Training(PLAN, examples, tmp_path).run()
    halfway = torch.load(tmp_path / fit.CHECKPOINT)
    fit.Training(PLAN, examples, tmp_path).run()
    resumed, unbroken = (torch.load(work / fit.CHECKPOINT) for work in (tmp_path, trained))
    torch.testing.assert_close(resumed["average"], unbroken["average"])
    name = "branch.kind.weight"
    assert not torch.equal(halfway["network"][name], resumed["network"][name])
    held_out = {example.key for example in examples if example.label.is_held_out}
    assert held_out and held_out.isdisjoint(resumed["times_seen"])


def test_the_export_computes_what_the_network_does(trained, examples, tmp_path):
    export(trained / fit.CHECKPOINT, examples, tmp_path, int8=False)
    fit_opinions(examples, tmp_path)
    runtime, network = Runtime(tmp_path), restored(torch.load(trained / fit.CHECKPOINT))
    kinds = KnownNames(tmp_path, "kinds")
    assert "sentence" in kinds.triggers("sentencing")
    for example in examples[:3]:
        passage, trigger = example.passage, example.lines[0].triggers[0]
        inputs = Pieces(tokenizer(PLAN.base))(passage)
        with torch.no_grad():
            words, triggers = network.encoder(
                **{k: torch.tensor(v)[None] for k, v in inputs.items()}
            )
            paths = torch.tensor(path_features(passage, trigger))[None]
            seen = network.branch(words, torch.tensor([trigger]), paths)
        encoded = runtime.encode(passage)
        view = runtime.view(encoded, trigger)
        np.testing.assert_allclose(encoded.triggers, expit(triggers[0].numpy()), rtol=1e-3)
        spans = expit(seen.spans[0].numpy()) * unbroken_spans(np.arange(len(passage)))
        np.testing.assert_allclose(view.spans, spans, rtol=1e-3)
        np.testing.assert_allclose(view.kind, seen.kind[0], atol=1e-4)


def test_damping_tames_a_huge_dimension_and_changes_no_result():
    torch.manual_seed(0)
    plain, states = torch.nn.Linear(40, 5), torch.randn(30, 40)
    states[:, 7] *= 60
    damped = Damped(plain, states.abs().amax(0))
    assert (states * damped.damping).abs().max() < states.abs().max() / 3
    torch.testing.assert_close(damped(states), plain(states))


def test_a_second_opinion_learns_the_kinds_of_its_labels(examples, tmp_path, monkeypatch):
    monkeypatch.setattr(opinions, "_EPOCHS", 30)
    folder = shutil.copytree(SHIPPED, tmp_path / "reader")
    fit_opinions(examples, folder)
    opinion, names = Opinion(folder, "kinds"), KnownNames(folder, "kinds").names
    verdicts = [
        names[opinion(cues.of_kind(each.passage, line.triggers)).argmax()] == line.kind
        for each in examples
        for line in each.lines
    ]
    assert np.mean(verdicts) > 0.7


def test_calibration_writes_judges_that_trust_a_strong_mention(examples, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "reader")
    by_threshold = calibrate(folder, examples)
    manifest = read_manifest(folder)
    assert manifest.argument_judge != read_manifest(SHIPPED).argument_judge
    strong = {"best mention": 3, "best mention, plainly": 0.95, "shown mention": 3, "its words": 3}
    assert manifest.argument_judge(strong) > manifest.argument_judge({})
    assert f_measure(by_threshold[manifest.threshold]) > 0.7


def test_the_command_exports_and_says_when_the_model_is_too_weak_to_calibrate(
    trained, labels, tmp_path, monkeypatch
):
    work = shutil.copytree(trained, tmp_path / "work")
    plan = "--branch-layers", "1", "--passages", "40", "--labels", labels
    monkeypatch.setattr(sys, "argv", list(map(str, ["training", tmp_path, work, *plan])))
    with pytest.raises(SystemExit, match="too few"):
        command.main()
    assert (work / "curve.csv").read_text().splitlines()[-1].startswith("40,")
    assert json.loads((work / "reader" / "reader.json").read_text())["base"] == PLAN.base
    assert sum(path.stat().st_size for path in (work / "reader").iterdir()) < 50e6
