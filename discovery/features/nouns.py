"""Nouns as predicates: "Acme's purchase of Globex", "a quake that killed 12"."""

from collections.abc import Iterator

from discovery.english.lexicon import noun, verb_of
from discovery.entities.document import Document
from discovery.entities.mentions import Form, Mention
from discovery.features import arguments, phrases
from discovery.features.arguments import LOCATIVES
from discovery.features.clause import Clause, Filler
from discovery.features.reading import EXTENT, MODIFIER, OBJECT, SUBJECT, THEME, Cue, Predicate
from discovery.features.referents import mentions_of
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import NUMERIC_KINDS, Kind

_EVENT_SHARE = 0.5
_PEOPLE_SHARE = 0.25
_NOMINAL_ENDINGS = ("ion", "ment", "al", "ing", "ance", "ure", "age", "over", "off", "out")
_TALLIES = ("toll", "count", "tally")
_LIVES = ("life", "lives")
_TO_ANOTHER = frozenset({"of", "against", "over", "to", "with", "on", "from"})


def is_event_noun(mention: Mention) -> bool:
    if mention.form is not Form.COMMON or mention.kind is not Kind.ACT or mention.head.is_verb:
        return False
    entry = noun(mention.head.lemma)
    if entry is None or entry.people_share >= _PEOPLE_SHARE:
        return False
    derived = entry.verb is not None and mention.head.lemma.endswith(_NOMINAL_ENDINGS)
    return derived or entry.event_share >= _EVENT_SHARE


def is_people(mention: Mention) -> bool:
    """Of what an event befalls. There a lone name taken for a person's is mostly a place."""
    is_lone_name = mention.form is Form.NAME and " " not in mention.text
    return mention.kind in (Kind.PERSON, Kind.COUNT) and not is_lone_name


def noun_fillers(document: Document, head: Token) -> list[Filler]:
    """What hangs on a noun: "Acme's $5m purchase of Globex", "350 layoffs"."""
    fillers = [*phrases.amounts_on(document, head), *phrases.prepositional(document, head)]
    fillers += [("poss", owner) for owner in mentions_of(document, head.child("poss"))]
    names = (document.name(child) for child in head.children_by("compound", "nmod", "amod"))
    fillers += [(MODIFIER, name) for name in dict.fromkeys(names) if name]
    whole = document.mention(head)
    if whole and (count := whole.quantity) and count.kind is Kind.COUNT:
        fillers.append(
            (EXTENT, Mention(head, count.start, count.end, Form.QUANTITY, Kind.COUNT, count))
        )
    return fillers


def noun_clause(token: Token, head: Token, fillers: list[Filler], cues: int) -> Clause:
    """Give a noun's fillers the relations that they have with its verb."""
    relations = {relation for relation, mention in fillers if mention.kind not in NUMERIC_KINDS}
    has_verb = verb_of(head.lemma) is not None
    names = {"by": SUBJECT, "poss": THEME if has_verb and not relations & _TO_ANOTHER else SUBJECT}
    if has_verb:
        names["of"] = OBJECT if relations & {"poss", "by", SUBJECT} else THEME
    fillers = [(r if m.kind in NUMERIC_KINDS else names.get(r, r), m) for r, m in fillers]
    return Clause(token, Predicate("", head.lemma), fillers, cues)


def _outcomes(document: Document, verb: Token) -> Iterator[Filler]:
    """How many a verb and those that go with it affected: "struck Palu, killing 12"."""
    pending = [verb]
    for token in pending:
        pending += [
            c for c in token.children_by("conj", "advcl") if c.is_verb and not c.child("mark")
        ]
        affected = arguments.direct_object(token) or token.child(*SUBJECT_DEPS)
        for mention in mentions_of(document, affected)[:1]:
            # "Claimed two lives"
            is_toll = mention.kind in (Kind.PERSON, Kind.COUNT) or mention.head.lower in _LIVES
            if mention.quantity and is_toll:
                # "Left 12 dead"
                state = token.child("oprd", "acomp") or mention.head.child("oprd", "acomp") or token
                yield f"{state.lemma}.count", mention


def _tally(document: Document, head: Token) -> Iterator[Filler]:
    """Those who died, in "the death toll from the quake rose to 31"."""
    tally = head.head.head
    counted, total = tally.child("compound") or tally, tally.head.object_of("to", "at")
    if head.head.lower in ("from", "in") and tally.dep == "nsubj" and tally.lemma in _TALLIES:
        for mention in mentions_of(document, total or tally.head.child("dobj"))[:1]:
            if mention.quantity and mention.quantity.kind is Kind.COUNT:
                yield f"{verb_of(counted.lemma) or counted.lemma}.count", mention


def _places(document: Document, verb: Token) -> Iterator[Filler]:
    for relation, mention in (
        *phrases.prepositional(document, verb),
        *phrases.below(document, verb),
    ):
        is_place = mention.kind is Kind.PLACE or (relation == "in" and mention.form is Form.NAME)
        if is_place and relation in LOCATIVES:
            yield relation, mention


def _its_verbs(head: Token) -> list[Token]:
    """The verbs that say what the event did."""
    verbs = [
        verb
        for verb in head.children_by("relcl", "acl")
        if verb.is_verb
        and (arguments.surface_subject(verb) is head or verb.has_word(("that", "which"), "nsubj"))
    ]
    if head.dep in SUBJECT_DEPS:
        verbs.append(head.head)
    elif head.dep == "pobj" and head.head.dep == "agent":
        verbs.append(head.head.head)
    return verbs + [later for verb in verbs for later in verb.children_by("xcomp")]


def _what_it_did(document: Document, head: Token, verb: Token) -> Iterator[Filler]:
    for struck in mentions_of(document, verb.child("dobj") or verb.child("nsubjpass")):
        if struck.kind is Kind.PLACE or (struck.form is Form.NAME and " " not in struck.text):
            yield "in", struck
    if verb.head is head:
        measures = phrases.prepositional(document, verb)
        yield from ((MODIFIER, m) for _, m in measures if m.kind is Kind.MEASURE)
    yield from _places(document, verb)
    yield from _outcomes(document, verb)


def _from_its_clause(document: Document, head: Token, own: list[Filler]) -> Iterator[Filler]:
    """As in "three died in a crash", "Leeds went top with a win over Hull"."""
    preposition, verb = head.head.lower, head.head.head
    if preposition in ("in", "after", "during", "following"):
        yield from _outcomes(document, verb)
        yield from _places(document, verb)
    has_opponent = any(r in ("over", "against", "to") and m.form is Form.NAME for r, m in own)
    if preposition in ("in", "with", "after") and has_opponent and not head.child("poss"):
        for actor in mentions_of(document, arguments.surface_subject(verb)):
            if actor.form is Form.NAME and actor.kind is not Kind.PERSON:
                yield SUBJECT, actor


def event_noun_clause(document: Document, head: Token) -> Clause | None:
    mention = document.mention(head)
    if not mention or not is_event_noun(mention) or document.referent(head) is not head:
        return None
    fillers = noun_fillers(document, head)
    for verb in _its_verbs(head):
        fillers += _what_it_did(document, head, verb)
    if head.dep == "pobj" and head.head.head.is_verb:
        fillers += list(_from_its_clause(document, head, fillers))
    elif head.dep == "pobj":
        fillers += _tally(document, head)
    return noun_clause(head, head, fillers, Cue.NOMINAL)
