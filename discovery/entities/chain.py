"""All mentions of one thing in one article."""

from collections import Counter
from dataclasses import dataclass, field

from discovery.entities.mentions import THIRD_PERSON, Form, Mention
from discovery.entities.names import looks_personal, name_words
from discovery.entities.pronouns import gender
from discovery.parsing.tree import SUBJECT_DEPS
from discovery.records import Kind

# A description says more about a name's kind than the recogniser's guess does.
_DESCRIPTION_VOTES = 3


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


@dataclass(slots=True, eq=False)
class Chain:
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
        name = self.best
        # A "builder" or a "provider" is as often a firm as a person.
        could_be_person = name.kind is Kind.PERSON or looks_personal(name.text)
        for mention in self.mentions:
            head = mention.head
            if mention.form is Form.NAME:
                if mention.kind is Kind.PERSON and head.head.lower in ("in", "near"):
                    votes[Kind.PLACE] += _DESCRIPTION_VOTES
                votes[_kind_in_context(mention)] += 1 if head.sentence.is_headline else 2
            elif mention.form is Form.PRONOUN:
                votes[Kind.PERSON] += mention.kind is Kind.PERSON
            elif mention.kind is not Kind.ACT and (
                could_be_person or mention.kind is not Kind.PERSON
            ):
                votes[mention.kind] += _DESCRIPTION_VOTES
        return votes.most_common(1)[0][0]

    @property
    def genders(self) -> set[str]:
        found = {
            THIRD_PERSON[m.head.lower] if m.form is Form.PRONOUN else gender(m)
            for m in self.mentions
        }
        return {"he", "she"} & found

    @property
    def is_headline_only(self) -> bool:
        return all(mention.head.sentence.is_headline for mention in self.mentions)

    def agrees_with(self, other: "Chain") -> bool:
        """Whether the two could be one by kind, age and gender."""
        if self is other or self.kind is not other.kind:
            return False
        ages = {c.age.quantity.number for c in (self, other) if c.age and c.age.quantity}
        own, others = self.genders, other.genders
        return len(ages) < 2 and not (own and others and own.isdisjoint(others))
