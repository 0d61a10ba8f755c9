"""A folder of weights: the shipped one, or one that `python -m training` wrote."""

from collections.abc import Mapping
from hashlib import blake2b
from math import log
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Struct
from scipy.special import expit

from discovery.errors import DiscoveryError
from discovery.reader.inputs import VERSION
from discovery.vectors import Vector, softmax, unit

SHIPPED = Path(__file__).parent / "shipped"
MANIFEST = "reader.json"
TOKENIZER = "tokenizer.json"
NAMES = "names.npz"
OPINIONS = "opinions.npz"
GRAPHS = ("encoder", "branch", "mentions")
# The shortcuts. A reader that lacks them reads every lead whole.
SKIMMER = "skimmer.npz"
SCOUT = "scout.onnx"

_NEAR = 0.7
_SHARPNESS = 30
_OWN_COSINE = 0.65
_WEIGHT_OF_HINTS = 2.7
# The sharpened odds are so many times those of being right.
_DOUBT = 4
_FILES = (MANIFEST, TOKENIZER, NAMES, OPINIONS, *(f"{graph}.onnx" for graph in GRAPHS))
_REMEDY = "Name a folder that `python -m training` wrote, or remove the setting `reader`."


def log_odds(probability: float) -> float:
    """A probability as evidence for a judge. It is bounded, so that no certainty outweighs all."""
    bounded = min(max(float(probability), 0.005), 0.995)
    return log(bounded / (1 - bounded))


class Judge(Struct, frozen=True):
    """A logistic regression, fitted to the network's mistakes on passages that it never saw."""

    bias: float = 0
    weights: dict[str, float] = {}

    def __call__(self, evidence: Mapping[str, float]) -> float:
        odds = sum(self.weights.get(name, 0) * value for name, value in evidence.items())
        return float(expit(self.bias + odds))


class Manifest(Struct, frozen=True, kw_only=True):
    # The version of the features that the network was trained on.
    inputs: int
    base: str
    # From this probability on, reports and arguments are shown by default.
    threshold: float = 0.5
    argument_judge: Judge = Judge()
    report_judge: Judge = Judge()


class Sharpened(NamedTuple):
    """`support` runs from 0 to 1, and is low where other names are likely too."""

    vector: Vector
    support: float


class KnownNames:
    """The labels' names of kinds or of roles. They describe a vector, and sharpen it."""

    def __init__(self, folder: Path, sort: str) -> None:
        with np.load(folder / NAMES) as stored:
            self.names: list[str] = stored[sort].tolist()
            self.vectors: Vector = stored[f"{sort}_vectors"].astype(np.float32)
            self._triggers: list[str] = stored["triggers"].tolist()

    def sharpened(self, vector: Vector, hints: Vector) -> Sharpened:
        """The vector drawn towards the names that it resembles, and that the cues hint at.

        The network only ranks names, so it leaves an arrest close to a charge. The vector has a
        vote of its own, and stays where it is if no name is near: a new kind keeps its place.
        """
        cosines = self.vectors @ vector
        own = softmax(_SHARPNESS * np.append(cosines, np.float32(_OWN_COSINE)))[-1]
        odds = _SHARPNESS * cosines + _WEIGHT_OF_HINTS * hints
        mean, broad = (
            (1 - own) * softmax(odds / doubt) @ self.vectors + own * vector for doubt in (1, _DOUBT)
        )
        mean = unit(mean)
        return Sharpened(mean, float(mean @ broad))

    def near(self, vector: Vector) -> list[str]:
        """The nearest first. An earthquake that no label showed is near no "tornado"."""
        if len(vector) != self.vectors.shape[1]:
            return []
        cosines = self.vectors @ vector
        found = np.flatnonzero(cosines >= _NEAR)
        return [self.names[at] for at in found[np.argsort(-cosines[found])]]

    def name_of(self, vector: Vector) -> str | None:
        return next(iter(self.near(vector)), None)

    def triggers(self, name: str) -> list[str]:
        """The words in which the labelled passages mostly tell of this kind."""
        return self._triggers[self.names.index(name)].split()


def fingerprint(folder: Path) -> str:
    """Tells one reader from another. Its judges are fitted to its network, and so show both."""
    return blake2b(msgspec.json.encode(read_manifest(folder)), digest_size=8).hexdigest()


def shortcuts(folder: Path) -> list[str]:
    """A fingerprint of each of those that the reader has."""
    files = (folder / name for name in (SKIMMER, SCOUT))
    return [
        blake2b(file.read_bytes(), digest_size=8).hexdigest() for file in files if file.exists()
    ]


def write_manifest(folder: Path, manifest: Manifest) -> None:
    (folder / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")


def read_manifest(folder: Path) -> Manifest:
    """Refuses a folder that this release cannot read with."""
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise DiscoveryError(f"The reader in {folder} lacks {', '.join(missing)}. {_REMEDY}")
    try:
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    except msgspec.DecodeError as error:
        raise DiscoveryError(f"{folder / MANIFEST}: {error}. {_REMEDY}") from error
    if manifest.inputs != VERSION:
        raise DiscoveryError(
            f"The reader in {folder} takes inputs of version {manifest.inputs}, and this release "
            f"gives version {VERSION}. Train it again, or remove the setting `reader`."
        )
    return manifest
