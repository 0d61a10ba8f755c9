"""Where a person's name starts and ends, among titles and nicknames."""

from discovery.english.lexicon import NounClass, lexicon
from discovery.english.words import FUNCTION_WORDS, GENERATIONS, HONORIFICS
from discovery.entities.quotes import is_quote, with_paired_quotes
from discovery.parsing.tree import Token

_EVERYDAY_USES, _COMMON_USES = 60, 5
# "John" and "Jack" are nouns for people too, but for other things as well.
_ONLY_PEOPLE = 0.8
_LONGEST_NICKNAME = 3


def is_title(token: Token) -> bool:
    entry = lexicon().nouns.get(token.lemma)
    return token.lower.rstrip(".") in HONORIFICS or (
        entry is not None and entry.noun_class is NounClass.PERSON and entry.people_share > 0.7
    )


def _precedes_person(token: Token, rest: list[Token]) -> bool:
    """Before a first name and surname, a known word is a title or a body."""
    words = [
        word
        for word in rest
        if "-" not in (word.word, word.neighbour(-1)) and word.lower.rstrip(".") not in GENERATIONS
    ]
    if token.lower.rstrip(".") in HONORIFICS:
        return True
    # "John F. Kennedy" and "Martin Okoro Jr." have no word to spare.
    if len(words) < 2 or len(words[0].word.rstrip(".")) == 1:
        return False
    if token.word == rest[-1].word or (
        len(token.word) > 2 and token.word[:3].isalpha() and token.word[:3].isupper()
    ):
        return True
    noun = lexicon().nouns.get(token.lower)
    if noun and is_title(token):
        return noun.people_share > _ONLY_PEOPLE
    everyday = lexicon().verbs.get(token.lower) or noun
    fewest_uses = _COMMON_USES if len(words) > 2 else _EVERYDAY_USES
    return everyday is not None and everyday.uses > fewest_uses


def _with_nickname(tokens: list[Token], first: int, end: int) -> tuple[int, int]:
    """All of `Al "Ace" Lee`, where the recogniser has only its start or its end."""
    opening = with_paired_quotes(tokens[first], tokens[end - 1])[0]
    if opening.i < first:
        given = tokens[max(0, opening.i - 1)]
        is_given_name = given.word.istitle() and given.lower not in FUNCTION_WORDS
        return given.i if is_given_name else opening.i, end
    after = tokens[end : end + _LONGEST_NICKNAME + 3]
    marks = [at for at, token in enumerate(after[:-1]) if is_quote(token)]
    if len(marks) > 1 and marks[0] == 0:
        words = [*after[1 : marks[1]], after[marks[1] + 1]]
        if all(word.word.istitle() for word in words) and words[-1].tag == "NNP":
            return first, words[-1].i + 1
    return first, end


def person_span(head: Token, first: int, end: int) -> tuple[int, int]:
    """Without what stands before the name or after "of"."""
    tokens = head.sentence.tokens
    end = next((t.i for t in tokens[max(first + 1, head.i) + 1 : end] if t.word == "of"), end)
    while first < min(head.i, end - 2) and _precedes_person(tokens[first], tokens[first + 1 : end]):
        first += 1
    return _with_nickname(tokens, first, end)
