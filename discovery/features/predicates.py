"""Regularise clauses and event nouns into a predicate with its fillers (3.5.1)."""

from collections.abc import Iterator
from dataclasses import dataclass

from discovery.english.lexicon import lexicon, noun, verb_of
from discovery.english.verbs import SUPPORTING, UNDERGOING, VAGUE
from discovery.entities.document import Document
from discovery.entities.mentions import Form, Mention
from discovery.features import arguments
from discovery.features.arguments import LOCATIVES, Filler, mentions_of
from discovery.features.reading import ANNOUNCER, EXTENT, MODIFIER, OBJECT, SUBJECT, THEME, Cue, Predicate
from discovery.features.status import verb_lemma
from discovery.parsing.tree import Token
from discovery.records import NUMERIC_KINDS, Kind

_ACTORS = (Kind.PERSON, Kind.ORGANIZATION)
_EVENT_SHARE = 0.5
_NOMINAL_ENDINGS = ("ion", "ment", "al", "ing", "ance", "ure", "age", "over", "off", "out")


@dataclass(slots=True)
class Clause:
    token: Token
    predicate: Predicate
    fillers: list[Filler]
    cues: int = 0


def is_event_noun(mention: Mention) -> bool:
    if mention.form is not Form.COMMON or mention.kind is not Kind.ACT or mention.head.is_verb:
        return False
    lemma = mention.head.lemma
    entry = noun(lemma)
    derived = verb_of(lemma) is not None and lemma.endswith(_NOMINAL_ENDINGS)
    if entry and entry.people_share >= 0.25:
        return False
    return derived or (entry is not None and entry.event_share >= _EVENT_SHARE)


def _is_actor(mention: Mention) -> bool:
    if mention.form is Form.COMMON and mention.kind not in _ACTORS:
        entry = noun(mention.head.lemma)
        return entry is not None and entry.people_share >= 0.4
    return mention.form is not Form.QUANTITY


def _is_people(mention: Mention) -> bool:
    """A lone word that the recogniser takes for a person, and an event befalls, is mostly a place."""
    return mention.kind in (Kind.PERSON, Kind.COUNT) and (mention.form is not Form.NAME or " " in mention.text)


def _noun_fillers(document: Document, head: Token) -> list[Filler]:
    """What hangs on a noun: "Acme's $5m purchase of Globex"."""
    fillers = [*arguments.amounts_on(document, head), *arguments.prepositional(document, head)]
    fillers += [("poss", m) for m in mentions_of(document, head.child("poss"))]
    modifiers = (document.mention(child) for child in head.children_by("compound", "nmod", "amod"))
    fillers += [(MODIFIER, m) for m in dict.fromkeys(modifiers) if m and m.form is Form.NAME]
    counted = document.mention(head)
    if counted and counted.quantity and counted.quantity.kind is Kind.COUNT:
        count = counted.quantity
        fillers.append((EXTENT, Mention(head, count.start, count.end, Form.QUANTITY, Kind.COUNT, count)))
    return fillers


def _nominal(token: Token, head: Token, fillers: list[Filler], cues: int) -> Clause:
    """Give a noun's fillers the relations that they have with its verb."""
    relations = {relation for relation, m in fillers if m.kind not in NUMERIC_KINDS}
    verb = verb_of(head.lemma)
    others = relations & {"of", "against", "over", "to", "with", "on", "from"}
    renamed = {"by": SUBJECT, "poss": SUBJECT if others or not verb else THEME}
    if verb:
        renamed["of"] = OBJECT if relations & {"poss", "by", SUBJECT} else THEME
    fillers = [(renamed.get(r, r) if m.kind not in NUMERIC_KINDS else r, m) for r, m in fillers]
    return Clause(token, Predicate("", head.lemma), fillers, cues)


def _bare_complement(verb: Token, lemma: str, has_object: bool) -> Token | None:
    """The word that completes the verb in "plead guilty", "file for bankruptcy", "take into custody"."""
    for child in verb.children:
        if child.dep in ("acomp", "oprd", "ccomp") and child.tag == "JJ" and child.child("npadvmod") is None:
            return child
        if child.dep == "prep" and (lemma in VAGUE or (child.lower == "for" and not has_object)):
            inner = child.child("pobj")
            if inner and inner.tag == "NN" and not inner.child("det", "poss") and child.i == verb.i + 1:
                return inner
    return None


