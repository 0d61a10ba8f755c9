"""The graphs of the trained network, on ONNX Runtime.

They take one passage and one trigger at a time. Int8 scales each input by its own range, so
in a batch an article's result would depend on its neighbours.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from scipy.special import expit
from tokenizers import Tokenizer

from discovery.reader.glimpses import shown_words, unbroken_spans
from discovery.reader.inputs import Integers, Pieces, path_features, shared_words
from discovery.reader.opinions import Opinion
from discovery.reader.passage import Passage, WordSpan
from discovery.reader.weights import GRAPHS, SCOUT, TOKENIZER, KnownNames
from discovery.vectors import Indices, Vector, softmax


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
        files = [folder / f"{name}.onnx" for name in GRAPHS] + list(folder.glob(SCOUT))
        self._graphs = {
            file.stem: onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
            for file in files
        }
        self.has_scout = len(files) > len(GRAPHS)

    def _run(self, graph: str, **inputs: Any) -> list[Any]:
        batch = {name: np.asarray(value)[None] for name, value in inputs.items()}
        return [output[0] for output in self._graphs[graph].run(None, batch)]

    def encode(self, passage: Passage) -> Encoded:
        words, triggers = self._run("encoder", **self._pieces(passage))
        return Encoded(passage, words, expit(triggers))

    def view(self, encoded: Encoded, trigger: int) -> View:
        paths = path_features(encoded.passage, trigger)
        return self._view(encoded.words, trigger, paths, np.arange(len(paths)))

    def glimpse(self, encoded: Encoded, trigger: int) -> View | None:
        """A view of only the words that the scout picks, or None if it expects no row."""
        paths = path_features(encoded.passage, trigger)
        worth, needed, words = self._run("scout", words=encoded.words, trigger=trigger, paths=paths)
        shown = shown_words(worth, needed, encoded.triggers, trigger)
        return None if shown is None else self._view(words, trigger, paths, shown)

    def _view(self, words: Vector, trigger: int, paths: Integers, shown: Indices) -> View:
        states, kind, standing, marks, spans = self._run(
            "branch",
            words=words[shown],
            trigger=np.searchsorted(shown, trigger),
            paths=paths[shown],
        )

        def of_all_words(rows: Vector) -> Vector:
            whole = np.zeros((len(paths), rows.shape[1]), np.float32)
            whole[shown] = rows
            return whole

        spans = of_all_words(expit(spans) * unbroken_spans(shown))
        inside, retells = of_all_words(expit(marks)).T
        return View(trigger, of_all_words(states), kind, softmax(standing), inside, retells, spans)

    def traits(self, encoded: Encoded, states: Vector, spans: list[WordSpan]) -> Traits:
        roles, traits, pairs = self._run(
            "mentions",
            words=encoded.words,
            states=states,
            spans=np.array(spans, np.int64),
            overlap=shared_words(encoded.passage, spans),
        )
        return Traits(roles, *expit(traits).T, *expit(pairs).T)
