"""Where a name starts and ends in a sentence, and what kind of thing it names."""

from discovery.english.lexicon import NounClass, is_common_word, lexicon, noun_class, singular
from discovery.english.words import (
    COMPANY_SUFFIXES,
    FUNCTION_WORDS,
    HONORIFICS,
    MONTHS,
    WEEKDAYS,
    word_set,
)
from discovery.entities.personal_names import is_title, person_span
from discovery.entities.quotes import with_paired_quotes
from discovery.parsing.tree import Token
from discovery.records import Kind

LABEL_KINDS = {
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
CALENDAR = frozenset([*MONTHS, *WEEKDAYS, *(month[:3] + "." for month in MONTHS), "sept."])
_BEFORE_A_NAME = HONORIFICS | {"the", "a", "an", '"', "'"}
_STREETS = word_set("avenue ave boulevard blvd street st road rd")
_LONGEST_NAME = 8


def _is_hyphen(token: Token) -> bool:
    """Whether it joins two words, where a dash would part them."""
    around = token.sentence.text[max(0, token.start - 1) : token.end + 1]
    return token.word == "-" and len(around) == 3 and " " not in around


def _breaks_name(token: Token) -> bool:
    """The recogniser runs names together over punctuation, verbs, dates and scores."""
    if token.word in ("-", "–", "—"):
        return token.sentence.text[token.start - 1 : token.start] == " "
    if token.word[0].isdigit():
        return ":" in token.word or any(
            token.neighbour(step) == "-" and token.neighbour(2 * step).isdigit() for step in (1, -1)
        )
    if token.neighbour(-1) == "-" == token.neighbour(1):
        return False
    # A new sentence has begun, except in "Murder On The Dancefloor".
    if token.word == "The":
        return token.neighbour(-1) not in FUNCTION_WORDS
    return (
        token.word in (":", "on", "in", "to", "with", "at", "by", "from", "after")
        or (token.is_verb and token.word.islower())
        or token.lower in WEEKDAYS
    )


def _with_owner(head: Token, first: int, end: int) -> tuple[int, int]:
    """Complete "Department" to "Broward Sheriff's Department" or "Department of Labor"."""
    tokens = head.sentence.tokens
    if (
        end - first == 1
        and (owner := head.child("poss"))
        and owner.tag == "NNP"
        and owner.i == first - 2
    ):
        first = name_span(owner)[0]
    inner = head.object_of("of")
    if inner and inner.head.i == end < inner.i < end + 5:
        words = tokens[end + 1 : inner.i + 1]
        if all(word.word[0].isupper() or word.lower == "the" for word in words):
            end = inner.i + 1
    return first, end


def _belongs_before(word: Token, head: Token) -> bool:
    """Whether a word in front of a name is part of it."""
    sentence = head.sentence
    if not (word.tag.startswith("NNP") and word.word[0].isupper() and word.dep == "compound"):
        return False
    if word.lower in CALENDAR or is_title(word):
        return False
    own, label = sentence.label(word), sentence.label(head)
    if label not in LABEL_KINDS or (label != "GPE" and not own and not is_common_word(word.lower)):
        return True
    # In clean prose, capitals that run on are one name: "Acme Canada", "Leeds Blind Hockey".
    is_clean = not (sentence.is_run_on or sentence.is_headline) and bool(word.i or own)
    others = ("ORG",) if label == "GPE" else ("", "ORG", "GPE")
    return is_clean and own in others and label != "PERSON"


def _missed_start(head: Token, first: int) -> int:
    """The recogniser often misses the start of a name that it has not seen before."""
    tokens = head.sentence.tokens
    while first and head.i - first < _LONGEST_NAME:
        before = tokens[first - 2] if _is_hyphen(tokens[first - 1]) else tokens[first - 1]
        if not _belongs_before(before, head):
            break
        first = before.i
    return first


def _missed_end(head: Token, end: int) -> int:
    """The number in "Falcon 9" or "Highway 39"."""
    after = next((child for child in head.children_by("nummod") if child.i == end), None)
    is_part = after and after.word.isdigit() and after.neighbour(1) not in ("-", "–", "%")
    return end + bool(is_part and head.sentence.label(head) not in ("GPE", "LOC", "NORP"))


def _trimmed(head: Token, first: int, end: int) -> tuple[int, int]:
    """Without articles, honorifics, quotation marks, loose ends and the possessive ending."""
    tokens = head.sentence.tokens
    while first < head.i and tokens[first].lower.rstrip(".") in _BEFORE_A_NAME:
        first += 1
    while (last := tokens[end - 1]).i > head.i and (
        last.tag == "POS" or last.word in FUNCTION_WORDS or not last.word[0].isalnum()
    ):
        end -= 1
    opening, closing = with_paired_quotes(tokens[first], last)
    return opening.i, closing.i + 1


def name_span(head: Token) -> tuple[int, int]:
    """The first token and the end token of the name that a word belongs to."""
    sentence, label = head.sentence, head.sentence.label(head)
    first, end = sentence.names[head.i][:2] if label in LABEL_KINDS else (head.i, head.i + 1)
    first = _missed_start(head, first)
    for token in sentence.tokens[first:end]:
        if token is not head and _breaks_name(token):
            first, end = (token.i + 1, end) if token.i < head.i else (first, min(end, token.i))
    if label == "PERSON":
        return _trimmed(head, *person_span(head, first, end))
    if is_common_word(head.lower):
        first, end = _with_owner(head, first, end)
    return _trimmed(head, first, _missed_end(head, end))


def name_kind(head: Token, words: list[Token]) -> Kind:
    label = head.sentence.label(head)
    if words[-1].lower.rstrip(".") in COMPANY_SUFFIXES:
        return Kind.ORGANIZATION
    if len(words) > 1 and words[-1].lower.rstrip(".") in _STREETS:
        return Kind.PLACE
    if words[0].neighbour(-1).rstrip(".") in HONORIFICS and not is_common_word(head.lower):
        return Kind.PERSON
    if label == "GPE" and head.sentence.label(words[0]) == "ORG":
        return Kind.ORGANIZATION
    if label in LABEL_KINDS:
        return LABEL_KINDS[label]
    if head.word in lexicon().places:
        return Kind.PLACE
    if any(is_title(child) for child in head.children_by("compound") if child.i < words[0].i):
        return Kind.PERSON
    if is_common_word(head.lower):
        return CLASS_KINDS.get(noun_class(singular(head.lower)), Kind.THING)
    return Kind.ORGANIZATION


def is_name(head: Token) -> bool:
    label = head.sentence.label(head)
    if head.word.islower() or head.lower in CALENDAR or not head.word[0].isalnum():
        return False
    if head.word[0].islower() and head.word[0].isalpha():
        return True
    if label in LABEL_KINDS:
        first, end, _ = head.sentence.names[head.i]
        alone = end - first == 1 and head.i == 0 and not head.tag.startswith("NNP")
        return not (alone and is_common_word(head.lower))
    if not head.tag.startswith("NNP") or label in ("DATE", "TIME") or is_title(head):
        return False
    return not is_common_word(head.lower) or any(
        child.word[0].isupper() for child in head.children_by("compound")
    )