def _verbal(document: Document, verb: Token) -> Clause | None:
    lemma = verb_lemma(verb)
    if verb.tag in ("VB", "VBP") and (verb.dep == "ROOT" or verb.i == 0) and not verb.child("nsubj", "nsubjpass", "aux"):
        return None  # An order to the reader: "Meet the team".
    passive = arguments.is_passive(verb)
    surface = arguments.surface_subject(verb)
    subjects, objects = mentions_of(document, surface), mentions_of(document, arguments.direct_object(verb))
    cues = 0 if verb.child("nsubj", "nsubjpass") else Cue.BORROWED_SUBJECT
    if any(child.is_verb for child in verb.children_by("ccomp", "xcomp")):
        cues |= Cue.CLAUSAL_OBJECT
    if (surface and not subjects) or (verb.child("dobj", "dative") and not objects):
        cues |= Cue.INCOMPLETE

    fillers = [*arguments.prepositional(document, verb), *arguments.amounts_on(document, verb)]
    for role in verb.children_by("oprd", "attr"):
        fillers += [("as", m) for m in mentions_of(document, role)]
    recipients = [m for word in verb.children_by("dative") for m in mentions_of(document, word)]
    amounts = [m for m in objects if m.form is Form.QUANTITY and m.kind is not Kind.COUNT]
    objects = [m for m in objects if m not in amounts]
    fillers += [(EXTENT, m) for m in amounts]

    # A headline drops "is": "Man fined $50".
    unclear = verb.sentence.is_headline and verb.tag in ("VBD", "VBN") and not verb.child("aux")
    if passive:
        if objects and objects[0].kind is Kind.PERSON and objects[0].form is Form.COMMON:
            fillers += [("as", m) for m in objects]
            objects = []
        recipients, objects = (subjects, objects) if objects else (recipients, subjects)
        subjects = mentions_of(document, verb.object_of("by"))
        fillers = [(relation, m) for relation, m in fillers if m not in subjects]
    elif unclear and not objects:
        fillers += [(THEME, m) for m in subjects]
        subjects = []
    if recipients and not objects:
        recipients, objects = [], recipients
    fillers += [("to", m) for m in recipients]

    if subjects and is_event_noun(subjects[0]) and not any(_is_people(m) for m in objects):
        return None
    fillers += [(SUBJECT, m) for m in subjects]

    matter = objects[0] if objects and objects[0].kind is Kind.ACT and not _is_actor(objects[0]) else None
    if matter and passive and (verb.dep == "acl" or verb.child("xcomp")) and is_event_noun(matter):
        return None  # The noun is a predicate itself: "a quake measured at 6.4".
    if matter:
        return _with_matter(document, verb, lemma, matter, fillers, cues)
    for host in dict.fromkeys(t for m in objects for t in (m.head, verb.child("dobj")) if t and not passive):
        fillers += arguments.prepositional(document, host, depth=1)
        fillers += [(EXTENT, m) for _, m in arguments.amounts_on(document, host) if m.kind is Kind.SCORE]
    if passive and surface:
        fillers += [(r, m) for r, m in arguments.prepositional(document, surface, depth=1) if r in LOCATIVES and surface.i > verb.i]
    fillers += [(OBJECT, m) for m in objects]
    fillers += arguments.below(document, verb)
    complement = _bare_complement(verb, lemma, bool(objects) or unclear or passive)
    if complement is None:
        return Clause(verb, Predicate(lemma), fillers, cues)
    fillers = [(relation, m) for relation, m in fillers if m.head is not complement]
    fillers += arguments.prepositional(document, complement)
    if complement.dep == "pobj":
        lemma += "_" + complement.head.lower
    # To plead not guilty is no denial of having pleaded.
    negated = complement.neighbour(-1) == "not" and complement.i > verb.i
    return Clause(verb, Predicate(lemma, "not_" * negated + complement.lemma), fillers, cues)


