"""The noun phrases of a sentence: names, common nouns, pronouns and quantities."""

from dataclasses import dataclass
from enum import Enum, auto

from discovery.english.lexicon import NounClass, is_common_word, lexicon, noun, noun_class, singular
from discovery.english.numbers import VAGUE_NUMBERS
from discovery.english.words import COMPANY_SUFFIXES, FUNCTION_WORDS, HONORIFICS, MONTHS, WEEKDAYS, word_set
from discovery.entities.quantities import Quantity, find_quantities
from discovery.parsing.tree import Sentence, Token
from discovery.records import Kind


class Form(Enum):
    NAME = auto()
    COMMON = auto()
    PRONOUN = auto()
    QUANTITY = auto()


@dataclass(slots=True, eq=False)
class Mention:
    """`start` and `end` are character offsets in the sentence."""

    head: Token
    start: int
    end: int
    form: Form
    kind: Kind
    quantity: Quantity | None = None

    @property
    def text(self) -> str:
        return self.head.sentence.phrase(self.start, self.end)

    @property
    def is_plural(self) -> bool:
        if self.quantity and self.quantity.kind is Kind.COUNT:
            return self.quantity.number != 1
        return self.head.tag in ("NNS", "NNPS")


_LABEL_KINDS = {
    "PERSON": Kind.PERSON,
    "ORG": Kind.ORGANIZATION,
    "NORP": Kind.ORGANIZATION,
    **dict.fromkeys(["GPE", "LOC", "FAC"], Kind.PLACE),
    **dict.fromkeys(["PRODUCT", "EVENT", "WORK_OF_ART", "LAW"], Kind.THING),
}
CLASS_KINDS = {
    NounClass.PERSON: Kind.PERSON,
    NounClass.GROUP: Kind.ORGANIZATION,
    NounClass.PLACE: Kind.PLACE,
    NounClass.THING: Kind.THING,
    None: Kind.THING,
}
THIRD_PERSON = {
    **dict.fromkeys(["he", "him", "his", "himself"], "he"),
    **dict.fromkeys(["she", "her", "hers", "herself"], "she"),
    **dict.fromkeys(["it", "its", "itself"], "it"),
    **dict.fromkeys(["they", "them", "their", "themselves"], "they"),
}
_CALENDAR = frozenset([*MONTHS, *WEEKDAYS, *(month[:3] + "." for month in MONTHS), "sept."])
_MODIFIERS = ("compound", "amod", "nummod", "nmod")
_EMPTY_MODIFIERS = word_set("other more own same such several many few multiple latest")
_PEOPLE_ADJECTIVES = word_set("other others more")
_LONGEST_PHRASE = 8
_EVERYDAY_USES = 60


def _is_title(token: Token) -> bool:
    entry = lexicon().nouns.get(token.lemma)
    return token.lower.rstrip(".") in HONORIFICS or (
        entry is not None and entry.noun_class is NounClass.PERSON and entry.people_share > 0.7
    )


def _breaks_name(token: Token) -> bool:
    """The recogniser runs names together over punctuation, dates and scores."""
    spaced_dash = token.word in ("-", "–", "—") and token.sentence.text[token.start - 1 : token.start] == " "
    score = token.word.isdigit() and "-" in (token.neighbour(1), token.neighbour(-1)) and (
        token.neighbour(2).isdigit() or token.neighbour(-2).isdigit()
    )
    return spaced_dash or score or token.word in (":", "on", "in", "to", "with", "at", "by") or (token.tag == "VBZ" and token.word.islower()) or token.lower in WEEKDAYS


def _is_known_word(token: Token, words: int) -> bool:
    everyday = lexicon().verbs.get(token.lower) or lexicon().nouns.get(token.lower)
    if len(token.neighbour(1).rstrip(".")) == 1:
        return False
    if words > 3:
        return everyday is not None or token.word in lexicon().places
    return _is_title(token) or (everyday is not None and everyday.uses > _EVERYDAY_USES)


def _with_owner(head: Token, first: int, end: int) -> tuple[int, int]:
    """Complete "Department" to "Broward Sheriff's Department" or "Department of Labor"."""
    tokens = head.sentence.tokens
    if end - first == 1 and (owner := head.child("poss")) and owner.tag == "NNP" and owner.i == first - 2:
        first = _name_span(owner)[0]
    inner = head.object_of("of")
    if inner and inner.head.i == end and inner.i < end + 5 and inner.word[0].isupper():
        if all(t.word[0].isupper() or t.lower == "the" for t in tokens[end + 1 : inner.i]):
            end = inner.i + 1
    return first, end


def _name_span(head: Token) -> tuple[int, int]:
    sentence, tokens = head.sentence, head.sentence.tokens
    recognised = sentence.label(head) in _LABEL_KINDS
    first, end = sentence.names[head.i][:2] if recognised else (head.i, head.i + 1)
    # The recogniser often misses the start of a name that it has not seen before.
    while first and not (recognised and sentence.label(head) == "GPE"):
        before = tokens[first - 1]
        if before.word == "-" and first > 1 and before.start == tokens[first - 2].end:
            before = tokens[first - 2]
        if not (before.tag.startswith("NNP") and before.word[0].isupper()):
            break
        if before.dep != "compound" or before.lower in _CALENDAR or _is_title(before):
            break
        if recognised and (sentence.label(before) or is_common_word(before.lower)):
            break
        first = before.i
    for token in tokens[first:end]:
        if token is not head and _breaks_name(token):
            first, end = (token.i + 1, end) if token.i < head.i else (first, min(end, token.i))
    if sentence.label(head) == "PERSON":
        # What stands before a first name and surname is a title or a place, if it is a known word.
        while end - first > 2 and first < head.i and _is_known_word(tokens[first], end - first):
            first += 1
    elif is_common_word(head.lower):
        first, end = _with_owner(head, first, end)
    while first < head.i and (
        tokens[first].lower in ("the", "a", "an", '"', "'")
        or tokens[first].lower.rstrip(".") in HONORIFICS
    ):
        first += 1
    while end - 1 > head.i and (tokens[end - 1].tag == "POS" or not tokens[end - 1].word[0].isalnum()):
        end -= 1
    return first, end


