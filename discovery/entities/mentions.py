"""The noun phrases of a sentence: names, common nouns, pronouns and quantities."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from discovery.english.lexicon import NounClass, lexicon, noun, singular
from discovery.english.numbers import VAGUE_NUMBERS
from discovery.english.words import FUNCTION_WORDS, GENERATIONS, HONORIFICS, word_set
from discovery.entities.name_spans import (
    CALENDAR,
    CLASS_KINDS,
    LABEL_KINDS,
    is_name,
    name_kind,
    name_span,
)
from discovery.entities.quantities import Quantity, find_quantities
from discovery.entities.quotes import with_paired_quotes
from discovery.parsing.tree import Sentence, Token, top_of
from discovery.records import Kind


class Form(Enum):
    NAME = auto()
    COMMON = auto()
    PRONOUN = auto()
    QUANTITY = auto()


@dataclass(eq=False)
class Mention:
    """`start` and `end` are character offsets in the sentence.

    `aside` is a name that stands in brackets, which the parser does not see.
    """

    head: Token
    start: int
    end: int
    form: Form
    kind: Kind
    quantity: Quantity | None = None
    aside: str = ""

    @cached_property
    def text(self) -> str:
        return self.aside or self.head.sentence.phrase(self.start, self.end)

    @property
    def is_plural(self) -> bool:
        if self.quantity and self.quantity.kind is Kind.COUNT:
            return self.quantity.number != 1
        return self.head.tag in ("NNS", "NNPS")


THIRD_PERSON = {
    **dict.fromkeys(["he", "him", "his", "himself"], "he"),
    **dict.fromkeys(["she", "her", "hers", "herself"], "she"),
    **dict.fromkeys(["it", "its", "itself"], "it"),
    **dict.fromkeys(["they", "them", "their", "themselves"], "they"),
}
_MODIFIERS = ("compound", "amod", "nummod", "nmod")
_EMPTY_MODIFIERS = word_set("other more own same such several many few multiple latest")
_PEOPLE_ADJECTIVES = word_set("other others more")
_LONGEST_PHRASE = 8


def _phrase_start(head: Token) -> Token:
    first = head
    pending = [child for child in head.children if child.dep in _MODIFIERS and child.i < head.i]
    for token in pending:
        if head.i - token.i < _LONGEST_PHRASE and token.lower not in _EMPTY_MODIFIERS:
            first = min(first, token, key=lambda t: t.i)
            pending += token.children_by(*_MODIFIERS, "npadvmod", "advmod", "quantmod")
    tokens = head.sentence.tokens
    while first.i and (before := tokens[first.i - 1]).end == first.start:
        if before.tag in ("``", "''", "-LRB-", ":", ",", "."):
            break
        first = before
    # "Not guilty pleas"
    is_negated = first.tag == "JJ" and first.neighbour(-1) == "not" and head.dep != "attr"
    return tokens[first.i - 1] if is_negated else first


def phrase_end(head: Token) -> Token:
    """The last word of "murder of a police officer"."""
    tokens = head.sentence.tokens
    if head.neighbour(1) == "-" and head.neighbour(2) and tokens[head.i + 2].start == head.end + 1:
        last = tokens[head.i + 2]
        return phrase_end(last) if last.neighbour(1) == "-" else last
    inner = head.object_of("of")
    # "With conspiracy to commit fraud"
    verb = head.child("acl") if head.dep == "pobj" and head.neighbour(1) == "to" else None
    if verb and verb.i == head.i + 2:
        inner = verb.child("dobj")
    if inner and head.i < inner.i <= head.i + 5 and inner.is_noun:
        return head.sentence.tokens[name_span(inner)[1] - 1] if is_name(inner) else inner
    return head


def _is_national(head: Token) -> bool:
    """ "The German" and "a 44-year-old Canadian" describe a person and name nothing."""
    is_one = head.tag not in ("NNS", "NNPS") and head.has_word(("a", "an", "the"), "det")
    return is_one and head.word in lexicon().demonyms and head.sentence.label(head) == "NORP"


class SentenceMentions:
    """Mentions are made on demand, once for each head."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._made: dict[Token, Mention | None] = {}
        self._quantities = {
            token: quantity
            for quantity in find_quantities(sentence.text)
            for token in sentence.between(quantity.start, quantity.end)
        }

    def at(self, token: Token) -> Mention | None:
        if token not in self._made:
            self._made[token] = self._make(token)
        return self._made[token]

    def amount(self, token: Token) -> Mention | None:
        """The quantity that a token is part of, whatever the phrase around it."""
        quantity = self._quantities.get(token)
        if quantity is None:
            return None
        if quantity.kind is Kind.COUNT and (
            self._sentence.label(token) in ("TIME", *LABEL_KINDS)
            or CALENDAR & {token.neighbour(-1), token.neighbour(1)}
        ):
            return None
        return Mention(token, quantity.start, quantity.end, Form.QUANTITY, quantity.kind, quantity)

    def _make(self, head: Token) -> Mention | None:
        if head.lower in THIRD_PERSON and head.word != "IT":
            kind = Kind.PERSON if THIRD_PERSON[head.lower] in ("he", "she") else Kind.THING
            return Mention(head, head.start, head.end, Form.PRONOUN, kind)
        if head.lower == "one" and head.object_of("of"):
            return None
        if amount := self.amount(head):
            if amount.kind is Kind.AGE and head.lower == "old" and head.dep != "amod":
                return Mention(head, amount.start, amount.end, Form.COMMON, Kind.PERSON)
            return amount
        if _is_national(head):
            return Mention(head, _phrase_start(head).start, head.end, Form.COMMON, Kind.PERSON)
        if is_name(head):
            return self._name(head)
        if head.lower in VAGUE_NUMBERS:
            return Mention(head, head.start, head.end, Form.COMMON, Kind.PERSON)
        is_time = head.lower in CALENDAR or self._sentence.label(head) == "TIME"
        if (
            head.is_noun
            and not is_time
            and head.word[0].isalpha()
            and head.lower not in FUNCTION_WORDS
        ):
            return self._common(head)
        return None

    def _name(self, head: Token) -> Mention | None:
        label = self._sentence.label
        # A word that the recogniser left out is no name of its own within a longer one.
        is_loose = head.dep == "compound" and not label(head) and is_name(head.head)
        if is_loose and name_span(head.head)[0] <= head.i < head.head.i:
            return None
        first, end = name_span(head)
        words = self._sentence.tokens[first:end]
        # All words of a name share the mention of the word that ties it into the sentence.
        top = top_of(words)
        if top is not head and is_name(top) and label(top) == label(head):
            return self.at(top) if top.i > head.i or head.head in words else None
        if len(words) == 1 and head.lower.rstrip(".") in GENERATIONS:
            return None
        return Mention(head, words[0].start, words[-1].end, Form.NAME, name_kind(head, words))

    def _common(self, head: Token) -> Mention | None:
        lemma = head.lemma if noun(head.lemma) else singular(head.lower)
        entry = noun(lemma)
        if entry and entry.noun_class is NounClass.TIME and not entry.event_share >= 0.3:
            return None
        kind = CLASS_KINDS.get(entry.noun_class if entry else None, Kind.ACT)
        if head.lower in _PEOPLE_ADJECTIVES or head.lower.rstrip(".") in HONORIFICS:
            kind = Kind.PERSON
        first = _phrase_start(head)
        words = self._sentence.tokens[max(0, first.i - 1) : head.i]
        numbers = [w for w in words if w.head is head or (head.tag == "NNS" and w.i <= first.i + 3)]
        counts = (
            self.amount(w)
            for w in numbers
            if w.tag == "CD" or w.dep == "nummod"
            if w.neighbour(1) != "-"
        )
        count = next((c.quantity for c in counts if c and c.kind is Kind.COUNT), None)
        whole = (
            kind in (Kind.ACT, Kind.THING)
            or head.neighbour(1) == "-"
            or head.lower in _PEOPLE_ADJECTIVES
        )
        first, last = with_paired_quotes(first, phrase_end(head) if whole else head)
        start = min(first.start, count.start if count else head.start)
        return Mention(head, start, last.end, Form.COMMON, kind, count)
