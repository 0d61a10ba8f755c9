"""The rule-based coreference back end: each pronoun takes its most salient agreeing phrase."""

from collections import Counter
from collections.abc import Callable, Iterator

from discovery.english.lexicon import NounClass, is_common_word, noun_class
from discovery.english.verbs import REPORTING
from discovery.entities.binding import (
    is_barred,
    is_empty,
    later_subjects,
    list_head,
    quoted_tokens,
    shared_subject,
)
from discovery.entities.document import Document
from discovery.entities.gender import gender
from discovery.entities.mentions import THIRD_PERSON, Form, Mention
from discovery.entities.names import FullNames
from discovery.parsing.parse import Link
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import Kind

Resolver = Callable[[Document], list[Link]]

# What speaks for or against a candidate: fitted on GAP's development part, then moved towards
# news, where antecedents are often descriptions or pronouns.
_WEIGHTS = {
    "subject": 1.2,
    "object": 1.1,
    "owner": 0.9,
    "modifier": -0.8,
    "in a list": -1.3,
    "main clause": 0.4,
    "same clause": 0.7,
    "both subjects": 1.2,
    "nearest": 0.4,
    "phrase between": -0.12,
    "sentence between": -1.7,
    "comes later": -0.3,
    "repeated": 0.3,
    "surname": 0.4,
    "pronoun": -0.4,
    "unnamed": -1.2,
    "abstract": -2.3,
    "doubtful kind": -1.3,
    "taken for other gender": -1.8,
}
# A wrong link puts a name in a wrong row, so the best candidate must be good, and clearly best.
_LEAST_SCORE = {"he": -4.0, "she": -4.0, "they": -0.5, "it": 0.0}
_LEAST_LEAD = 0.35
_CANDIDATES = 25


def _agreement(pronoun: str, candidate: Mention) -> list[str] | None:
    """What speaks for a phrase by its number and kind, or None where these rule it out."""
    named, kind = candidate.form is Form.NAME, candidate.kind
    if candidate.form is Form.PRONOUN:
        return ["pronoun"] if THIRD_PERSON[candidate.head.lower] == pronoun else None
    if candidate.form is Form.QUANTITY:
        return None
    vague = "abstract" if kind is Kind.ACT else "unnamed"
    if pronoun == "they":
        if candidate.is_plural or candidate.head.child("conj"):
            return [] if named or kind in (Kind.PERSON, Kind.ORGANIZATION) else [vague]
        return ["unnamed"] if kind is Kind.ORGANIZATION else None
    if candidate.is_plural and not named:
        return None
    if pronoun == "it":
        if kind is Kind.PERSON:
            # A lone name may be a company's; a full name is a person's.
            return ["doubtful kind"] if named and " " not in candidate.text else None
        return [] if named or kind is Kind.ORGANIZATION else [vague]
    if kind is Kind.PERSON:
        return [] if named else ["unnamed"]
    # The recogniser takes many people for companies and places.
    head = candidate.head
    if not named or head.word.isupper() or head.has_word(("the",), "det"):
        return None
    if head.head.lower in ("in", "at") or head.dep in ("compound", "nmod", "amod"):
        return None
    if " " in candidate.text and noun_class(head.lemma) is NounClass.GROUP:
        return None
    return ["doubtful kind"] * (1 + is_common_word(head.lower))


def _salience(pronoun: Token, role: Token) -> Iterator[str]:
    if role.dep in SUBJECT_DEPS:
        yield "subject"
        if role.head.dep == "ROOT":
            yield "main clause"
        if pronoun.dep in SUBJECT_DEPS:
            yield "both subjects"
    elif role.dep in ("dobj", "dative"):
        yield "object"
    elif role.dep == "poss":
        yield "owner"
    elif role.dep not in ("pobj", "attr", "ROOT"):
        yield "modifier"
    yield from ["sentence between"] * (pronoun.sentence.index - role.sentence.index)
    verb = pronoun.verb_above()
    if verb and (shared_subject(verb) is role or (verb.dep == "relcl" and verb.head is role)):
        yield "same clause"