def _with_matter(document: Document, verb: Token, lemma: str, matter: Mention, fillers: list[Filler], cues: int) -> Clause:
    """A verb whose object is no participant forms one predicate with it: "cut jobs"."""
    head = matter.head
    fillers = _noun_fillers(document, head) + fillers + list(arguments.below(document, verb))
    has_verb = verb_of(head.lemma) is not None
    fillers = [(relation, m) for relation, m in fillers if relation != "poss" or m.form is not Form.PRONOUN]
    if lemma == "report" and is_event_noun(matter):
        return _nominal(verb, head, [(r, m) for r, m in fillers if r != SUBJECT], cues)
    if lemma in SUPPORTING and (has_verb or is_event_noun(matter)):
        if any(relation in ("poss", "of") and _is_actor(m) and m.form is not Form.PRONOUN for relation, m in fillers) and lemma in ("announce", "confirm"):
            fillers = [(ANNOUNCER if relation == SUBJECT else relation, m) for relation, m in fillers]
        return _nominal(verb, head, fillers, cues)
    if lemma in UNDERGOING and (has_verb or is_event_noun(matter)) and not verb.child("xcomp"):
        fillers = [(OBJECT if relation == SUBJECT else relation, m) for relation, m in fillers]
        return _nominal(verb, head, fillers, cues)
    fillers = [(relation, m) for relation, m in fillers if m.head is not head]
    return Clause(verb, Predicate(lemma, head.lemma), [*fillers, (OBJECT, matter)], cues)


def _outcomes(document: Document, verb: Token) -> Iterator[Filler]:
    """How many a verb and those that go with it affected: "struck Palu, killing 12"."""
    pending = [verb]
    for token in pending:
        pending += [c for c in token.children_by("conj", "advcl") if c.is_verb and not c.child("mark")]
        affected = arguments.direct_object(token) or token.child("nsubjpass", "nsubj")
        for mention in mentions_of(document, affected)[:1]:
            if mention.quantity and mention.kind in (Kind.PERSON, Kind.COUNT) and not mention.head.object_of("of"):
                state = next((c for c in (*token.children, *mention.head.children) if c.dep in ("oprd", "acomp")), token)
                yield f"{state.lemma}.count", mention


def _places(document: Document, verb: Token) -> list[Filler]:
    near = [*arguments.prepositional(document, verb), *arguments.below(document, verb)]
    return [(r, m) for r, m in near if r in LOCATIVES and (m.kind is Kind.PLACE or (r == "in" and m.form is Form.NAME))]


def _event_noun(document: Document, mention: Mention) -> Clause:
    head = mention.head
    fillers = _noun_fillers(document, head)
    verbs = [c for c in head.children_by("relcl", "acl") if c.is_verb and (arguments.surface_subject(c) is head or c.has_word(("that", "which"), "nsubj"))]
    if head.dep in ("nsubj", "nsubjpass"):
        verbs.append(head.head)
    if head.dep == "pobj" and head.head.dep == "agent":
        verbs.append(head.head.head)
    verbs += [later for verb in verbs for later in verb.children_by("xcomp")]
    for verb in verbs:
        struck = mentions_of(document, verb.child("dobj") or verb.child("nsubjpass"))
        fillers += [(MODIFIER, m) for _, m in arguments.prepositional(document, verb) if m.kind is Kind.MEASURE and verb.head is head]
        fillers += [("in", m) for m in struck if m.form is Form.COMMON and m.kind is Kind.PLACE]
        fillers += [("in", m) for m in struck if m.form is Form.NAME and not _is_people(m) and (m.kind is Kind.PLACE or " " not in m.text)]
        fillers += _places(document, verb)
        fillers += _outcomes(document, verb)
    if head.dep == "pobj" and head.head.lower in ("in", "after", "during", "following") and head.head.head.is_verb:
        fillers += _outcomes(document, head.head.head)
        fillers += _places(document, head.head.head)
    relations = {relation for relation, m in fillers if m.form is Form.NAME}
    if head.dep == "pobj" and head.head.lower in ("in", "with", "after") and head.head.head.is_verb:
        # "Leeds went top with a win over Hull"
        if relations & {"over", "against", "to"} and not head.child("poss"):
            actors = mentions_of(document, arguments.surface_subject(head.head.head))
            fillers += [(SUBJECT, m) for m in actors if m.form is Form.NAME and m.kind is not Kind.PERSON]
    return _nominal(head, head, fillers, Cue.NOMINAL)


def clauses(document: Document, tokens: list[Token]) -> Iterator[Clause]:
    absorbed = set()
    for token in tokens:
        if token.is_verb and token.dep not in ("aux", "auxpass", "amod", "prep", "compound") and token.lemma != "be":
            clause = _verbal(document, token) if token.lemma in lexicon().verbs else None
            if clause:
                if clause.predicate.verb != verb_lemma(token) or clause.predicate.complement:
                    absorbed.add(token.child("dobj", "nsubjpass"))
                yield clause
    for token in tokens:
        if token.is_noun and token.dep not in ("compound", "nmod") and token not in absorbed and document.referent(token) is token:
            mention = document.mention(token)
            if mention and is_event_noun(mention):
                yield _event_noun(document, mention)
