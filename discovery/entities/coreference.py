"""Gather an article's mentions into its participants (3.4)."""

from collections import Counter
from dataclasses import dataclass, field

from discovery.english.lexicon import lexicon
from discovery.english.verbs import REPORTING
from discovery.english.words import word_set
from discovery.entities import attributes
from discovery.entities.document import Document
from discovery.entities.mentions import THIRD_PERSON, Form, Mention
from discovery.entities.names import is_short_for, name_words
from discovery.entities.pronouns import gender
from discovery.parsing.parse import Link
from discovery.records import Kind

_ANY_BODY = word_set("company firm group club team bank agency organization organisation business")
_ANY_TOWN = word_set("city town village district island")
_SUBJECTS = ("nsubj", "nsubjpass")
# A description says more about a name's kind than the recogniser's guess does.
_DESCRIPTION_VOTES = 3
_LOOK_BACK = 80


def _is_part(short: str, full: str, kind: Kind) -> bool:
    """ "The Senate" is not "the Senate Finance Committee", though "Acme" is "Acme Holdings"."""
    words = name_words(short)
    ordinary = len(words) == 1 and words[0] in lexicon().nouns and not short.isupper()
    return kind is not Kind.PERSON and ordinary and name_words(full)[-1] != words[0] and len(name_words(full)) > 2


def _name_quality(name: Mention) -> tuple[bool, bool, bool, int]:
    """The first full name in clean prose. Run-on text glues other words to names."""
    sentence = name.head.sentence
    return len(name_words(name.text)) > 1, not sentence.is_headline, not sentence.is_run_on, -sentence.index


@dataclass(slots=True, eq=False)
class Chain:
    """All mentions of one thing in one article."""

    mentions: list[Mention] = field(default_factory=list)
    age: Mention | None = None
    affiliation: Mention | None = None

    def of_form(self, form: Form) -> list[Mention]:
        return [mention for mention in self.mentions if mention.form is form]

    @property
    def best(self) -> Mention:
        """The fullest name, or else the first description in the text."""
        if names := self.of_form(Form.NAME):
            return max(names, key=_name_quality)
        return min(
            self.mentions,
            key=lambda m: (m.form is Form.PRONOUN, m.head.sentence.is_headline, m.head.position),
        )

    @property
    def is_named(self) -> bool:
        return any(mention.form is Form.NAME for mention in self.mentions)

    @property
    def kind(self) -> Kind:
        if not self.is_named:
            return self.best.kind
        votes: Counter[Kind] = Counter({Kind.PERSON: _DESCRIPTION_VOTES * bool(self.age)})
        for mention in self.mentions:
            if mention.form is Form.NAME:
                if mention.kind is Kind.PERSON and mention.head.head.lower in ("in", "near"):
                    votes[Kind.PLACE] += _DESCRIPTION_VOTES
                votes[mention.kind] += 1 if mention.head.sentence.is_headline else 2
            elif mention.form is Form.COMMON and mention.kind is not Kind.ACT:
                votes[mention.kind] += _DESCRIPTION_VOTES
            elif mention.kind is Kind.PERSON:
                votes[mention.kind] += 1
        return votes.most_common(1)[0][0]


