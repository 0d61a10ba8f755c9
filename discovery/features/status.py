"""Whether a predicate is stated as having happened, and how it is embedded."""

from discovery.english.lexicon import lexicon
from discovery.english.verbs import ACCUSING, ACHIEVING, CLAIMING, NEGATING, PLANNING, REPORTING, SUPPORTING, UNDERGOING
from discovery.english.words import word_set
from discovery.features.reading import Cue
from discovery.parsing.tree import Token
from discovery.records import Status

_NEGATIONS = word_set("not n't never no neither nor barely rarely hardly seldom")
_HEDGES = word_set(
    "allegedly reportedly apparently possibly probably perhaps supposedly purportedly likely almost "
    "nearly potentially alleged possible potential rumoured rumored suspected reported attempted "
    "unverified unconfirmed any"
)
_PENDING = word_set("planned proposed upcoming pending scheduled expected forthcoming next future")
_RUMOURS = word_set("rumor rumour speculation claim allegation gossip")
_WISHES = word_set("call ask demand push seek hope plan prepare wait risk threat chance possibility need talks bid campaign apply press urge")
_PARTICLES = word_set("away back down off out up aside")
_CONDITIONS = word_set("if unless whether")
# A noun or gerund after one of these names something that took place.
_FACTUAL_PREPOSITIONS = word_set("after following since during in by despite while amid upon from")
_STRENGTH = [Status.HAPPENED, Status.PLANNED, Status.UNCERTAIN, Status.DENIED]


def verb_lemma(verb: Token) -> str:
    if particle := verb.child("prt"):
        return f"{verb.lemma}_{particle.lower}"
    # The parser takes the particles of "passed away" and "stepped down" for adverbs.
    phrasal = f"{verb.lemma}_{verb.neighbour(1)}"
    is_phrasal = verb.neighbour(1) in _PARTICLES and phrasal in lexicon().verbs
    return phrasal if is_phrasal and verb.sentence.tokens[verb.i + 1].dep == "advmod" else verb.lemma


def _weakest(*statuses: Status) -> Status:
    return max(statuses, key=_STRENGTH.index)


def _own_status(token: Token) -> Status:
    """What the words on the predicate itself say."""
    arguments = token.children_by("nsubj", "nsubjpass", "dobj")
    negations = (c for c in token.children_by("neg", "advmod", "det") if c.lemma in _NEGATIONS)
    if any(c.neighbour(1) not in ("only", "just") and (c.i < token.i or token.lemma == "be") for c in negations):
        return Status.DENIED
    if any(a.lower in ("nobody", "none") or a.has_word(("no", "neither"), "det", "preconj") for a in arguments):
        return Status.DENIED
    clauses = [token, *token.children_by("advcl")]
    if token.has_word(_HEDGES, "advmod", "amod", "det") or any(c.has_word(_CONDITIONS, "mark") for c in clauses):
        return Status.UNCERTAIN
    source = next((c.object_of("to") for c in token.children if c.lower == "according"), None)
    if source and (source.lemma in _RUMOURS or source.has_word(_HEDGES, "amod")):
        return Status.UNCERTAIN
    modals = {child.lemma for child in token.children if child.tag == "MD"}
    if modals:
        reported = modals == {"would"} and token.dep == "ccomp" and token.head.lemma in REPORTING
        return Status.PLANNED if modals <= {"will", "shall"} or reported else Status.UNCERTAIN
    return Status.PLANNED if token.has_word(_PENDING, "amod") else Status.HAPPENED


def _under_infinitive(governor: Token) -> Status:
    lemma = verb_lemma(governor)
    if lemma in NEGATING:
        return Status.DENIED
    if lemma in ("go", "come") and governor.tag != "VBG":
        return Status.HAPPENED
    if lemma in PLANNING or governor.lower in PLANNING or (lemma == "be" and not governor.child("attr", "acomp")):
        return Status.PLANNED
    return Status.HAPPENED if lemma in ACHIEVING else Status.UNCERTAIN


