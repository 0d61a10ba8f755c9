"""How a sentence ties a participant to its event, with [_] in the participant's place."""

from collections.abc import Iterator

from discovery.parsing.tree import Token

SLOT = "[_]"

_WITHIN_PHRASE = ("conj", "appos", "nummod", "quantmod")
_BEFORE = ("nsubj", "poss", "compound", "amod", "nmod")
_AFTER = ("dobj", "nsubjpass", "dative", "npadvmod", "oprd", "attr")
_GOVERNED = ("xcomp", "acl", "relcl", "conj", "advcl")
_LONGEST_PATH = 6
_STEPS = {"nsubj": "subject", "nsubjpass": "object", "dobj": "object", "poss": "possessor"}


def predicate(trigger: Token) -> str:
    particle = trigger.child("prt")
    return f"{trigger.lemma} {particle.lower}" if particle else trigger.lemma


def wording(trigger: Token, word: Token) -> str | None:
    """In the active voice. None where the two are not directly linked."""
    while word.dep in _WITHIN_PHRASE and word.head is not trigger:
        word = word.head
    said, head = predicate(trigger), word.head
    if head is trigger or (trigger.dep in _GOVERNED and trigger.head in (head, word)):
        is_passive = trigger.tag == "VBN" and not trigger.child("nsubj", "dobj")
        if head is not trigger and word.dep not in ("nsubj", "nsubjpass") and trigger.head is head:
            return None
        if (word.dep in _AFTER and head is trigger) or is_passive:
            return f"{said} {SLOT}"
        return f"{SLOT} {said}" if word.dep in _BEFORE or head is not trigger else None
    if word.dep in ("pobj", "pcomp") and trigger in (head.head, head.head.head):
        return f"{SLOT} {said}" if head.dep == "agent" else f"{said} {head.lower} {SLOT}"
    return None


def paths(word: Token) -> Iterator[str]:
    """The thesis's local features (3.5.1): each stretch of the way up to a verb, and beyond it."""
    while word.dep in ("conj", "appos"):
        word = word.head
    path = SLOT
    for _ in range(_LONGEST_PATH):
        if word.head is word:
            return
        is_agent = word.head.dep == "agent"
        step = "subject" if is_agent else _STEPS.get(word.dep, word.dep)
        came_from, word = (word.head, word.head.head) if is_agent else (word, word.head)
        path += f" {step}:{'not ' * bool(word.child('neg'))}{word.lemma}"
        if word.dep != "prep":
            yield path
        if word.is_verb:
            others = (c for c in word.children_by("dobj", "prep") if c is not came_from)
            yield from (f"{path} +{other.lemma}" for other in others if other.word.islower())
            return
