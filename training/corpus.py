"""The labels beside their parsed passages, in words where the labels count characters."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha1
from pathlib import Path

import msgspec

from discovery.cleaning.lead import LeadSentence
from discovery.parsing.parse import ParsedSentence
from discovery.parsing.parser import SentenceParser
from discovery.reader.passage import Passage, WordSpan, passages
from discovery.records import Article
from training.labels import (
    Event,
    Label,
    Offsets,
    labelled_sentences,
    offset_of,
    read_labels,
)
from training.names import settled
from training.notation import invented

DATE_ROLE = "when"

_PARSED_AT_ONCE = 200
# The sentences of a label, each with its offset in the article.
_Parsed = list[tuple[int, ParsedSentence]]


@dataclass(frozen=True)
class Participant:
    role: str
    mentions: list[WordSpan]


@dataclass(frozen=True)
class Line:
    """One line of the guide's notation, and so one report."""

    kind: str
    status: str
    triggers: list[int]
    participants: list[Participant]


@dataclass(frozen=True)
class Example:
    label: Label
    passage: Passage
    lines: list[Line]

    @property
    def key(self) -> str:
        return f"{self.label.id} {self.label.part}"

    def opening(self, words: int) -> "Example":
        """The headline and the sentences that start within so many words, with what they tell."""
        sentences = self.passage.sentences
        headline = sum(sentence.is_headline for sentence in sentences)
        last = self.passage.sentence_of[min(words, len(self.passage) - 1)]
        passage = Passage(sentences[: max(last, headline) + 1])

        def cut(line: Line) -> Line:
            participants = (
                Participant(each.role, [span for span in each.mentions if span[1] < len(passage)])
                for each in line.participants
            )
            triggers = [word for word in line.triggers if word < len(passage)]
            return Line(line.kind, line.status, triggers, [p for p in participants if p.mentions])

        return Example(self.label, passage, [x for x in map(cut, self.lines) if x.triggers])


def load_examples(
    folder: Path, news: Mapping[str, Article], model: Path, work: Path, faults: Counter[str]
) -> list[Example]:
    """The labels in the folder. Their parses are kept in `work`."""
    labels = [label for path in sorted(folder.glob("*.jsonl.xz")) for label in read_labels(path)]
    if missing := sorted({label.id for label in labels} - news.keys()):
        raise SystemExit(f"The news lacks {len(missing)} labelled articles, as {missing[0]}.")
    articles = dict(news)
    for path in sorted(folder.glob("invented/*.txt")):
        for article, label in invented(path, faults):
            articles[label.id] = article
            labels.append(label)
    labels = settled(labels, folder / "names.toml")
    parses = _parses(labels, articles, model, work / "parses.msgpack")
    return [
        _example(label, parsed, faults)
        for label, parsed in zip(labels, parses, strict=True)
        if parsed
    ]


def _parses(
    labels: list[Label], articles: dict[str, Article], model: Path, cache: Path
) -> list[_Parsed]:
    def key(label: Label) -> bytes:
        article = articles[label.id]
        return sha1(msgspec.msgpack.encode([article.title, article.text, label.read])).digest()

    known: dict[bytes, _Parsed] = {}
    if cache.exists():
        known = msgspec.msgpack.decode(cache.read_bytes(), type=dict[bytes, _Parsed])
    if new := [label for label in labels if key(label) not in known]:
        parser = SentenceParser(model)
        for start in range(0, len(new), _PARSED_AT_ONCE):
            batch: list[tuple[Label, list[LeadSentence]]] = [
                (label, labelled_sentences(articles[label.id], label.read))
                for label in new[start : start + _PARSED_AT_ONCE]
            ]
            parsed = parser.parse(each for _, sentences in batch for each in sentences)
            for label, sentences in batch:
                article = articles[label.id]
                known[key(label)] = [(offset_of(article, each), parsed[each]) for each in sentences]
        partial = cache.with_suffix(".partial")
        partial.write_bytes(msgspec.msgpack.encode(known))
        partial.replace(cache)
    return [known[key(label)] for label in labels]


def _example(label: Label, parsed: _Parsed, faults: Counter[str]) -> Example:
    offsets = {id(sentence): offset for offset, sentence in parsed}
    passage = next(passages([sentence for _, sentence in parsed]))
    starts = [offsets[id(s)] + start for s in passage.sentences for start in s.starts]
    ends = [start + len(word) for start, word in zip(starts, passage.words, strict=True)]

    def in_words(spans: list[Offsets]) -> list[WordSpan]:
        found = ((bisect_right(ends, start), bisect_left(starts, end) - 1) for start, end in spans)
        return list(dict.fromkeys((first, last) for first, last in found if first <= last))

    def main_word(span: WordSpan) -> int:
        words = range(span[0], span[1] + 1)
        return next(word for word in words if passage.heads[word] not in set(words) - {word})

    def line(event: Event) -> Line:
        participants = [Participant(each.role, in_words(each.mentions)) for each in event.fillers]
        triggers = sorted(set(map(main_word, in_words(event.triggers))))
        return Line(event.kind, event.status, triggers, _without_overlaps(participants))

    lines = [each for each in map(line, label.events) if each.triggers]
    faults["events outside their passage"] += len(label.events) - len(lines)
    return Example(label, passage, _with_own_triggers(passage, lines))


def _without_overlaps(participants: list[Participant]) -> list[Participant]:
    """A surname is no mention within the full name, nor a town within "Tarnby Council"."""
    taken: set[int] = set()
    kept: set[tuple[int, WordSpan]] = set()
    spans = [(at, span) for at, each in enumerate(participants) for span in each.mentions]
    for at, span in sorted(spans, key=lambda pair: pair[1][0] - pair[1][1]):
        if taken.isdisjoint(words := range(span[0], span[1] + 1)):
            taken.update(words)
            kept.add((at, span))
    trimmed = (
        Participant(each.role, [span for span in each.mentions if (at, span) in kept])
        for at, each in enumerate(participants)
    )
    return [each for each in trimmed if each.mentions]


def _with_own_triggers(passage: Passage, lines: list[Line]) -> list[Line]:
    """A word quoted for two events belongs, in each sentence, to those that are told there."""

    def is_told_at(line: Line, trigger: int) -> bool:
        others = [other for other in lines if other is not line and trigger in other.triggers]
        shared = set.intersection(*(_mentions(other) for other in others)) if others else set()
        sentence = passage.sentence_of[trigger]
        return any(passage.sentence_of[first] == sentence for first, _ in _mentions(line) - shared)

    def own(line: Line) -> list[int]:
        return [
            trigger
            for trigger in line.triggers
            if is_told_at(line, trigger)
            or not any(is_told_at(other, trigger) for other in lines if trigger in other.triggers)
        ] or line.triggers

    return [Line(each.kind, each.status, own(each), each.participants) for each in lines]


def _mentions(line: Line) -> set[WordSpan]:
    return {span for participant in line.participants for span in participant.mentions}