class _Referents:
    """Who each mention stands for, so that two mentions of one person are no rivals."""

    def __init__(self, document: Document, mentions: list[Mention]) -> None:
        self._of: dict[Mention, Mention] = {}
        self._people: dict[Mention, Mention] = {}
        self._stated_gender: dict[Mention, str] = {}
        self._linked_gender: dict[Mention, str] = {}
        self._quoted = set(quoted_tokens(document))
        self._speakers: set[Mention] = set()
        names = {m.text: m for m in reversed(mentions) if m.form is Form.NAME}
        full_names: FullNames[str] = FullNames()
        for text, name in names.items():
            full_names.add(text, name.kind, text)
        for mention in mentions:
            same = mention
            if mention.form is Form.COMMON and not mention.is_plural:
                named = document.name(mention.head.head) if mention.head.dep == "appos" else None
                same = named or document.name_beside(mention) or mention
            if same.form is Form.NAME:
                text = same.text
                fuller = (n for n in full_names.longer(text, Kind.THING) if text in n)
                same = names.get(max(fuller, key=len, default=text), same)
            self._of[mention] = same
            role = list_head(mention.head)
            if role.dep == "nsubj" and role.head.lemma in REPORTING and role not in self._quoted:
                self._speakers.add(same)
            if mention.kind is Kind.PERSON and mention.form is Form.NAME:
                self._people[same] = same if same.kind is Kind.PERSON else mention
            is_noun = mention.form is not Form.PRONOUN
            if is_noun and mention.kind is Kind.PERSON and (stated := gender(mention)):
                self._stated_gender.setdefault(same, stated)

    def _cues(self, pronoun: Token, mention: Mention) -> list[str] | None:
        """The keys of a candidate's weights, or None where it is ruled out."""
        person = THIRD_PERSON[pronoun.lower]
        referent, role = self._of[mention], list_head(mention.head)
        as_person = self._people.get(referent) if mention.form is Form.NAME else None
        cues = _agreement(person, as_person or mention)
        if cues is None or self._stated_gender.get(referent, person) != person:
            return None
        if role.sentence is pronoun.sentence and is_barred(pronoun, role):
            return None
        if self._linked_gender.get(referent, person) != person:
            cues.append("taken for other gender")
        if pronoun in self._quoted and referent in self._speakers and person in ("he", "she"):
            return None  # People do not call themselves "he".
        if as_person and " " not in mention.text:
            cues.append("surname")
        if person != "they" and (mention.head.dep == "conj" or mention.head.child("conj")):
            cues.append("in a list")
        return [*cues, *_salience(pronoun, role)]

    def resolve(
        self, pronoun: Mention, earlier: list[Mention], later: list[Mention]
    ) -> Mention | None:
        head, person = pronoun.head, THIRD_PERSON[pronoun.head.lower]
        counts = Counter(self._of[mention] for mention in earlier)
        placed = [(m, ["comes later"]) for m in later_subjects(head, later)]
        placed += [(m, ["phrase between"] * n) for n, m in enumerate(reversed(earlier))]
        scores: dict[Mention, float] = {}
        for mention, place in placed:
            if (cues := self._cues(head, mention)) is not None:
                cues += ["nearest"] * (not scores) + ["repeated"] * (counts[self._of[mention]] > 1)
                scores[mention] = sum(_WEIGHTS[cue] for cue in cues + place)
        best = max(scores, key=scores.__getitem__, default=None)
        if best is None or scores[best] < _LEAST_SCORE[person]:
            return None
        referent = self._of[best]
        rivals = (score for mention, score in scores.items() if self._of[mention] is not referent)
        if any(scores[best] - score < _LEAST_LEAD for score in rivals):
            return None
        self._of[pronoun] = referent
        if person in ("he", "she"):
            self._linked_gender[referent] = person
        return best


def rule_links(document: Document) -> list[Link]:
    mentions = [mention for mention in document.mentions if not is_empty(mention.head)]
    pronouns = [(at, m) for at, m in enumerate(mentions) if m.form is Form.PRONOUN]
    if not pronouns:
        return []
    referents = _Referents(document, mentions)
    links = []
    for at, pronoun in pronouns:
        earlier, later = mentions[max(0, at - _CANDIDATES) : at], mentions[at : at + _CANDIDATES]
        if best := referents.resolve(pronoun, earlier, later):
            links.append(Link(pronoun.head.position, best.head.position))
    return links
