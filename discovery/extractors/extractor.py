"""A trained extractor: applying it, and its stored form."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Struct
from scipy.special import expit, logit

from discovery.entities.chain import Chain
from discovery.errors import DiscoveryError
from discovery.extractors.examples import Example
from discovery.extractors.glacier import Glacier
from discovery.extractors.piper import ByClass, Piper
from discovery.extractors.scorer import Clue, by_text
from discovery.extractors.scoring import Tally, tally
from discovery.extractors.stacked import Stacked
from discovery.extractors.text import Phrase, Text
from discovery.packing import pack_array, unpack_array
from discovery.records import Kind

# Raise this when a change to features or models would make stored ones give other results.
FORMAT = 1
Model = Stacked | Glacier | Piper | ByClass


class Filler(NamedTuple):
    """The likeliest phrase among those with one head. `phrase` has its sentence and offsets."""

    role: str
    probability: float
    phrase: Phrase
    text: Text

    @property
    def value(self) -> str:
        return self.phrase.value

    @property
    def sentence(self) -> str:
        return self.text.sentences[self.phrase.sentence].verbatim

    @property
    def chain(self) -> Chain:
        return self.text.chain(self.phrase)

    @property
    def entity(self) -> str:
        """The fullest name or first description of the same entity, as the article writes it."""
        best = self.chain.best
        if best is self.phrase.mention or best.aside:
            return best.aside or self.value
        return best.head.sentence.verbatim[best.start : best.end]


def log_odds(scores: np.ndarray) -> np.ndarray:
    odds: np.ndarray = logit(np.clip(scores, 1e-6, 1 - 1e-6))
    return odds


class Role(Struct, frozen=True):
    """A score of `threshold` makes a filler. `calibration` is a slope and a shift in log odds."""

    name: str
    threshold: float
    calibration: tuple[float, float] = (1, 0)
    cross_validated: Tally | None = None
    # What most of its answers are, and so the type of its column.
    kind: Kind = Kind.THING

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        slope, shift = self.calibration
        return np.where(scores > 0, expit(slope * log_odds(scores) + shift), 0)


class Extractor(Struct, frozen=True):
    method: str
    roles: list[Role]
    scorer: Model

    def apply(self, texts: Sequence[Text], least: float | None = None) -> list[list[Filler]]:
        """Each text's fillers, by role and likeliest first.

        `least` is a probability that stands in for the roles' own thresholds.
        """
        scores = self.scorer.scores(texts)
        found: list[list[Filler]] = [[] for _ in texts]
        for role, column in zip(self.roles, scores.T, strict=True):
            probabilities = role.probabilities(column)
            passes = column >= role.threshold if least is None else probabilities >= least
            kept = by_text(texts, np.where(passes, probabilities, 0))
            for text, fillers, own in zip(texts, found, kept, strict=True):
                by_head: dict[str, Filler] = {}
                for row in sorted(own.nonzero()[0], key=own.__getitem__, reverse=True):
                    filler = Filler(role.name, float(own[row]), text.phrases[row], text)
                    by_head.setdefault(filler.phrase.head, filler)
                fillers += by_head.values()
        return found

    def score(self, examples: Sequence[Example]) -> dict[str, list[Tally]]:
        """For each role, one tally an example."""
        pairs = list(zip(examples, self.apply([e.text for e in examples]), strict=True))
        return {
            role.name: [
                tally(example, role.name, {f.phrase.head for f in fillers if f.role == role.name})
                for example, fillers in pairs
            ]
            for role in self.roles
        }

    def clues(self, count: int) -> list[Clue]:
        return self.scorer.clues([role.name for role in self.roles], count)


def dumps(extractor: Extractor) -> bytes:
    """Compressed MessagePack of strings and numbers alone, so that loading runs no code."""
    return zlib.compress(msgspec.msgpack.encode((FORMAT, extractor), enc_hook=pack_array), 1)


def loads(stored: bytes) -> Extractor:
    try:
        version, body = msgspec.msgpack.decode(
            zlib.decompress(stored), type=tuple[int, msgspec.Raw]
        )
        if version != FORMAT:
            raise DiscoveryError(
                f"The model is in format {version}, and this Broadsheet reads {FORMAT}. "
                "Train it again."
            )
        return msgspec.msgpack.decode(body, type=Extractor, dec_hook=unpack_array)
    except (zlib.error, msgspec.DecodeError) as error:
        raise DiscoveryError(f"The model is damaged ({error}). Train it again.") from None
