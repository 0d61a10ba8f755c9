"""Verbs as predicates, regularised to the active voice (3.5.1)."""

from collections.abc import Iterator
from dataclasses import dataclass

from discovery.english.lexicon import noun, verb_of
from discovery.english.verbs import ANNOUNCING, SUPPORTING, UNDERGOING, VAGUE
from discovery.entities.document import NAMING_VERBS, Document
from discovery.entities.mentions import Form, Mention
from discovery.features import arguments, phrases, voice
from discovery.features.arguments import LOCATIVES
from discovery.features.clause import Clause, Filler, renamed, verb_lemma
from discovery.features.nouns import is_event_noun, is_people, noun_clause, noun_fillers
from discovery.features.reading import ANNOUNCER, EXTENT, OBJECT, SUBJECT, THEME, Cue, Predicate
from discovery.features.referents import mentions_of
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import Kind

_PEOPLE_SHARE = 0.4


@dataclass(slots=True)
class _Active:
    """A verb's arguments as they would stand in the active voice."""

    subjects: list[Mention]
    objects: list[Mention]
    others: list[Filler]
    # Its object has become the subject, or may have.
    is_passive: bool
    cues: int


def _is_matter(mention: Mention) -> bool:
    """Whether an object is part of what was done ("cut jobs"), not a participant."""
    entry = noun(mention.head.lemma)
    return mention.kind is Kind.ACT and (entry is None or entry.people_share < _PEOPLE_SHARE)


def _active(document: Document, verb: Token) -> _Active:
    surface = arguments.surface_subject(verb)
    subjects = mentions_of(document, surface)
    objects = mentions_of(document, arguments.direct_object(verb))
    cues = 0 if verb.child(*SUBJECT_DEPS) else Cue.BORROWED_SUBJECT
    if any(child.is_verb for child in verb.children_by("ccomp", "xcomp")):
        cues |= Cue.CLAUSAL_OBJECT
    if (surface and not subjects) or (verb.child("dobj", "dative") and not objects):
        cues |= Cue.INCOMPLETE

    others = [*phrases.prepositional(document, verb), *phrases.amounts_on(document, verb)]
    others += [
        ("as", m) for c in verb.children_by("oprd", "attr") for m in mentions_of(document, c)
    ]
    recipients = [m for c in verb.children_by("dative") for m in mentions_of(document, c)]
    amounts = [m for m in objects if m.form is Form.QUANTITY and m.kind is not Kind.COUNT]
    others += [(EXTENT, amount) for amount in amounts]
    objects = [mention for mention in objects if mention not in amounts]

    passive = voice.is_passive(verb)
    if passive:
        if objects and objects[0].kind is Kind.PERSON and objects[0].form is Form.COMMON:
            others += [("as", title) for title in objects]
            objects = []
        recipients, objects = (subjects, objects) if objects else (recipients, subjects)
        subjects = mentions_of(document, verb.object_of("by"))
        others = [(relation, mention) for relation, mention in others if mention not in subjects]
        others = [(f"{OBJECT}.age" if m.kind is Kind.AGE else r, m) for r, m in others]
        if surface and surface.i > verb.i:
            others += [f for f in phrases.prepositional(document, surface, 1) if f[0] in LOCATIVES]
    elif not objects and voice.drops_auxiliary(verb):
        others += [(THEME, mention) for mention in subjects]
        subjects, passive = [], True
    elif not objects and voice.has_doubtful_voice(verb):
        subjects = [mention for mention in subjects if mention.kind is not Kind.PERSON]
        cues |= Cue.INCOMPLETE * (not subjects)
    if not objects:
        recipients, objects = [], recipients
    return _Active(subjects, objects, others + [("to", m) for m in recipients], passive, cues)