def _embedding(token: Token) -> tuple[Status, Token | None]:
    """What the construction above says of a predicate, and the word whose status carries over."""
    head, dep = token.head, token.dep
    infinitive = token.has_word(("to",), "aux")
    if dep == "conj":
        shares_clause = not token.child("nsubj", "nsubjpass", "aux", "auxpass") and token.tag not in ("VBD", "VBZ")
        if shares_clause or not token.is_verb:
            return Status.HAPPENED, head
        return _embedding(head)
    if infinitive and token.sentence.is_headline and (dep in ("ROOT", "relcl", "acl") or token.child("nsubj")):
        if not (dep == "acl" and head.lemma in PLANNING):
            return Status.PLANNED if dep == "ROOT" or head.dep == "ROOT" else Status.UNCERTAIN, None
    if infinitive or dep == "xcomp":
        if dep == "advcl" and head.tag in ("VBD", "VBN") and head.lemma not in PLANNING:
            return Status.UNCERTAIN, None
        if dep in ("acl", "relcl") and head.lemma not in PLANNING | NEGATING:
            return Status.UNCERTAIN, None
        if not infinitive and token.tag == "VBG" and (head.lemma in REPORTING or head.lemma not in NEGATING | PLANNING):
            return Status.HAPPENED if head.lemma in ACHIEVING | REPORTING else Status.UNCERTAIN, head
        return _under_infinitive(head), head
    if dep == "ccomp" or (dep == "acl" and token.child("mark")):
        lemma = verb_lemma(head)
        if lemma in NEGATING:
            return Status.DENIED, None
        # The parser also takes one of two clauses set side by side for a complement.
        stated = lemma in REPORTING or (token.i < head.i and lemma not in CLAIMING)
        return (Status.HAPPENED, None if token.i < head.i else head) if stated else (Status.UNCERTAIN, None)
    if dep in ("pcomp", "pobj"):
        if head.lower == "without":
            return Status.DENIED, None
        if head.lower in _FACTUAL_PREPOSITIONS and not (head.lower in ("from", "in", "by") and dep == "pcomp"):
            return Status.HAPPENED, head.head if head.lower in ("in", "from") else None
        if dep == "pobj" and token.has_word(("the", "a", "an"), "det") and head.head.lemma not in _WISHES | CLAIMING | _RUMOURS | NEGATING:
            return Status.HAPPENED, None
        if dep == "pobj" and head.lower in ("of", "with", "to", "at") and head.head.lemma not in _RUMOURS | CLAIMING:
            return Status.HAPPENED if head.lower != "of" else Status.UNCERTAIN, head.head
        return Status.UNCERTAIN, None
    if dep == "dobj":
        lemma = verb_lemma(head)
        if lemma in NEGATING:
            return Status.DENIED, None
        if lemma in SUPPORTING | UNDERGOING | REPORTING | ACHIEVING:
            return Status.HAPPENED, head
        return (Status.PLANNED if lemma in PLANNING else Status.UNCERTAIN), head
    if dep in ("nsubj", "nsubjpass"):
        if dep == "nsubjpass" and verb_lemma(head) in NEGATING:
            return Status.DENIED, None
        # "Their win will be worth millions" takes the win for granted.
        return Status.HAPPENED, None if token.child("poss") and head.lemma == "be" else head
    if dep in ("acomp", "attr") or (dep == "advcl" and not token.child("nsubj", "nsubjpass")):
        return Status.HAPPENED, head
    return Status.HAPPENED, None


def status(predicate: Token) -> Status:
    if predicate.sentence.text.endswith("?"):
        return Status.UNCERTAIN
    found = Status.HAPPENED
    token: Token | None = predicate
    while token:
        embedded, above = _embedding(token) if token.dep != "ROOT" or token.sentence.is_headline else (Status.HAPPENED, None)
        own = _own_status(token)
        # "Did not deny it" and "did not fail to" are too subtle to count either way.
        if found is Status.DENIED and own is Status.DENIED:
            return Status.UNCERTAIN
        found = _weakest(found, own, embedded)
        token = above if above is not token else None
    return found


def _is_quoted(token: Token) -> bool:
    return token.sentence.text.count('"', 0, token.start) % 2 == 1


def cues(predicate: Token) -> int:
    found = 0
    token = predicate
    while token.dep in ("conj", "xcomp", "acomp", "ccomp", "nsubj", "nsubjpass", "dobj"):
        if token.dep == "ccomp" and token.i > token.head.i and token.head.lemma not in REPORTING:
            break
        token = token.head
    if token.dep != "ROOT":
        found |= Cue.SUBORDINATE
    if predicate.dep == "advcl" and predicate.has_word(("to",), "aux"):
        found |= Cue.PURPOSE
    if predicate.tag == "VBG":
        found |= Cue.PROGRESSIVE
    if predicate.dep == "acl":
        found |= Cue.REDUCED
    if predicate.sentence.is_run_on:
        found |= Cue.RUN_ON
    if _is_quoted(predicate):
        found |= Cue.QUOTED
    auxiliaries = {child.lower for child in predicate.children_by("aux", "auxpass")}
    present = predicate.tag in ("VBZ", "VBP") or (predicate.tag == "VBN" and auxiliaries in ({"is"}, {"are"}))
    if present and not predicate.sentence.is_headline:
        found |= Cue.HABITUAL
    if "had" in auxiliaries or predicate.has_word(("previously", "once", "already", "formerly", "originally", "first", "last"), "advmod"):
        found |= Cue.EARLIER
    governors = [t.lemma for t in predicate.ancestors()]
    held_against = predicate.dep == "pcomp" and predicate.head.lower == "with" and predicate.head.head.tag in ("VBN", "VBD")
    embedded = predicate.dep in ("pcomp", "ccomp", "xcomp") and not ACCUSING.isdisjoint(governors[:3])
    if predicate.has_word(ACCUSING, "advmod", "amod") or embedded or held_against:
        found |= Cue.ALLEGED
    return found
