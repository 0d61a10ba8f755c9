"""Where a name starts and ends in a sentence, and what kind of thing it names."""

from discovery.english.lexicon import NounClass, is_common_word, lexicon, noun_class, singular
from discovery.english.words import COMPANY_SUFFIXES, HONORIFICS, MONTHS, WEEKDAYS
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
_EVERYDAY_USES = 60


def _is_title(token: Token) -> bool:
    entry = lexicon().nouns.get(token.lemma)
    return token.lower.rstrip(".") in HONORIFICS or (
        entry is not None and entry.noun_class is NounClass.PERSON and entry.people_share > 0.7
    )


def _breaks_name(token: Token) -> bool:
    """The recogniser runs names together over punctuation, dates and scores."""
    spaced_dash = (
        token.word in ("-", "–", "—") and token.sentence.text[token.start - 1 : token.start] == " "
    )
    score = (
        token.word.isdigit()
        and "-" in (token.neighbour(1), token.neighbour(-1))
        and (token.neighbour(2).isdigit() or token.neighbour(-2).isdigit())
    )
    return (
        spaced_dash
        or score
        or token.word in (":", "on", "in", "to", "with", "at", "by")
        or (token.tag == "VBZ" and token.word.islower())
        or token.lower in WEEKDAYS
    )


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
    if (
        end - first == 1
        and (owner := head.child("poss"))
        and owner.tag == "NNP"
        and owner.i == first - 2
    ):
        first = name_span(owner)[0]
    inner = head.object_of("of")
    if inner and inner.head.i == end and inner.i < end + 5 and inner.word[0].isupper():
        if all(t.word[0].isupper() or t.lower == "the" for t in tokens[end + 1 : inner.i]):
            end = inner.i + 1
    return first, end


def _missed_start(head: Token, first: int) -> int:
    """The recogniser often misses the start of a name that it has not seen before."""
    sentence, tokens = head.sentence, head.sentence.tokens
    recognised = sentence.label(head) in LABEL_KINDS
    while first and sentence.label(head) != "GPE":
        before = tokens[first - 1]
        if before.word == "-" and first > 1 and before.start == tokens[first - 2].end:
            before = tokens[first - 2]
        is_part = (
            before.tag.startswith("NNP") and before.word[0].isupper() and before.dep == "compound"
        )
        is_other = recognised and (sentence.label(before) or is_common_word(before.lower))
        if not is_part or is_other or before.lower in CALENDAR or _is_title(before):
            break
        first = before.i
    return first


def _trimmed(head: Token, first: int, end: int) -> tuple[int, int]:
    """Without articles, honorifics, quotation marks and the possessive ending."""
    tokens = head.sentence.tokens
    while first < head.i and tokens[first].lower.rstrip(".") in _BEFORE_A_NAME:
        first += 1
    while end - 1 > head.i and (
        tokens[end - 1].tag == "POS" or not tokens[end - 1].word[0].isalnum()
    ):
        end -= 1
    return first, end


def name_span(head: Token) -> tuple[int, int]:
    """The first token and the end token of the name that a word belongs to."""
    sentence, label = head.sentence, head.sentence.label(head)
    first, end = sentence.names[head.i][:2] if label in LABEL_KINDS else (head.i, head.i + 1)
    first = _missed_start(head, first)
    for token in sentence.tokens[first:end]:
        if token is not head and _breaks_name(token):
            first, end = (token.i + 1, end) if token.i < head.i else (first, min(end, token.i))
    if label == "PERSON":
        # What stands before a first name and surname is a title or a place, if it is a known word.
        while (
            end - first > 2
            and first < head.i
            and _is_known_word(sentence.tokens[first], end - first)
        ):
            first += 1
    elif is_common_word(head.lower):
        first, end = _with_owner(head, first, end)
    return _trimmed(head, first, end)


def name_kind(head: Token, words: list[Token]) -> Kind:
    label = head.sentence.label(head)
    if words[-1].lower.rstrip(".") in COMPANY_SUFFIXES:
        return Kind.ORGANIZATION
    if label in LABEL_KINDS:
        return LABEL_KINDS[label]
    if head.word in lexicon().places:
        return Kind.PLACE
    if any(_is_title(child) for child in head.children_by("compound") if child.i < words[0].i):
        return Kind.PERSON
    if is_common_word(head.lower):
        return CLASS_KINDS.get(noun_class(singular(head.lower)), Kind.THING)
    return Kind.ORGANIZATION


def is_name(head: Token) -> bool:
    label = head.sentence.label(head)
    if head.word.islower() or head.lower in CALENDAR:
        return False
    if head.word[0].islower() and head.word[0].isalpha():
        return True
    if label in LABEL_KINDS:
        first, end, _ = head.sentence.names[head.i]
        alone = end - first == 1 and head.i == 0 and not head.tag.startswith("NNP")
        return not (alone and is_common_word(head.lower))
    if not head.tag.startswith("NNP") or label in ("DATE", "TIME") or _is_title(head):
        return False
    return not is_common_word(head.lower) or any(
        child.word[0].isupper() for child in head.children_by("compound")
    )
