"""What a predicate's own words say of it: negation, hedges, modals and doubtful sources."""

import re
from collections.abc import Container

from discovery.english import verbs
from discovery.english.words import word_set
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import Status

_NEGATIONS = word_set("not n't never no neither nor barely rarely hardly seldom")
_HEARSAY = word_set("allegedly reportedly apparently supposedly purportedly falsely wrongly")
_HEDGES = _HEARSAY | word_set(
    "possibly probably perhaps maybe likely almost nearly potentially alleged possible potential "
    "rumoured rumored suspected reported attempted unverified unconfirmed false fake any "
    "failed aborted abortive foiled cancelled canceled postponed threatened"
)
_PENDING = word_set("planned proposed upcoming pending scheduled expected forthcoming next future")
_CONDITIONS = word_set("if unless whether")
RUMOURS = word_set("rumor rumour speculation claim allegation gossip hoax")
_DOUBTFUL_SOURCES = RUMOURS | word_set("lawsuit suit complaint indictment critic opponent")
_DOUBTFUL_LABEL = rf"(?:(?:{'|'.join(sorted(_DOUBTFUL_SOURCES))})s?|fake news|false|fact.?check)"
_LABELLED = re.compile(rf"^{_DOUBTFUL_LABEL} ?[:|]|: {_DOUBTFUL_LABEL}(?:$| [|–-])", re.IGNORECASE)


def has_doubtful_label(title: str) -> bool:
    """As in "Rumour: Acme hires Lee". Such a label is cut off before the headline is parsed."""
    return _LABELLED.search(title) is not None


def _is_modified(token: Token, words: Container[str]) -> bool:
    # By the word as written: the lemma of "alleged" depends on its tag.
    return any(child.lower in words for child in token.children_by("advmod", "amod", "det"))


def _is_negated(token: Token) -> bool:
    for child in token.children:
        if child.dep in ("neg", "advmod", "det") and child.lemma in _NEGATIONS:
            if child.neighbour(1) not in ("only", "just") and (
                child.i < token.i or token.lemma == "be"
            ):
                return True
        elif (child.lower == "longer" and child.neighbour(-1) == "no") or (
            child.dep in (*SUBJECT_DEPS, "dobj") and _is_nobody(child)
        ):
            return True
    return False


def _is_nobody(noun: Token) -> bool:
    return (
        noun.lower in ("nobody", "none")
        or noun.has_word(("no", "neither"), "det", "preconj")
        or any(c.lower == "one" and c.neighbour(-1) == "not" for c in noun.children)
    )


def _is_doubtful(source: Token | None) -> bool:
    return bool(source and (source.lemma in _DOUBTFUL_SOURCES or _is_modified(source, _HEDGES)))


def only_claims(verb: Token) -> bool:
    """Whether a verb of saying leaves what is said in doubt: "alleges", "rumours say"."""
    return verb.lemma in verbs.CLAIMING or (
        verb.lemma in verbs.REPORTING
        and (_is_doubtful(verb.child("nsubj")) or _is_modified(verb, _HEARSAY))
    )


def _is_condition(clause: Token) -> bool:
    first = clause.children[0] if clause.children else clause
    # "Had Acme hired Lee", "in case Acme hires Lee"
    inverted = clause.dep == "advcl" and first.lower == "had" and clause.child(*SUBJECT_DEPS)
    in_case = clause.is_verb and clause.head.lower == "case" and clause.head.neighbour(-1) == "in"
    return bool(inverted) or in_case or clause.has_word(_CONDITIONS, "mark")


def _is_hedged(token: Token) -> bool:
    # "Acme, the suit alleges, paid Lee"
    asides = token.children_by("parataxis", "conj")
    shares_subject = token.dep == "conj" and not token.child(*SUBJECT_DEPS)
    return (
        _is_modified(token, _HEDGES)
        or (shares_subject and _is_modified(token.head, _HEARSAY))
        or any(map(_is_condition, (token, *token.children_by("advcl"))))
        or _is_doubtful(token.source())
        or any(
            aside.child("nsubj") and not aside.child("ccomp", "dobj") and only_claims(aside)
            for aside in asides
        )
    )


def own_status(token: Token) -> Status:
    if _is_negated(token):
        return Status.DENIED
    if _is_hedged(token):
        return Status.UNCERTAIN
    if modals := {child.lemma for child in token.children if child.tag == "MD"}:
        reported = (
            modals == {"would"} and token.dep == "ccomp" and token.head.lemma in verbs.REPORTING
        )
        return Status.PLANNED if reported or modals <= {"will", "shall"} else Status.UNCERTAIN
    return Status.PLANNED if token.is_noun and _is_modified(token, _PENDING) else Status.HAPPENED
