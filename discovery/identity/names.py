"""Names that users can type in SQL without quotes."""

import re
import unicodedata
from collections.abc import Iterable, Set
from itertools import chain, count

from discovery.records import Kind

# Postgres cuts names at 63 bytes. The rest is room for "_qualifier" and a number.
_LONGEST_STEM = 44


class Namespace:
    """Hands out distinct names. `filler` is added to a keyword, and stands in for an empty name."""

    def __init__(self, taken: Iterable[str], keywords: Set[str], filler: str) -> None:
        self._taken = set(taken)
        self._keywords = keywords
        self._filler = filler

    def claim(self, proposal: str, distinctions: Iterable[str] = ()) -> str:
        """The proposal if it is free, else with a word that sets it apart, else with a number."""
        stem = _plain(proposal)
        if not stem[:1].isalpha():
            stem = _plain(f"{self._filler} {stem}")
        words = stem.split("_")
        first = f"{stem}_{self._filler}" if stem in self._keywords else stem
        apart = (_plain(f"{stem} {word}") for word in distinctions if _plain(word) not in words)
        return self._first_free(chain([first], apart), first)

    def claim_column(self, proposal: str, kind: Kind) -> str:
        """A keyword, or a name that is taken, is followed by what it holds: to_organization."""
        is_keyword = _plain(proposal) in self._keywords
        return self.claim(f"{proposal} {kind.noun}" if is_keyword else proposal, [kind.noun])

    def claim_beside(self, name: str, suffix: str) -> str:
        """The name of a column that accompanies another, such as price_currency."""
        return self._first_free([f"{name}_{suffix}"], f"{name}_{suffix}")

    def _first_free(self, wishes: Iterable[str], base: str) -> str:
        names = chain(wishes, (f"{base}_{number}" for number in count(2)))
        name = next(n for n in names if n not in self._taken and n not in self._keywords)
        self._taken.add(name)
        return name


def _plain(words: str) -> str:
    letters = unicodedata.normalize("NFKD", words.casefold()).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_STEM].rstrip("_")
