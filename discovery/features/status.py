"""Whether a predicate is stated as having happened, by its own words and the clauses above it."""

from discovery.english import verbs
from discovery.english.words import word_set
from discovery.features.clause import is_present, verb_lemma
from discovery.features.modality import RUMOURS, only_claims, own_status
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import Status

# What a construction says of the predicate in it, and the word whose status carries over.
Step = tuple[Status, Token | None]

HAPPENED, PLANNED, UNCERTAIN, DENIED = _BY_WEAKNESS = (
    Status.HAPPENED, Status.PLANNED, Status.UNCERTAIN, Status.DENIED,
)  # fmt: skip
# "Calls for an arrest", "the risk of a strike"
_NOT_VOUCHING = verbs.CLAIMING | verbs.NEGATING | RUMOURS | word_set(
    "call ask demand push seek hope plan prepare wait risk threat chance possibility need talks "
    "bid campaign apply press urge"
)  # fmt: skip
# A noun or gerund after one of these names something that took place.
_FACTUAL_PREPOSITIONS = word_set("after following since during despite while amid upon")
# "The news that", unlike "reports that", vouches for its clause.
_FACTS = word_set("fact news announcement confirmation revelation discovery statement")
_TIME_LINKS = word_set("after when once before until till")
_VOUCHING_FOR_OBJECT = verbs.SUPPORTING | verbs.UNDERGOING | verbs.REPORTING | verbs.ACHIEVING


def _has_lapsed(planning: Token) -> bool:
    """Both "had planned to" and "was due to" tell of a plan that may be no more."""
    verb = planning.head if planning.dep == "acomp" else planning
    if verb.dep == "ccomp" or verb.lemma in verbs.DECIDING:
        return False
    if verb.has_word(("originally", "initially", "previously"), "advmod"):
        return True
    return any(word.lower in ("had", "was", "were") for word in (verb, *verb.children_by("aux")))


def _as_infinitive(token: Token) -> Step:
    head, lemma = token.head, verb_lemma(token.head)
    plans = lemma in verbs.PLANNING or head.lower in verbs.PLANNING
    stands_alone = token.dep in ("ROOT", "relcl", "acl") or token.child("nsubj")
    if token.sentence.is_headline and token.has_word(("for",), "mark"):
        # "Calls for Acme to buy Globex"
        return UNCERTAIN, None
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
        return UNCERTAIN if _has_lapsed(head) else PLANNED, head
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
    if head.is_noun:
        return (HAPPENED, head) if lemma in _FACTS else (UNCERTAIN, None)
    if only_claims(head):
        return UNCERTAIN, None
    if token.i < head.i:
        # The parser also takes the first of two clauses set side by side for a complement.
        return HAPPENED, None
    return (HAPPENED, head) if lemma in verbs.REPORTING else (UNCERTAIN, None)


def _after_preposition(token: Token) -> Step:
    preposition, governor = token.head.lower, token.head.head
    leaves = preposition in ("from", "of") and governor.lemma in ("out", "away", "withdraw")
    if preposition == "without" or (leaves and token.lemma in verbs.PLANNING):
        return DENIED, None
    if governor.lower == "ahead":
        return PLANNED, None
    if governor.lemma == "succeed":
        return HAPPENED, governor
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
    verb, lemma = token.head, verb_lemma(token.head)
    if token.dep == "nsubjpass" and lemma in verbs.NEGATING:
        return DENIED, None
    if lemma in verbs.FAILING and not verb.child("dobj", "xcomp"):
        return DENIED, verb
    # "A storm is expected to hit", "the vote is due on Friday"
    state = verb.child("acomp") or verb
    if state.lower in verbs.AWAITED and not (verb.child("dobj") or state.object_of("to")):
        return PLANNED, verb
    # "Their win will be worth millions" takes the win for granted.
    return HAPPENED, None if token.child("poss") and verb.lemma == "be" else verb


def _as_adverbial(token: Token) -> Step:
    head = token.head
    if not token.child(*SUBJECT_DEPS):
        return HAPPENED, head
    # "When it opens" is yet to come, except in a headline, which tells the past in the present.
    is_ahead = is_present(token) and not token.sentence.is_headline
    if (
        is_ahead
        and token.lemma not in verbs.REPORTING
        and token.has_word(_TIME_LINKS, "mark", "advmod")
    ):
        return UNCERTAIN, None
    return UNCERTAIN if head.dep == "ccomp" and only_claims(head.head) else HAPPENED, None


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
    if dep == "advcl":
        return _as_adverbial(token)
    if any(child.lower in verbs.AWAITED for child in token.children_by("acl") if token.is_noun):
        return PLANNED, None
    return HAPPENED, token.head if dep in ("acomp", "attr") else None


def status(predicate: Token) -> Status:
    sentence = predicate.sentence
    if sentence.text.endswith("?") or (
        sentence.is_headline and "?" in sentence.text[predicate.end :]
    ):
        return UNCERTAIN
    found = HAPPENED
    token: Token | None = predicate
    while token:
        own, (embedded, above) = own_status(token), _embedding(token)
        # "Did not deny it" and "may cancel it" leave the matter open.
        if found is DENIED and token is not predicate and own in (DENIED, UNCERTAIN):
            return UNCERTAIN
        found = max(found, own, embedded, key=_BY_WEAKNESS.index)
        token = above if above is not token else None
    return found