class Chains:
    def __init__(self, document: Document, links: list[Link]) -> None:
        self._document = document
        self._chain_of: dict[Mention, Chain] = {}
        mentions = document.mentions()
        self._join_names([m for m in mentions if m.form is Form.NAME])
        for mention in mentions:
            self._join_apposition(mention)
        for link in links:
            anaphor, antecedent = (
                document.mention(document.token(end)) for end in (link.anaphor, link.antecedent)
            )
            # "They" may be several named things, of which a link can give only one.
            if antecedent and antecedent.head.child("conj") and anaphor and anaphor.head.lower in ("they", "them", "their"):
                continue
            if anaphor and antecedent and not self.of(anaphor).is_named:
                self._join(antecedent, anaphor)
        for chain in self.all():
            self._note_attributes(chain)
        for at, mention in enumerate(mentions):
            if mention.form is Form.COMMON and not self.of(mention).is_named:
                self._join_description(mention, mentions[:at])
        self._name_the_unnamed(mentions)

    def of(self, mention: Mention) -> Chain:
        if mention not in self._chain_of:
            self._chain_of[mention] = Chain([mention])
        return self._chain_of[mention]

    def all(self) -> list[Chain]:
        return list(dict.fromkeys(self._chain_of.values()))

    def _join(self, first: Mention, second: Mention) -> None:
        kept, gone = self.of(first), self.of(second)
        if kept is not gone:
            kept.mentions += gone.mentions
            kept.age = kept.age or gone.age
            kept.affiliation = kept.affiliation or gone.affiliation
            self._chain_of.update(dict.fromkeys(gone.mentions, kept))

    def _join_names(self, names: list[Mention]) -> None:
        """Longest first, so that a surname that two people share joins neither."""
        fullest: list[tuple[str, Mention]] = []
        for name in sorted(names, key=lambda m: (m.head.sentence.is_headline, -len(name_words(m.text)))):
            text = name.text
            same = [m for full, m in fullest if name_words(full) == name_words(text)]
            fits = same or [m for full, m in fullest if is_short_for(text, full, m.kind) and not _is_part(text, full, m.kind)]
            # Ann Lee is not the Ann Lee Foundation.
            if name.kind is Kind.PERSON and " " in text and not same:
                fits = [m for m in fits if m.kind is Kind.PERSON]
            if name.head.sentence.is_headline and not fits:
                # Headlines run titles and names together: "Top Seed Marković".
                fits = [m for full, m in fullest if m.kind is Kind.PERSON and name_words(text)[-2:] == name_words(full)]
            if len(fits) == 1:
                self._join(fits[0], name)
            else:
                fullest.append((text, name))
                self.of(name)

    def _join_apposition(self, mention: Mention) -> None:
        self.of(mention)
        if mention.form is Form.NAME:
            for description in attributes.descriptions(self._document, mention):
                if not description.is_plural:
                    self._join(mention, description)
        elif mention.form in (Form.COMMON, Form.PRONOUN) and not mention.is_plural:
            name = self._document.name_beside(mention)
            if name and not self.of(mention).is_named:
                self._join(name, mention)

    def _note_attributes(self, chain: Chain) -> None:
        for mention in chain.mentions:
            if mention.form is Form.NAME or mention.kind is Kind.PERSON:
                chain.age = chain.age or attributes.age(self._document, mention)
        if chain.kind is Kind.PERSON:
            found = (attributes.affiliation(self._document, m) for m in chain.mentions if m.form is not Form.PRONOUN)
            chain.affiliation = next((body for body in found if body), None)
        else:
            chain.age = None

    def _agree(self, first: Chain, second: Chain) -> bool:
        if first is second or first.kind is not second.kind:
            return False
        if first.age and second.age and first.age.quantity and second.age.quantity:
            return first.age.quantity.number == second.age.quantity.number
        genders = {
            THIRD_PERSON[m.head.lower] if m.form is Form.PRONOUN else gender(m)
            for m in first.mentions + second.mentions
        }
        return not {"he", "she"} <= genders

    def _join_description(self, mention: Mention, earlier: list[Mention]) -> None:
        """Resolve "the singer", "the company" or "the 34-year-old", and tie in the headline."""
        head, chain = mention.head, self.of(mention)
        definite = head.has_word(("the",), "det")
        if mention.kind is Kind.ACT:
            return
        before = [m for m in reversed(earlier[-_LOOK_BACK:]) if definite or m.head.sentence.is_headline]
        modifiers = set(name_words(mention.text))
        same_noun = (
            m
            for m in before
            if m.form is Form.COMMON
            and m.head.lemma == head.lemma
            and m.is_plural == mention.is_plural
            and self._agree(self.of(m), chain)
            and (m.head.sentence is not head.sentence)
            and (modifiers <= set(name_words(m.text)) or set(name_words(m.text)) <= modifiers or m.head.sentence.is_headline)
            and not (m.quantity and mention.quantity and m.quantity.number != mention.quantity.number)
        )
        found = next(same_noun, None)
        stands_in = head.lemma in _ANY_BODY or (chain.age and mention.kind is Kind.PERSON)
        if not found and definite and stands_in and not mention.is_plural:
            subjects = (m for m in before if m.head.dep in _SUBJECTS and self.of(m).is_named and self._agree(self.of(m), chain))
            if not any(self._document.name(child) for child in head.children):
                found = next(subjects, None)
        if not found and definite and head.lemma in _ANY_TOWN and mention.text == head.word:
            places = [m for m in before if m.form is Form.NAME and self.of(m).kind is Kind.PLACE]
            found = places[0] if len({self.of(m) for m in places}) == 1 else None
        if found:
            self._join(found, mention)

    def _name_the_unnamed(self, mentions: list[Mention]) -> None:
        """Join "A man was arrested" to "John Doe, 34, ...", where only one reading is left."""
        people = [c for c in self.all() if c.kind is Kind.PERSON and not c.best.is_plural]
        unnamed = [c for c in people if not c.is_named and c.best.form is Form.COMMON]
        named = [c for c in people if c.is_named and not _only_speaks(c)]
        for chain in unnamed:
            fits = [other for other in named if self._agree(chain, other)]
            same_age = [other for other in fits if chain.age and other.age]
            nouns = {m.head.lemma for m in chain.of_form(Form.COMMON)}
            same_noun = [o for o in fits if chain.best.head.sentence.is_headline and nouns & {m.head.lemma for m in o.of_form(Form.COMMON)}]
            follows = [other for other in fits if _takes_over(chain, other, unnamed)]
            identified = [other for other in fits if _is_identified_as(chain, other, unnamed)]
            for found in (same_age, same_noun, identified, follows):
                if len(found) == 1 and not _meet(chain, found[0]):
                    self._join(found[0].best, chain.best)
                    break


