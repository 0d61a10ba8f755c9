"""Labelled passages. Offsets count characters of an article's title, a line break and its text."""

import lzma
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from discovery.cleaning.lead import LeadSentence, lead
from discovery.records import Article

FOLDER = Path(__file__).parent / "labels"
# No label lies deeper in an article than this.
_DEEPEST_WORD = 450
_HELD_OUT_ONE_IN = 14

Offsets = tuple[int, int]


class Filler(Struct, frozen=True, array_like=True):
    """One entity in a role. The first mention is the fullest."""

    role: str
    mentions: list[Offsets]


class Event(Struct, frozen=True, array_like=True):
    kind: str
    status: str
    triggers: list[Offsets]
    fillers: list[Filler]


class Label(Struct, frozen=True):
    """`read` are the sentences that the labelling model saw. Round `first` had a looser guide."""

    id: str
    part: Literal["first", "lead", "later", "invented"]
    read: list[Offsets]
    events: list[Event]

    @property
    def is_held_out(self) -> bool:
        """Whether it serves to choose models and to calibrate them, and never to train."""
        return self.part != "first" and zlib.crc32(self.id.encode()) % _HELD_OUT_ONE_IN == 0


def offset_of(article: Article, sentence: LeadSentence) -> int:
    if sentence.is_headline:
        return article.title.index(sentence.verbatim)
    return len(article.title) + 1 + article.text.index(sentence.verbatim)


def labelled_sentences(article: Article, read: list[Offsets]) -> list[LeadSentence]:
    """The cleaned sentences that were labelled. Cleaning may since have moved their edges."""

    def was_read(sentence: LeadSentence) -> bool:
        middle = offset_of(article, sentence) + len(sentence.verbatim) // 2
        return any(start <= middle < end for start, end in read)

    return list(filter(was_read, lead(article, _DEEPEST_WORD)))


def read_labels(path: Path) -> list[Label]:
    return msgspec.json.Decoder(Label).decode_lines(lzma.decompress(path.read_bytes()))


def write_labels(path: Path, labels: Iterable[Label]) -> None:
    path.write_bytes(lzma.compress(msgspec.json.Encoder().encode_lines(labels)))
