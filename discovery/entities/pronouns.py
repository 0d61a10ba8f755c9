"""The rule-based coreference back end: each pronoun takes its most salient agreeing phrase."""

from discovery.english.lexicon import is_common_word
from discovery.english.words import word_set
from discovery.entities.document import Document
from discovery.entities.mentions import THIRD_PERSON, Form, Mention
from discovery.parsing.parse import Link
from discovery.parsing.tree import Token
from discovery.records import Kind

MALE = word_set("man boy father son brother husband boyfriend uncle grandfather king mr mr. sir dad")
FEMALE = word_set(
    "woman girl mother daughter sister wife girlfriend aunt grandmother queen actress mrs mrs. ms "
    "ms. miss mom mum"
)
_SUBJECTS = ("nsubj", "nsubjpass")
_ROLE_SALIENCE = {"nsubj": 2.0, "nsubjpass": 2.0, "dobj": 1.0, "dative": 1.0, "poss": 0.8, "attr": 0.3, "pobj": 0.2}
_CANDIDATES = 25
_SENTENCES_BACK = 3


def gender(mention: Mention) -> str | None:
    words = {mention.head.lemma, *(c.lemma for c in mention.head.children_by("compound", "appos"))}
    return "he" if words & MALE else "she" if words & FEMALE else None


def _role(token: Token) -> Token:
    while token.dep in ("conj", "appos") and not token.head.is_verb:
        token = token.head
    return token


def _agreement(pronoun: str, candidate: Mention) -> float | None:
    """How well a phrase suits a pronoun, or None where it cannot."""
    named = candidate.form is Form.NAME
    if candidate.form is Form.PRONOUN:
        return 0.8 if THIRD_PERSON[candidate.head.lower] == pronoun else None
    if candidate.form is Form.QUANTITY:
        return None
    if pronoun == "they":
        if candidate.is_plural or candidate.head.child("conj"):
            return 0.0 if candidate.kind in (Kind.PERSON, Kind.ORGANIZATION) else -1.5
        return -0.5 if candidate.kind is Kind.ORGANIZATION else None
    if candidate.is_plural and not named:
        return None
    if pronoun == "it":
        if candidate.kind is Kind.PERSON:
            return -1.5 if named else None
        return 0.0 if named or candidate.kind is Kind.ORGANIZATION else -0.8
    if candidate.kind is Kind.PERSON:
        return None if gender(candidate) not in (None, pronoun) else 0.0 if named else -0.5
    # The recogniser takes many people for companies and places.
    return -2.0 if named and not candidate.text.isupper() and not is_common_word(candidate.head.lower) else None


def _salience(pronoun: Token, candidate: Mention, between: int) -> float | None:
    role = _role(candidate.head)
    score = _ROLE_SALIENCE.get(role.dep, -0.5) - 0.08 * between
    score -= 0.9 * (pronoun.sentence.index - role.sentence.index)
    if role.dep in _SUBJECTS and role.head.dep == "ROOT":
        score += 0.3
    if role.sentence is not pronoun.sentence:
        return score
    above = list(pronoun.ancestors())
    if role.dep in _SUBJECTS and role.head in above:
        shares_verb = role.head is next((t for t in above if t.is_verb), None)
        if shares_verb and pronoun.dep in ("dobj", "pobj", "dative") and "sel" not in pronoun.lower:
            return None
        score += 1.0 if shares_verb else 0.5
    elif candidate.head in above and pronoun.dep == "poss" and not any(
        t.is_verb for t in above[: above.index(candidate.head)]
    ) and pronoun.head.dep != "conj":
        return None
    return score


def rule_links(document: Document) -> list[Link]:
    mentions = document.mentions()
    links = []
    for at, mention in enumerate(mentions):
        if mention.form is not Form.PRONOUN:
            continue
        pronoun = mention.head
        scored = []
        earlier = mentions[max(0, at - _CANDIDATES) : at][::-1]
        # "After he won, Lee left": the subject of the clause above may come later.
        later = [
            m
            for m in mentions[at + 1 : at + _CANDIDATES]
            if m.head.dep in _SUBJECTS and m.form is not Form.PRONOUN and m.head.head in pronoun.ancestors()
        ]
        for between, candidate in [*enumerate(earlier), *((6, m) for m in later)]:
            if pronoun.sentence.index - candidate.head.sentence.index > _SENTENCES_BACK:
                continue
            agreement = _agreement(THIRD_PERSON[pronoun.lower], candidate)
            salience = None if agreement is None else _salience(pronoun, candidate, between)
            if agreement is not None and salience is not None:
                scored.append((agreement + salience, candidate))
        if scored:
            best = max(scored, key=lambda pair: pair[0])[1]
            links.append(Link(pronoun.position, best.head.position))
    return links
