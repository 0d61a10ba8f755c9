"""AutoSlog's extraction patterns (appendix C), read off a dependency parse.

A pattern is its own text, such as "<subject> was kidnapped" or "murder of <np>".
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from discovery.english.inflection import participle
from discovery.english.lexicon import WORDS_CACHED, NounClass, base_verb, noun_class, singular
from discovery.parsing.tree import SUBJECT_DEPS, Token

_SLOT = re.compile(r"<[^<>]*>")
_RELATIVE_PRONOUNS = ("who", "which", "that")
# "Three of the guards" and "a group of guards" stand where the guards do.
_PARTS = ("group", "number", "pair", "member", "one", "some", "several", "many", "dozen", "most")


def _is_passive(verb: Token) -> bool:
    if verb.tag != "VBN":
        return False
    if verb.child("auxpass", "nsubjpass", "agent") or verb.dep in ("acl", "amod"):
        return True
    shares_auxiliary = verb.dep == "conj" and not verb.child("aux", "dobj")
    return shares_auxiliary and _is_passive(verb.head)


def _phrase(word: Token) -> str:
    if not word.is_verb:
        return word.lemma
    particle = word.child("prt")
    core = f"was {participle(word.lemma)}" if _is_passive(word) else word.lemma
    return f"{core} {particle.lower}" if particle else core


def _as_subject(verb: Token) -> Iterator[str]:
    for each in verb.conjuncts():
        if each is not verb and each.child(*SUBJECT_DEPS):
            continue
        action = f"<subject> {_phrase(each)}"
        yield action
        for completion in each.children_by("dobj", "attr", "acomp", "oprd"):
            yield f"{action} {completion.lemma}"
        for infinitive in each.children_by("xcomp"):
            yield f"{action} to {_phrase(infinitive)}"


def _as_object(verb: Token) -> Iterator[str]:
    yield f"{_phrase(verb)} <object>"
    if verb.has_word(("to",), "aux"):
        yield f"to {_phrase(verb)} <object>"
        if verb.dep == "xcomp":
            yield f"{_phrase(verb.head)} to {_phrase(verb)} <object>"
    if verb.lemma == "be" and (subject := verb.child("nsubj")):
        yield f"{subject.lemma} be <object>"


def _names_people(word: Token) -> bool:
    """As a modifier, such a noun stands for no one: "student protest"."""
    return noun_class(word.lemma) is NounClass.PERSON


def _is_title(word: Token) -> bool:
    """The "judge" of "judge Ann Lee"."""
    before_name = word.dep in ("compound", "nmod") and word.head.tag == "NNP"
    return before_name and _names_people(word)


def place_holder(head: Token) -> Token:
    """The word whose place in the sentence a conjunct, apposition, title or part shares."""
    while head.head is not head:
        above = head.head
        if (head.dep in ("conj", "appos") and not above.is_verb) or _is_title(head):
            head = above
        elif (
            head.dep == "pobj"
            and above.lower in ("of", "including")
            and (above.lower == "including" or above.head.lemma in _PARTS or above.head.tag == "CD")
            and not above.head.is_verb
        ):
            head = above.head
        else:
            break
    return head


def _in_place(word: Token) -> Iterator[str]:
    above = word.head
    if word.dep in SUBJECT_DEPS:
        yield from _as_subject(above)
    elif word.dep in ("dobj", "attr", "dative", "oprd"):
        yield from _as_object(above)
    elif word.dep == "pobj":
        yield f"{_phrase(above.head)} {above.lower} <np>"
    elif word.dep == "poss":
        yield f"<possessor> 's {above.lemma}"
    elif word.dep in ("compound", "nmod", "amod", "nummod") and not _names_people(word):
        yield f"<modifier> {above.lemma}"


def patterns(head: Token) -> list[str]:
    """Every pattern that extracts the phrase with this head."""
    found: list[str] = []
    for word in dict.fromkeys((head, place_holder(head))):
        found += _in_place(word)
        for clause in word.children_by("acl", "relcl"):
            subject = clause.child(*SUBJECT_DEPS)
            if not subject or subject.lower in _RELATIVE_PRONOUNS:
                found += _as_subject(clause)
            elif not clause.child("dobj"):
                found += _as_object(clause)
    return list(dict.fromkeys(found))


@lru_cache(WORDS_CACHED)
def normal_form(pattern: str) -> str:
    """The same for "<subj> were kidnapped" as for "<subject> was kidnapped"."""
    words = _SLOT.sub(" <> ", pattern.lower().replace("’", "'")).split()
    return " ".join(base_verb(singular(base_verb(word))) for word in words)


def is_pattern(text: str) -> bool:
    return len(_SLOT.findall(text)) == 1 and bool(_SLOT.sub("", text).strip())
