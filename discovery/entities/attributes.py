"""What a noun phrase says in passing of its referent: its age and descriptions."""

from dataclasses import replace

from discovery.entities.document import Document
from discovery.entities.mentions import Form, Mention
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import Kind

_OLDEST = 120
_AFTER_AN_AGE = (",", ".", ";", ")", "and", "of", "")


def as_age(amount: Mention | None) -> Mention | None:
    """Read a bare number as an age, where it can be one."""
    if not amount or not amount.quantity or amount.form is not Form.QUANTITY:
        return None
    if amount.kind is Kind.AGE:
        return amount
    if amount.kind is Kind.COUNT and amount.text.isdigit() and int(amount.text) <= _OLDEST:
        quantity = replace(amount.quantity, kind=Kind.AGE, unit="year")
        return replace(amount, kind=Kind.AGE, quantity=quantity)
    return None


def age(document: Document, person: Mention) -> Mention | None:
    head, tokens = person.head, person.head.sentence.tokens
    for token in (head, *head.children_by("amod", "compound", "nummod", "appos", "acl")):
        amount = document.amount(token)
        if amount and amount.kind is Kind.AGE:
            return amount
    last = head.sentence.between(person.start, person.end)[-1]
    if last.neighbour(1) in (",", "(") and last.neighbour(3) in _AFTER_AN_AGE:
        return as_age(document.amount(tokens[last.i + 2])) if last.neighbour(2) else None
    # "He was 88" is his age, but "when he was 14" is no longer.
    verb = head.head
    is_stated = head.dep == "nsubj" and verb.lemma == "be" and verb.dep not in ("advcl", "relcl")
    said = verb.child("attr", "acomp") if is_stated else None
    return as_age(document.amount(said)) if said else None


def _describes(phrase: Mention, name: Mention) -> bool:
    """Whatever the parser says, "north Leeds" is not the north, and no person is a riot."""
    if phrase.start < name.start:
        return name.kind is not Kind.PLACE or phrase.kind is Kind.PERSON
    return name.kind is not Kind.PERSON or phrase.kind is not Kind.ACT


def _precedes_subject(name: Token) -> bool:
    """In "According to Lee, the man left", the parser may take the subject for an apposition."""
    *_, root = name, *name.ancestors()
    is_fronted = name.dep == "pobj" and name.i < root.i and root.is_verb
    return is_fronted and not root.child(*SUBJECT_DEPS)


def descriptions(document: Document, name: Mention) -> list[Mention]:
    """The nouns in "the singer Ann Lee", "Ann Lee, a singer" and "identified as a singer"."""
    head = name.head
    before = [c for c in head.children_by("compound", "nmod") if c.end <= name.start][-1:]
    words = before + ([] if _precedes_subject(head) else head.children_by("appos"))
    if head.dep in ("dobj", "nsubjpass") and head.head.lemma == "identify":
        words += filter(None, [head.head.object_of("as")])
    found = (document.mention(word) for word in words if word.is_noun or word.lower == "old")
    common = (m for m in found if m and m.form is Form.COMMON)
    return [m for m in common if _describes(m, name) and document.name_beside(m) in (None, name)]
