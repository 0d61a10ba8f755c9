"""Nouns and titles that tell a person's gender."""

from discovery.english.words import word_set
from discovery.entities.mentions import THIRD_PERSON, Form, Mention

MALE = word_set(
    "man boy father son brother husband boyfriend uncle grandfather king mr mr. sir dad "
    "nephew grandson prince lord duke pope spokesman businessman gunman"
)
FEMALE = word_set(
    "woman girl mother daughter sister wife girlfriend aunt grandmother queen actress mrs mrs. ms "
    "ms. miss mom mum niece granddaughter princess lady duchess widow spokeswoman businesswoman"
)


def gender(mention: Mention) -> str | None:
    """The pronoun that a mention calls for, where its words tell."""
    if mention.form is Form.PRONOUN:
        return THIRD_PERSON[mention.head.lower]
    words = {mention.head.lemma, *(c.lemma for c in mention.head.children_by("compound", "appos"))}
    return "he" if words & MALE else "she" if words & FEMALE else None