def _only_speaks(chain: Chain) -> bool:
    heads = [m.head for m in chain.mentions if m.head.dep != "compound"]
    return not chain.age and all(
        (h.dep in _SUBJECTS and h.head.lemma in REPORTING) or h.dep == "appos" or h.head.head.lower == "according"
        for h in heads
    )


def _meet(first: Chain, second: Chain) -> bool:
    """Two phrases of one clause, or of one list, are two people."""
    def clauses(chain: Chain) -> set[object]:
        return {next((t for t in m.head.ancestors() if t.is_verb), m.head.sentence) for m in chain.mentions}

    return bool(clauses(first) & clauses(second))


def _is_identified_as(unnamed: Chain, named: Chain, all_unnamed: list[Chain]) -> bool:
    """Whether "the victim was identified as Ann Lee" is about the article's first person of that sort."""
    later = [m for m in named.mentions if m.form is not Form.NAME and "identify" in (m.head.head.lemma, m.head.head.head.lemma)]
    if not later or later[0].head.position < unnamed.best.head.position:
        return False
    heads = {m.head.lemma for m in later}
    if heads & {m.head.lemma for m in unnamed.mentions}:
        return True
    undergoers = [c for c in all_unnamed if any(m.head.dep in ("nsubjpass", "dobj") or not _has_object(m) for m in c.mentions if m.head.dep in (*_SUBJECTS, "dobj"))]
    return heads <= {"victim", "deceased", *THIRD_PERSON} and undergoers[:1] == [unnamed]


def _has_object(subject: Mention) -> bool:
    return subject.head.head.child("dobj", "ccomp") is not None


def _takes_over(unnamed: Chain, named: Chain, all_unnamed: list[Chain]) -> bool:
    """Whether a new name is the subject of the sentence after the one that has the description."""
    first_name = min(named.of_form(Form.NAME), key=lambda m: (m.head.sentence.is_headline, m.head.position)).head
    description = unnamed.best.head
    if first_name.dep not in _SUBJECTS or description.has_word(("the",), "det"):
        return False
    if not 0 < first_name.sentence.index - description.sentence.index <= 1 + bool(named.age):
        return False
    if any(m.head.sentence.is_headline for m in named.of_form(Form.NAME)):
        return False
    if not named.age and named.of_form(Form.COMMON):
        return False
    rivals = [c for c in all_unnamed if c.best.head.sentence is description.sentence]
    if description.dep in _SUBJECTS and description.head.lemma not in REPORTING:
        return len(rivals) == 1 or description.head.dep == "ROOT"
    return len(rivals) == 1 and description.dep == "dobj"