def _with_matter(
    document: Document, verb: Token, matter: Mention, fillers: list[Filler], cues: int
) -> Clause:
    lemma, head = verb_lemma(verb), matter.head
    fillers = [*noun_fillers(document, head), *fillers, *phrases.below(document, verb)]
    fillers = [(r, m) for r, m in fillers if not (r == "poss" and m.form is Form.PRONOUN)]
    if lemma == "report" and is_event_noun(matter):
        return noun_clause(verb, head, [filler for filler in fillers if filler[0] != SUBJECT], cues)
    if verb_of(head.lemma) or is_event_noun(matter):
        is_anothers = any(
            r in ("poss", "of", "by")
            and m.kind is not Kind.ACT
            and m.form in (Form.NAME, Form.COMMON)
            for r, m in fillers
        )
        if lemma in ANNOUNCING and is_anothers:
            return noun_clause(verb, head, renamed(fillers, SUBJECT, ANNOUNCER), cues)
        if lemma in SUPPORTING:
            return noun_clause(verb, head, fillers, cues)
        if lemma in UNDERGOING and not verb.child("xcomp"):
            return noun_clause(verb, head, renamed(fillers, SUBJECT, OBJECT), cues)
    fillers = [(relation, mention) for relation, mention in fillers if mention.head is not head]
    return Clause(verb, Predicate(lemma, head.lemma), [*fillers, (OBJECT, matter)], cues)


def _hung_on_object(document: Document, verb: Token, objects: list[Mention]) -> Iterator[Filler]:
    """The parser often gives the object what belongs to the verb: "bought Acme for $5m"."""
    hosts = (token for mention in objects for token in (mention.head, verb.child("dobj")) if token)
    for host in dict.fromkeys(hosts):
        yield from phrases.prepositional(document, host, 1)
        yield from (
            (EXTENT, m) for _, m in phrases.amounts_on(document, host) if m.kind is Kind.SCORE
        )


def _bare_complement(verb: Token, has_object: bool) -> Token | None:
    """What completes the verb in "plead guilty", "file for bankruptcy", "take into custody"."""
    for child in verb.children:
        if (
            child.dep in ("acomp", "oprd", "ccomp")
            and child.tag == "JJ"
            and not child.child("npadvmod")
        ):
            return child
        inner = child.child("pobj") if child.dep == "prep" and child.i == verb.i + 1 else None
        is_bare = inner and inner.tag == "NN" and not inner.child("det", "poss")
        if is_bare and (verb_lemma(verb) in VAGUE or (child.lower == "for" and not has_object)):
            return inner
    return None


def _with_complement(document: Document, clause: Clause, complement: Token) -> Clause:
    verb = clause.predicate.verb
    if complement.dep == "pobj":
        verb += "_" + complement.head.lower
    # To plead not guilty is no denial of having pleaded.
    negated = complement.neighbour(-1) == "not" and complement.i > clause.token.i
    fillers = [filler for filler in clause.fillers if filler[1].head is not complement]
    fillers += phrases.prepositional(document, complement)
    return Clause(
        clause.token, Predicate(verb, "not_" * negated + complement.lemma), fillers, clause.cues
    )


def _is_order(verb: Token) -> bool:
    """An order such as "Meet the team" is said to the reader."""
    opens = verb.dep == "ROOT" or verb.i == 0
    return opens and verb.tag in ("VB", "VBP") and not verb.child(*SUBJECT_DEPS, "aux")


def _only_names(verb: Token) -> bool:
    """Nothing happens in "a son named Bo"."""
    name = verb.child("oprd")
    follows_noun = verb.dep == "acl" and verb.head.i == verb.i - 1
    return follows_noun and verb.lemma in NAMING_VERBS and name is not None and name.tag == "NNP"


def verb_clause(document: Document, verb: Token) -> Clause | None:
    """None where an event noun is the predicate instead: "a quake struck Palu"."""
    if _is_order(verb) or _only_names(verb) or voice.may_be_given_a_title(verb):
        return None
    active = _active(document, verb)
    subjects, objects = active.subjects, active.objects
    if subjects and is_event_noun(subjects[0]) and not any(map(is_people, objects)):
        return None
    fillers = active.others + [(SUBJECT, mention) for mention in subjects]
    if objects and _is_matter(objects[0]):
        describes = active.is_passive and (verb.dep == "acl" or verb.child("xcomp"))
        if describes and is_event_noun(objects[0]):
            return None
        return _with_matter(document, verb, objects[0], fillers, active.cues)
    if not active.is_passive:
        fillers += _hung_on_object(document, verb, objects)
    fillers += [(OBJECT, mention) for mention in objects]
    fillers += phrases.below(document, verb)
    clause = Clause(verb, Predicate(verb_lemma(verb)), fillers, active.cues)
    complement = _bare_complement(verb, bool(objects) or active.is_passive)
    return _with_complement(document, clause, complement) if complement else clause
