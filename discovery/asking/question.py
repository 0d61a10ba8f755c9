"""What a user asks for."""

import re
import unicodedata
from collections.abc import Iterable, Sequence, Set
from functools import cached_property, lru_cache
from typing import Self

from msgspec import Struct

from discovery.english.inflection import participle
from discovery.english.lexicon import WORDS_CACHED, base_verb, lexicon, singular, verb_of
from discovery.english.words import FUNCTION_WORDS
from discovery.errors import DiscoveryError

MOST_TERMS, MOST_COLUMNS = 6, 12
_LONGEST_WORDS = 200
_COLUMN = re.compile("[a-z][a-z0-9_]{0,39}")
_WORD = re.compile(r"[^\W_]+")
_POSSESSIVE = re.compile(r"['’]s\b", re.IGNORECASE)
_DATES = ("date", "when", "day")

# The base forms that may stand for one of the question's words.
Term = frozenset[str]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@lru_cache(WORDS_CACHED)
def base_forms(word: str) -> frozenset[str]:
    return frozenset({word, singular(word), base_verb(word)} if len(word) > 2 else {word})


def forms_in(text: str) -> set[str]:
    return set().union(*map(base_forms, words_of(text)))


def family(word: str) -> Term:
    """With the verb of a noun and the noun of a verb: "extradition" and "extradite"."""
    forms = base_forms(word)
    verbs = {verb for form in forms if (verb := verb_of(form))}
    acts = {entry.act for form in forms if (entry := lexicon().verbs.get(form)) and entry.act}
    return forms | {each for each in verbs | acts if each.isalnum()}


class Question(Struct, frozen=True, dict=True):
    """Without `columns`, they are proposed."""

    words: str
    columns: tuple[str, ...] = ()

    @classmethod
    def of(cls, words: str, columns: Iterable[str] = (), reserved: Set[str] = frozenset()) -> Self:
        """From what was typed. No column may have a `reserved` name."""
        names = ["_".join(name.lower().replace("-", " ").split()) for name in columns]
        plain = " ".join(words_of(_POSSESSIVE.sub("", unicodedata.normalize("NFC", words))))
        question = cls(plain, tuple(dict.fromkeys(filter(None, names))))
        if len(plain) > _LONGEST_WORDS or not 1 <= len(question.terms) <= MOST_TERMS:
            raise DiscoveryError(
                f"Name a kind of event in one to {MOST_TERMS} words, such as: data breach."
            )
        if len(question.columns) > MOST_COLUMNS:
            raise DiscoveryError(f"Ask for at most {MOST_COLUMNS} columns.")
        for name in question.columns:
            if not _COLUMN.fullmatch(name):
                raise DiscoveryError(
                    f"{name[:50]!r} cannot name a column. Use up to 40 letters from a to z, digits "
                    "and underscores, starting with a letter."
                )
            if name in reserved or name in _DATES:
                own = "event_date" if name in _DATES else name
                raise DiscoveryError(f"Every row has {own} already. Leave out the column {name}.")
        return question

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """One for each word that carries meaning. Words joined by "or" share one."""
        terms: list[Term] = []
        words = self.words.split()
        for before, word in zip(["", *words], words, strict=False):
            if word not in FUNCTION_WORDS:
                terms.append(family(word) | (terms.pop() if before == "or" and terms else set()))
        return tuple(dict.fromkeys(terms))

    @cached_property
    def spellings(self) -> list[list[str]]:
        """For each term, what an index of stems must be asked for: "steal" is also "stole"."""
        irregular = lexicon().verb_forms.items()
        return [
            sorted(
                term
                | {form for form, base in irregular if base in term and form.isalnum()}
                | {participle(form) for form in term if form in lexicon().verbs}
            )
            for term in self.terms
        ]

    def held_by(self, text: str) -> list[bool]:
        """For each term, whether the text has it."""
        forms = forms_in(text)
        return [not forms.isdisjoint(term) for term in self.terms]

    def spread_in(self, text: str) -> int | None:
        """The fewest other words that stand among the terms. None if one is missing."""
        return _spread([base_forms(word) for word in words_of(text)], self.terms)


def _spread(words: Sequence[Set[str]], terms: Sequence[Term]) -> int | None:
    last: dict[Term, int] = {}
    widths = []
    for at, forms in enumerate(words):
        last |= {term: at for term in terms if not term.isdisjoint(forms)}
        if len(last) == len(terms):
            widths.append(max(0, at + 1 - min(last.values()) - len(terms)))
    return min(widths, default=None)
