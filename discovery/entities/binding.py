"""What grammar alone says of a pronoun: whether it refers, and what it cannot stand for."""

from collections.abc import Iterator

from discovery.english.words import word_set
from discovery.entities.document import Document
from discovery.entities.mentions import Form, Mention
from discovery.parsing.tree import SUBJECT_DEPS, Token

_OBJECTS = ("dobj", "pobj", "dative")
_ABOUT_ONESELF = ("with", "behind", "around")
_EMPTY_IT_VERBS = word_set("seem appear turn come happen look feel sound rain snow follow")


def list_head(token: Token) -> Token:
    """The word whose role in the clause a conjunct or an apposition shares."""
    while token.dep in ("conj", "appos") and not token.head.is_verb and token.head is not token:
        token = token.head
    return token


def is_empty(it: Token) -> bool:
    """As in "it is likely that", "it seems", "it comes as" and "made it clear"."""
    verb = it.head
    if it.lower != "it":
        return False
    if it.dep not in SUBJECT_DEPS:
        return verb.lemma == "make"
    if not verb.is_verb or verb.lemma in _EMPTY_IT_VERBS:
        return True
    clauses = [c for c in verb.children_by("ccomp", "xcomp") if c.i > verb.i]
    clauses += [c for c in verb.children_by("advcl") if c.has_word(("if", "whether"), "mark")]
    if it.dep == "nsubjpass":
        return any(c.dep == "ccomp" for c in clauses) or verb.lemma in ("decide", "agree")
    if verb.lemma not in ("be", "become", "remain"):
        return False
    # "It was the second attack" is about what happened, and seldom about a phrase.
    return bool(clauses or verb.child("attr") or (verb.child("acomp") and verb.dep != "ccomp"))


def shared_subject(verb: Token) -> Token | None:
    """A verb's own subject, or the one that it shares with the verb above."""
    while not verb.child(*SUBJECT_DEPS) and verb.dep in ("conj", "xcomp", "advcl"):
        verb = verb.head
    return verb.child(*SUBJECT_DEPS)


def is_barred(pronoun: Token, phrase: Token) -> bool:
    """Whether grammar keeps a pronoun and a phrase of the same sentence apart."""
    if "sel" in pronoun.lower:
        return False
    above = list(pronoun.ancestors())
    verb = pronoun.verb_above()
    if phrase in above:  # "the owner of his car", "the man he shot"
        between = above[: above.index(phrase)]
        if pronoun.dep in SUBJECT_DEPS:
            return len(between) == 1
        return not any(token.is_verb or token.dep == "conj" for token in between)
    if verb is None:
        return False
    if pronoun.dep in _OBJECTS:  # "Lee met him", but "Lee took it with him"
        return shared_subject(verb) is phrase and pronoun.head.lower not in _ABOUT_ONESELF
    # "In Lee he found a friend"
    return pronoun.dep in SUBJECT_DEPS and phrase.dep == "pobj" and phrase.head.head is verb


def quoted_tokens(document: Document) -> Iterator[Token]:
    """Quotations span sentences, and a lead may lack either mark, so marks are not just paired."""
    inside = False
    for sentence in document.sentences:
        for token in sentence.tokens:
            if token.word == '"':
                inside = sentence.text[token.start - 1 : token.start] in " ("
            elif inside:
                yield token


def later_subjects(pronoun: Token, later: list[Mention]) -> list[Mention]:
    """In "After he won, Lee left", the subject of the clause above comes later."""
    path = [pronoun, *pronoun.ancestors()]
    verbs = [
        token.head for token in path if token.dep in ("advcl", "prep") and token.i < token.head.i
    ]
    return [
        m
        for m in later
        if m.head.dep in SUBJECT_DEPS and m.head.head in verbs and m.form is not Form.PRONOUN
    ]
