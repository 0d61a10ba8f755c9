"""All mentions of one thing in one article."""

from collections import Counter
from dataclasses import dataclass, field

from discovery.entities.mentions import THIRD_PERSON, Form, Mention
from discovery.entities.names import name_words
from discovery.entities.pronouns import gender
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

    def agrees_with(self, other: "Chain") -> bool:
        """Whether the two could be one by kind, age and gender."""
        if self is other or self.kind is not other.kind:
            return False
        if self.age and other.age and self.age.quantity and other.age.quantity:
            return self.age.quantity.number == other.age.quantity.number
        genders = {
            THIRD_PERSON[m.head.lower] if m.form is Form.PRONOUN else gender(m)
            for m in self.mentions + other.mentions
        }
        return not {"he", "she"} <= genders
