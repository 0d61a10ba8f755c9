"""The features of sentences and mentions, taken from readings so that no parse is loaded."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from discovery.entities.linking import EventEntity
from discovery.features.reading import Argument, Reading
from discovery.mappings.tuples import Event

_WORD = re.compile("[a-z]+")
_TOKEN = re.compile(r"\w+|[^\w\s]")
_NEARBY = 30
# In a story of more articles, the first ones have said what there is to say.
_ARTICLES_SEARCHED = 6
_UNLINKED = "mention"


class Mention(NamedTuple):
    """`paths` are the predicates and relations that it stands in."""

    article_id: int
    reading: Reading
    argument: Argument
    entity: EventEntity
    paths: list[str]

    @property
    def place(self) -> tuple[int, int, int]:
        return self.article_id, self.argument.sentence, self.argument.start


def sentence_features(reading: Reading, sentence: int) -> list[str]:
    words = dict.fromkeys(_WORD.findall(reading.sentences[sentence].lower()))
    return [*words, *(f"topic {word}" for word in reading.topic_words)]


def phrase_features(reading: Reading, argument: Argument, entity: EventEntity) -> list[str]:
    """What a phrase is, and the words on either side."""
    text, start, end = reading.sentences[argument.sentence], argument.start, argument.end
    before = _TOKEN.findall(text[max(0, start - _NEARBY) : start].lower())[-1:]
    after = _TOKEN.findall(text[end : end + _NEARBY].lower())[:1]
    words = entity.value.lower().split()
    return [
        f"kind {entity.kind} {entity.is_named}",
        f"length {min(len(words), 4)} {entity.is_named}",
        f"after {''.join(before)}",
        f"before {''.join(after)}",
        *(f"noun {noun}" for noun in sorted(entity.nouns)),
        *(f"word {word}" for word in words),
    ]


def context_features(mention: Mention) -> list[str]:
    """How a phrase is used, and how much its article makes of it. Not which name it is."""
    reading, argument = mention.reading, mention.argument
    participant = reading.participants[argument.participant]
    of_phrase = phrase_features(reading, argument, mention.entity)
    return [
        *(feature for feature in of_phrase if not feature.startswith("word ")),
        *mention.paths,
        f"first in {min(participant.first_sentence, 3)}",
        f"mentions {min(participant.mentions, 3)}",
    ]


def _names(reading: Reading) -> Iterator[Argument]:
    """A name need be no predicate's argument: "Akron police", "of Akron"."""
    for number, participant in enumerate(reading.participants):
        for index, sentence in enumerate(reading.sentences if participant.is_named else ()):
            if alias := next((alias for alias in participant.aliases if alias in sentence), None):
                start = sentence.index(alias)
                yield Argument(_UNLINKED, number, index, start, start + len(alias))


def mentions(event: Event) -> list[Mention]:
    """Those of names and amounts."""
    found: dict[tuple[int, int, int], Mention] = {}
    for article_id, reading in list(event.readings.items())[:_ARTICLES_SEARCHED]:
        linked = [
            (argument, [argument.relation, f"{frame.predicate} {argument.relation}"])
            for frame in reading.frames
            for argument in frame.arguments
        ]
        for argument, paths in (*linked, *((name, []) for name in _names(reading))):
            entity = event.entities[article_id][argument.participant]
            if entity.is_named or entity.first.number is not None:
                mention = Mention(article_id, reading, argument, entity, [])
                found.setdefault(mention.place, mention).paths.extend(paths)
    return list(found.values())
