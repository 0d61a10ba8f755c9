"""The rule-based coreference back end: each pronoun takes its most salient agreeing phrase."""

from collections import Counter
from collections.abc import Callable, Iterator

from discovery.english.lexicon import NounClass, is_common_word, noun_class
from discovery.english.verbs import REPORTING
from discovery.english.words import word_set
from discovery.entities.document import Document
from discovery.entities.mentions import THIRD_PERSON, Form, Mention
from discovery.entities.names import is_short_for
from discovery.parsing.parse import Link
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import Kind

Resolver = Callable[[Document], list[Link]]

MALE = word_set(
    "man boy father son brother husband boyfriend uncle grandfather king mr mr. sir dad "
    "nephew grandson prince lord duke pope spokesman businessman gunman"
)
FEMALE = word_set(
    "woman girl mother daughter sister wife girlfriend aunt grandmother queen actress mrs mrs. ms "
    "ms. miss mom mum niece granddaughter princess lady duchess widow spokeswoman businesswoman"
)
_OBJECTS = ("dobj", "pobj", "dative")
_EMPTY_IT_VERBS = word_set("seem appear turn come happen look feel sound rain snow follow")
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


def gender(mention: Mention) -> str | None:
    words = {mention.head.lemma, *(c.lemma for c in mention.head.children_by("compound", "appos"))}
    return "he" if words & MALE else "she" if words & FEMALE else None


def _role(token: Token) -> Token:
    while token.dep in ("conj", "appos") and not token.head.is_verb and token.head is not token:
        token = token.head
    return token


def _is_empty(it: Token) -> bool:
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


def _subject(verb: Token) -> Token | None:
    """A verb's own subject, or the one that it shares with the verb above."""
    while not verb.child(*SUBJECT_DEPS) and verb.dep in ("conj", "xcomp", "advcl"):
        verb = verb.head
    return verb.child(*SUBJECT_DEPS)


def _is_barred(pronoun: Token, phrase: Token) -> bool:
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
        return _subject(verb) is phrase and pronoun.head.lower not in ("with", "behind", "around")
    # "In Lee he found a friend"
    return pronoun.dep in SUBJECT_DEPS and phrase.dep == "pobj" and phrase.head.head is verb


def _quoted(document: Document) -> Iterator[Token]:
    """Quotations span sentences, and a lead may lack either mark, so marks are not just paired."""
    inside = False
    for sentence in document.sentences:
        for token in sentence.tokens:
            if token.word == '"':
                inside = sentence.text[token.start - 1 : token.start] in " ("
            elif inside:
                yield token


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
    if verb and (_subject(verb) is role or (verb.dep == "relcl" and verb.head is role)):
        yield "same clause"


def _later_subjects(pronoun: Token, later: list[Mention]) -> list[Mention]:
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


class _Referents:
    """Who each mention stands for, so that two mentions of one person are no rivals."""

    def __init__(self, document: Document, mentions: list[Mention]) -> None:
        self._of: dict[Mention, Mention] = {}
        self._people: dict[Mention, Mention] = {}
        self._stated_gender: dict[Mention, str] = {}
        self._linked_gender: dict[Mention, str] = {}
        self._quoted = set(_quoted(document))
        self._speakers: set[Mention] = set()
        names = {m.text: m for m in reversed(mentions) if m.form is Form.NAME}
        for mention in mentions:
            same = mention
            if mention.form is Form.COMMON and not mention.is_plural:
                named = document.name(mention.head.head) if mention.head.dep == "appos" else None
                same = named or document.name_beside(mention) or mention
            if same.form is Form.NAME:
                text = same.text
                fuller = (n for n in names if text in n and is_short_for(text, n, names[n].kind))
                same = names.get(max(fuller, key=len, default=text), same)
            self._of[mention] = same
            role = _role(mention.head)
            if role.dep == "nsubj" and role.head.lemma in REPORTING and role not in self._quoted:
                self._speakers.add(same)
            if mention.kind is Kind.PERSON and mention.form is Form.NAME:
                self._people[same] = same if same.kind is Kind.PERSON else mention
            if mention.kind is Kind.PERSON and (stated := gender(mention)):
                self._stated_gender.setdefault(same, stated)

    def _cues(self, pronoun: Token, mention: Mention) -> list[str] | None:
        """The keys of a candidate's weights, or None where it is ruled out."""
        person = THIRD_PERSON[pronoun.lower]
        referent, role = self._of[mention], _role(mention.head)
        as_person = self._people.get(referent) if mention.form is Form.NAME else None
        cues = _agreement(person, as_person or mention)
        if cues is None or self._stated_gender.get(referent, person) != person:
            return None
        if role.sentence is pronoun.sentence and _is_barred(pronoun, role):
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
        placed = [(m, ["comes later"]) for m in _later_subjects(head, later)]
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
    mentions = [mention for mention in document.mentions() if not _is_empty(mention.head)]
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
