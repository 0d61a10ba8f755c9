"""The three graphs of the trained network, on ONNX Runtime.

They take one passage and one trigger at a time. Int8 scales each input by its own range, so
in a batch an article's result would depend on its neighbours.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from scipy.special import expit, softmax
from tokenizers import Tokenizer

from discovery.reader.inputs import Pieces, path_features, shared_words
from discovery.reader.opinions import Opinion
from discovery.reader.passage import Passage, WordSpan
from discovery.reader.weights import GRAPHS, TOKENIZER, KnownNames
from discovery.vectors import Vector


@dataclass(frozen=True, slots=True)
class Encoded:
    passage: Passage
    words: Vector
    # The probability that each word is a trigger.
    triggers: Vector


@dataclass(frozen=True, slots=True)
class View:
    """The passage as seen from one trigger. The last four hold probabilities."""

    trigger: int
    states: Vector
    kind: Vector
    standing: Vector
    # For each word: it lies in an argument, and it is a trigger of the very same reports.
    inside: Vector
    retells: Vector
    # By first word and width.
    spans: Vector


@dataclass(frozen=True, slots=True)
class Traits:
    """Of a list of spans: each one's role, and probabilities of each and of each pair."""

    roles: Vector
    is_date: Vector
    is_fullest: Vector
    same_entity: Vector
    different_reports: Vector


class Network:
    def __init__(self, folder: Path) -> None:
        self._pieces = Pieces(Tokenizer.from_file(str(folder / TOKENIZER)))
        self.kinds, self.roles = KnownNames(folder, "kinds"), KnownNames(folder, "roles")
        self.opinions = {sort: Opinion(folder, sort) for sort in ("kinds", "standings", "roles")}
        options = onnxruntime.SessionOptions()
        # Callers run a process on each core, which is faster than threads within a short passage.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._graphs = {
            name: onnxruntime.InferenceSession(
                folder / f"{name}.onnx", options, ["CPUExecutionProvider"]
            )
            for name in GRAPHS
        }

    def _run(self, graph: str, **inputs: Any) -> list[Any]:
        batch = {name: np.asarray(value)[None] for name, value in inputs.items()}
        return [output[0] for output in self._graphs[graph].run(None, batch)]

    def encode(self, passage: Passage) -> Encoded:
        words, triggers = self._run("encoder", **self._pieces(passage))
        return Encoded(passage, words, expit(triggers))

    def view(self, encoded: Encoded, trigger: int) -> View:
        paths = path_features(encoded.passage, trigger)
        states, kind, standing, marks, spans = self._run(
            "branch", words=encoded.words, trigger=np.int64(trigger), paths=paths
        )
        inside, retells = expit(marks).T
        return View(trigger, states, kind, softmax(standing), inside, retells, expit(spans))

    def traits(self, encoded: Encoded, states: Vector, spans: list[WordSpan]) -> Traits:
        roles, traits, pairs = self._run(
            "mentions",
            words=encoded.words,
            states=states,
            spans=np.array(spans, np.int64),
            overlap=shared_words(encoded.passage, spans),
        )
        return Traits(roles, *expit(traits).T, *expit(pairs).T)
