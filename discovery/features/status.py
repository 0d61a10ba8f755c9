"""Whether a predicate is stated as having happened, by its own words and the clauses above it."""

from discovery.english import verbs
from discovery.english.words import word_set
from discovery.features.clause import verb_lemma
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import Status

# What a construction says of the predicate in it, and the word whose status carries over.
Step = tuple[Status, Token | None]

HAPPENED, PLANNED, UNCERTAIN, DENIED = _BY_WEAKNESS = (
    Status.HAPPENED, Status.PLANNED, Status.UNCERTAIN, Status.DENIED,
)  # fmt: skip
_NEGATIONS = word_set("not n't never no neither nor barely rarely hardly seldom")
_HEDGES = word_set(
    "allegedly reportedly apparently possibly probably perhaps supposedly purportedly likely "
    "almost nearly potentially alleged possible potential rumoured rumored suspected reported "
    "attempted unverified unconfirmed any"
)
_PENDING = word_set("planned proposed upcoming pending scheduled expected forthcoming next future")
_RUMOURS = word_set("rumor rumour speculation claim allegation gossip")
_CONDITIONS = word_set("if unless whether")
# "Calls for an arrest", "the risk of a strike"
_NOT_VOUCHING = verbs.CLAIMING | verbs.NEGATING | _RUMOURS | word_set(
    "call ask demand push seek hope plan prepare wait risk threat chance possibility need talks "
    "bid campaign apply press urge"
)  # fmt: skip
# A noun or gerund after one of these names something that took place.
_FACTUAL_PREPOSITIONS = word_set("after following since during despite while amid upon")
_VOUCHING_FOR_OBJECT = verbs.SUPPORTING | verbs.UNDERGOING | verbs.REPORTING | verbs.ACHIEVING


def _is_negated(token: Token) -> bool:
    for child in token.children:
        if child.dep in ("neg", "advmod", "det") and child.lemma in _NEGATIONS:
            if child.neighbour(1) not in ("only", "just") and (
                child.i < token.i or token.lemma == "be"
            ):
                return True
        elif child.dep in (*SUBJECT_DEPS, "dobj") and (
            child.lower in ("nobody", "none") or child.has_word(("no", "neither"), "det", "preconj")
        ):
            return True
    return False


def _is_hedged(token: Token) -> bool:
    clauses = (token, *token.children_by("advcl"))
    source = token.source()
    return (
        token.has_word(_HEDGES, "advmod", "amod", "det")
        or any(clause.has_word(_CONDITIONS, "mark") for clause in clauses)
        or bool(source and (source.lemma in _RUMOURS or source.has_word(_HEDGES, "amod")))
    )


def _own_status(token: Token) -> Status:
    if _is_negated(token):
        return DENIED
    if _is_hedged(token):
        return UNCERTAIN
    if modals := {child.lemma for child in token.children if child.tag == "MD"}:
        reported = (
            modals == {"would"} and token.dep == "ccomp" and token.head.lemma in verbs.REPORTING
        )
        return PLANNED if reported or modals <= {"will", "shall"} else UNCERTAIN
    return PLANNED if token.has_word(_PENDING, "amod") else HAPPENED


def _as_infinitive(token: Token) -> Step:
    head, lemma = token.head, verb_lemma(token.head)
    plans = lemma in verbs.PLANNING or head.lower in verbs.PLANNING
    stands_alone = token.dep in ("ROOT", "relcl", "acl") or token.child("nsubj")
    if token.sentence.is_headline and stands_alone and not (token.dep == "acl" and plans):
        # "Acme to buy Globex"
        return PLANNED if head.dep == "ROOT" else UNCERTAIN, None
    if lemma in verbs.NEGATING and token.dep != "advcl":
        return DENIED, head
    has_own_say = token.dep in ("acl", "relcl") or (
        token.dep == "advcl" and head.tag in ("VBD", "VBN")
    )
    if has_own_say and not plans:
        return UNCERTAIN, None
    if lemma in ("go", "come") and head.tag != "VBG":
        return HAPPENED, head
    if plans or (lemma == "be" and not head.child("attr", "acomp")):
        return PLANNED, head
    return HAPPENED if lemma in verbs.ACHIEVING else UNCERTAIN, head


def _as_object(token: Token) -> Step:
    """Of a noun or a gerund: "called off the merger", "admitted stealing"."""
    lemma = verb_lemma(token.head)
    if lemma in verbs.NEGATING:
        return DENIED, token.head
    if lemma in _VOUCHING_FOR_OBJECT:
        return HAPPENED, token.head
    return PLANNED if lemma in verbs.PLANNING else UNCERTAIN, token.head


def _as_clause(token: Token) -> Step:
    head, lemma = token.head, verb_lemma(token.head)
    if lemma in verbs.NEGATING:
        return DENIED, None
    if token.i < head.i:
        # The parser also takes the first of two clauses set side by side for a complement.
        return UNCERTAIN if lemma in verbs.CLAIMING else HAPPENED, None
    return (HAPPENED, head) if lemma in verbs.REPORTING else (UNCERTAIN, None)


def _after_preposition(token: Token) -> Step:
    preposition, governor = token.head.lower, token.head.head
    if preposition == "without":
        return DENIED, None
    if preposition in _FACTUAL_PREPOSITIONS:
        return HAPPENED, None
    if token.is_verb or governor.lemma in _NOT_VOUCHING:
        return UNCERTAIN, None
    if preposition in ("in", "from"):
        return HAPPENED, governor
    if preposition == "by" or token.has_word(("the", "a", "an"), "det"):
        return HAPPENED, None
    return (HAPPENED, governor) if preposition in ("with", "to", "at") else (UNCERTAIN, None)


def _as_subject(token: Token) -> Step:
    if token.dep == "nsubjpass" and verb_lemma(token.head) in verbs.NEGATING:
        return DENIED, None
    # "Their win will be worth millions" takes the win for granted.
    return HAPPENED, None if token.child("poss") and token.head.lemma == "be" else token.head


def _embedding(token: Token) -> Step:
    dep = token.dep
    if dep == "conj":
        is_finite = token.tag in ("VBD", "VBZ") or token.child(*SUBJECT_DEPS, "aux", "auxpass")
        return _embedding(token.head) if token.is_verb and is_finite else (HAPPENED, token.head)
    if token.has_word(("to",), "aux") or (dep == "xcomp" and token.tag != "VBG"):
        return _as_infinitive(token)
    if dep in ("dobj", "xcomp"):
        return _as_object(token)
    if dep == "ccomp" or (dep == "acl" and token.child("mark")):
        return _as_clause(token)
    if dep in ("pcomp", "pobj"):
        return _after_preposition(token)
    if dep in SUBJECT_DEPS:
        return _as_subject(token)
    leans_on_head = dep in ("acomp", "attr") or (dep == "advcl" and not token.child(*SUBJECT_DEPS))
    return HAPPENED, token.head if leans_on_head else None


def status(predicate: Token) -> Status:
    if predicate.sentence.text.endswith("?"):
        return UNCERTAIN
    found = HAPPENED
    token: Token | None = predicate
    while token:
        own, (embedded, above) = _own_status(token), _embedding(token)
        # "Did not deny it" and "may cancel it" leave the matter open.
        if found is DENIED and token is not predicate and own in (DENIED, UNCERTAIN):
            return UNCERTAIN
        found = max(found, own, embedded, key=_BY_WEAKNESS.index)
        token = above if above is not token else None
    return found