def _name_kind(head: Token, words: list[Token]) -> Kind:
    label = head.sentence.label(head)
    if words[-1].lower.rstrip(".") in COMPANY_SUFFIXES:
        return Kind.ORGANIZATION
    if label in _LABEL_KINDS:
        return _LABEL_KINDS[label]
    if head.word in lexicon().places:
        return Kind.PLACE
    if any(_is_title(child) for child in head.children_by("compound") if child.i < words[0].i):
        return Kind.PERSON
    if is_common_word(head.lower):
        return CLASS_KINDS.get(noun_class(singular(head.lower)), Kind.THING)
    return Kind.ORGANIZATION


def _is_name(head: Token) -> bool:
    label = head.sentence.label(head)
    if head.word.islower() or head.lower in _CALENDAR:
        return False
    if head.word[0].islower() and head.word[0].isalpha():
        return True
    if label in _LABEL_KINDS:
        first, end, _ = head.sentence.names[head.i]
        alone = end - first == 1 and head.i == 0 and not head.tag.startswith("NNP")
        return not (alone and is_common_word(head.lower))
    if not head.tag.startswith("NNP") or label in ("DATE", "TIME") or _is_title(head):
        return False
    return not is_common_word(head.lower) or any(
        child.word[0].isupper() for child in head.children_by("compound")
    )


def _phrase_start(head: Token) -> Token:
    first = head
    pending = [child for child in head.children if child.dep in _MODIFIERS and child.i < head.i]
    for token in pending:
        if head.i - token.i < _LONGEST_PHRASE and token.lower not in _EMPTY_MODIFIERS:
            first = min(first, token, key=lambda t: t.i)
            pending += token.children_by(*_MODIFIERS, "npadvmod", "advmod", "quantmod")
    tokens = head.sentence.tokens
    while first.i and tokens[first.i - 1].end == first.start and tokens[first.i - 1].tag not in (
        "``", "''", "-LRB-", ":",
    ):  # fmt: skip
        first = tokens[first.i - 1]
    return first


def phrase_end(head: Token) -> Token:
    """The last word of "murder of a police officer"."""
    tokens = head.sentence.tokens
    if head.neighbour(1) == "-" and head.neighbour(2) and tokens[head.i + 2].start == head.end + 1:
        last = tokens[head.i + 2]
        return phrase_end(last) if last.neighbour(1) == "-" else last
    inner = head.object_of("of")
    if inner and head.i < inner.i <= head.i + 5 and inner.is_noun:
        return head.sentence.tokens[_name_span(inner)[1] - 1] if _is_name(inner) else inner
    return head


class SentenceMentions:
    """Mentions are made on demand, once for each head."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._made: dict[Token, Mention | None] = {}
        self._quantities = {
            token: quantity
            for quantity in find_quantities(sentence.text)
            for token in sentence.tokens
            if token.end > quantity.start and token.start < quantity.end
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
            self._sentence.label(token) in ("TIME", *_LABEL_KINDS)
            or _CALENDAR & {token.neighbour(-1), token.neighbour(1)}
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
        if _is_name(head):
            return self._name(head)
        if head.lower in VAGUE_NUMBERS:
            return Mention(head, head.start, head.end, Form.COMMON, Kind.PERSON)
        is_time = head.lower in _CALENDAR or self._sentence.label(head) == "TIME"
        if head.is_noun and not is_time and head.word[0].isalpha() and head.lower not in FUNCTION_WORDS:
            return self._common(head)
        return None

    def _name(self, head: Token) -> Mention | None:
        first, end = _name_span(head)
        words = self._sentence.tokens[first:end]
        # All words of a name share the mention of the word that ties it into the sentence.
        top = next(word for word in reversed(words) if word.head not in words or word.head is word)
        if top is not head and _is_name(top) and self._sentence.label(top) == self._sentence.label(head):
            return self.at(top) if top.i > head.i or head.head in words else None
        return Mention(head, words[0].start, words[-1].end, Form.NAME, _name_kind(head, words))

    def _common(self, head: Token) -> Mention | None:
        lemma = head.lemma if noun(head.lemma) else singular(head.lower)
        entry = noun(lemma)
        if entry and entry.noun_class is NounClass.TIME and not entry.event_share >= 0.3:
            return None
        kind = CLASS_KINDS.get(entry.noun_class if entry else None, Kind.ACT)
        if head.lower in _PEOPLE_ADJECTIVES:
            kind = Kind.PERSON
        first = _phrase_start(head)
        words = self._sentence.tokens[max(0, first.i - 1) : head.i]
        numbers = [w for w in words if w.head is head or (head.tag == "NNS" and w.i <= first.i + 3)]
        counts = (self.amount(w) for w in numbers if w.tag == "CD" or w.dep == "nummod" if w.neighbour(1) != "-")
        count = next((c.quantity for c in counts if c and c.kind is Kind.COUNT), None)
        start = min(first.start, count.start if count else head.start)
        whole = kind in (Kind.ACT, Kind.THING) or head.neighbour(1) == "-" or head.lower in _PEOPLE_ADJECTIVES
        end = (phrase_end(head) if whole else head).end
        return Mention(head, start, end, Form.COMMON, kind, count)
