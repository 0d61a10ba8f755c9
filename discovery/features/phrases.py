"""What hangs on a word besides its subject and object: prepositional phrases and amounts."""

from collections.abc import Iterator

from discovery.english.words import word_set
from discovery.entities.attributes import as_age
from discovery.entities.document import SHELLS, Document
from discovery.entities.mentions import Mention
from discovery.features.arguments import LOCATIVES
from discovery.features.clause import Filler
from discovery.features.reading import EXTENT, MODIFIER
from discovery.features.referents import mentions_of
from discovery.parsing.tree import Token
from discovery.records import Kind

# These lead to another event or a circumstance, not to a participant.
_CIRCUMSTANCES = word_set(
    "after before during following amid amidst despite since until according like unlike than "
    "without including due because ahead per via through under within upon while prior instead "
    "regarding beyond behind among except given based compared throughout up out down along"
)
_ELSEWHERE = word_set("after before since despite amid amidst following from to including like")
_PURPOSES = word_set("effort bid attempt")
_LIFT_DEPTH = 2


def _is_purpose(noun: Token) -> bool:
    """As in "in order to" and "in a bid to"."""
    is_one = noun.lower in _PURPOSES and noun.has_word(("a", "an"), "det")
    return noun.head.lower == "in" and (is_one or noun.lower == "order")


def prepositional(document: Document, head: Token, depth: int = 0) -> Iterator[Filler]:
    """The phrases on a word, then those that the parser hung on its phrases."""
    nouns: list[Token] = []
    for preposition in head.children_by("prep", "dative"):
        inner = preposition.child("prep") if preposition.lower in ("out", "up") else None
        noun = (inner or preposition).child("pobj", "pcomp")
        relation = "from" if inner and inner.lower == "of" else preposition.lower
        if noun is None or relation in _CIRCUMSTANCES or _is_purpose(noun):
            continue
        if relation == "of" and depth and not (noun.tag == "VBG" and head.dep == "dobj"):
            continue
        for mention in mentions_of(document, noun):
            is_shell = mention.head.lemma in SHELLS and mention.kind is Kind.ACT
            if is_shell and mention.text == mention.head.word:
                continue  # "On charges" says nothing.
            age = as_age(mention) if relation in ("at", "aged") and not depth else None
            if not depth or _belongs_higher(relation, mention, head, document):
                yield relation, age or mention
        nouns += dict.fromkeys([noun, document.referent(noun)])
    if depth < _LIFT_DEPTH:
        for noun in nouns:
            if not noun.is_verb:
                yield from prepositional(document, noun, depth + 1)


def _belongs_higher(relation: str, filler: Mention, host: Token, document: Document) -> bool:
    if filler.kind is Kind.PLACE:
        return relation in LOCATIVES
    if filler.kind is Kind.AGE and relation == "at":
        return True
    if filler.kind in (Kind.MONEY, Kind.DURATION, Kind.SCORE):
        return True
    hosted_by = document.mention(host)
    if hosted_by and hosted_by.kind is Kind.ACT and host.dep != "dobj":
        return False
    return (
        relation in ("as", "over")
        or (relation == "for" and filler.kind is Kind.ACT)
        or (host.dep == "dobj" and relation in ("to", "from", "against", "with", "of"))
    )


def amounts_on(document: Document, head: Token) -> Iterator[Filler]:
    """Amounts that modify a word directly: "a $5m deal", "won 3-0", "a quake measuring 4.2"."""
    seen = set()
    for child in head.children:
        words = [child]
        if child.dep in ("amod", "acl", "compound", "nmod", "advcl") and not head.is_verb:
            words += child.children_by("npadvmod", "dobj", "nummod", "pobj")
        elif child.dep in ("nsubj", "nsubjpass", "dobj", "prep", "conj", "ccomp"):
            continue
        for amount in filter(None, map(document.amount, words)):
            if amount.kind not in (Kind.COUNT, Kind.AGE) and amount.start not in seen:
                seen.add(amount.start)
                if not (amount.kind is Kind.DURATION and _dates_something(amount)):
                    yield EXTENT if head.is_verb else MODIFIER, amount


def below(document: Document, verb: Token) -> Iterator[Filler]:
    """Prices, scores and places anywhere in a verb's own clause, however the parser hung them."""
    pending = list(verb.children)
    for token in pending:
        if (
            token.is_verb
            or token.dep == "conj"
            or (token.dep == "prep" and token.lower in _ELSEWHERE)
        ):
            continue
        pending += token.children
        amount = document.amount(token) if token.i > verb.i else None
        if amount and amount.kind in (Kind.MONEY, Kind.SCORE) and token.head.dep != "prep":
            yield EXTENT, amount
        elif token.dep == "pobj" and token.head.lower in ("in", "near"):
            name = document.name(document.referent(token))
            if name and name.kind is Kind.PLACE:
                yield "in", name


def _dates_something(duration: Mention) -> bool:
    following = duration.head.sentence.text[duration.end :].split()[:1]
    return following in (["ago"], ["after"], ["before"], ["later"], ["earlier"], ["into"])
