"""All mentions of one thing in one article."""

from discovery.english.lexicon import noun
from discovery.english.words import word_set
from discovery.entities.gender import gender
from discovery.entities.mentions import Form, Mention
from discovery.entities.names import looks_personal, name_words
from discovery.parsing.tree import SUBJECT_DEPS
from discovery.records import Kind

# A description says more about a name's kind than the recogniser's guess does.
_DESCRIPTION_VOTES = 3
_FIRMS_TOO = word_set(
    "builder champion contractor creator dealer developer distributor employer host innovator "
    "investor leader lender manufacturer operator opponent owner partner pioneer producer retailer "
    "rival specialist sponsor supplier visitor winner"
)


def _name_quality(name: Mention) -> tuple[bool, bool, bool, int]:
    """The first full name in clean prose. Run-on text glues other words to names."""
    sentence = name.head.sentence
    return (
        len(name_words(name.text)) > 1,
        not sentence.is_headline,
        not sentence.is_run_on,
        -sentence.index,
    )


def _kind_in_context(name: Mention) -> Kind:
    """No person is "the Hammers", and no firm is a "who" with a personal name."""
    head = name.head
    if name.kind is Kind.PERSON:
        article = head.child("det")
        takes_article = article and article.lower == "the" and article.end + 1 == name.start
        return Kind.ORGANIZATION if takes_article else name.kind
    clause = head.child("relcl")
    is_who = clause and clause.tag != "VBP" and clause.has_word(("who",), *SUBJECT_DEPS)
    return Kind.PERSON if is_who and " " in name.text and looks_personal(name.text) else name.kind


def _votes(mention: Mention) -> dict[Kind, int]:
    """What a mention says of the kind of a named thing, unless it only describes it as a person."""
    head, kind = mention.head, mention.kind
    if mention.form is Form.PRONOUN:
        return {Kind.PERSON: kind is Kind.PERSON}
    if mention.form is not Form.NAME:
        is_silent = kind in (Kind.ACT, Kind.PERSON) or not noun(head.lemma)
        return {} if is_silent else {kind: _DESCRIPTION_VOTES}
    is_location = kind is Kind.PERSON and head.head.lower in ("in", "near")
    own = {_kind_in_context(mention): 1 if head.sentence.is_headline else 2}
    return {Kind.PLACE: _DESCRIPTION_VOTES, **own} if is_location else own


def _earliness(mention: Mention) -> tuple[bool, bool, tuple[int, int]]:
    return mention.form is Form.PRONOUN, mention.head.sentence.is_headline, mention.head.position


class Chain:
    """What the mentions say together is kept up to date, so that no question walks them all.

    `best` is the fullest name, or else the first description in the text.
    """

    def __init__(self, mention: Mention) -> None:
        self.mentions = [mention]
        self.best = mention
        self.is_named = mention.form is Form.NAME
        self.is_headline_only = mention.head.sentence.is_headline
        self.age: Mention | None = None
        self._genders = {gender(mention)} & {"he", "she"}
        self._votes = _votes(mention)
        self._personal_nouns = int(mention.form is Form.COMMON and mention.kind is Kind.PERSON)

    def absorb(self, other: "Chain") -> None:
        self.mentions += other.mentions
        if self.is_named and other.is_named:
            self.best = max(self.best, other.best, key=_name_quality)
        elif not self.is_named:
            self.best = other.best if other.is_named else min(self.best, other.best, key=_earliness)
        self.is_named |= other.is_named
        self.is_headline_only &= other.is_headline_only
        self.age = self.age or other.age
        self._genders |= other._genders
        self._personal_nouns += other._personal_nouns
        for kind, votes in other._votes.items():
            self._votes[kind] = self._votes.get(kind, 0) + votes

    def of_form(self, form: Form) -> list[Mention]:
        return [mention for mention in self.mentions if mention.form is form]

    @property
    def kind(self) -> Kind:
        if not self.is_named:
            return self.best.kind
        descriptions = int(self.age is not None)
        # A "builder" or a "provider" is as often a firm as a person.
        if self._personal_nouns and (
            self.best.kind is Kind.PERSON or looks_personal(self.best.text)
        ):
            descriptions += self._personal_nouns
        votes = {Kind.PERSON: 0, **self._votes}
        votes[Kind.PERSON] += _DESCRIPTION_VOTES * descriptions
        return max(votes, key=votes.__getitem__)

    @property
    def is_personal(self) -> bool:
        """Whether the text shows it to be a person, whatever the recogniser guessed."""
        if self.kind is not Kind.PERSON:
            return False
        nouns = (m.head.lemma for m in self.of_form(Form.COMMON) if m.kind is Kind.PERSON)
        return bool(self.age or self._genders) or not _FIRMS_TOO.issuperset(nouns)

    def agrees_with(self, other: "Chain") -> bool:
        """Whether the two could be one by kind, age and gender."""
        if self is other or self.kind is not other.kind:
            return False
        ages = {c.age.quantity.number for c in (self, other) if c.age and c.age.quantity}
        own, others = self._genders, other._genders
        return len(ages) < 2 and not (own and others and own.isdisjoint(others))
