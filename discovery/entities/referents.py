"""Which other name the news means by a name. In doubt a name stands for itself."""

from collections import Counter

from discovery.english.lexicon import is_common_word
from discovery.entities.census import (
    MOST_BEARERS,
    Census,
    Item,
    Subject,
    at_home,
    most_first,
    reduced,
)
from discovery.entities.names import is_acronym, spelling
from discovery.entities.shapes import is_known_place, is_team
from discovery.records import Kind

_CLEAR_MAJORITY = 0.8
_ENOUGH_CASES = 3
# One name is so many times as common as another.
_FAR_COMMONER = 5
# Shorter names that sound alike are too often different ones.
_SHORTEST_VARIANT = 8
_BARE_TO_EXPLAINED = 8
_MOST_STEPS = 3


class Referents:
    def __init__(self, census: Census) -> None:
        self._census = census
        self._usual: dict[str, str] = {}

    def usual(self, spelt: str) -> str:
        """The spelling under which a name is filed at all times."""
        if spelt not in self._usual:
            path = [spelt]
            while len(path) <= _MOST_STEPS and (step := self._step(path[-1])) not in path:
                path.append(step)
            # Names that lead to each other must all end at the same one.
            self._usual[spelt] = min(path[path.index(step) :]) if step in path else step
        return self._usual[spelt]

    def person(self, short: str, period: int | None) -> str | None:
        """The one bearer of a lone name or a title who is in the news of those weeks."""
        if period is None or not (found := self._leading(Subject.PEOPLE, short, period)):
            return None
        full, lately = found
        ever = self._bearers(Subject.PEOPLE, short)
        # A surname that is also a given name may be anybody's.
        rivals = ever.total() + self._census.beginning(short)[0] - full.startswith(f"{short} ")
        is_usual = ever[full] >= max(_ENOUGH_CASES, _CLEAR_MAJORITY * rivals)
        return full if is_usual or lately >= max(_FAR_COMMONER, len(ever)) else None

    def body(self, short: str, period: int | None) -> str:
        """Failing a meaning for all times, the one that the news of those weeks gives it."""
        found = None if period is None else self._leading(Subject.OTHERS, short, period)
        if self.usual(short) != short or not found or found[1] < _ENOUGH_CASES:
            return self.usual(short)
        return found[0] if self._explains(found[0], short) else short

    def is_whole_name(self, word: str) -> bool:
        """Whether somebody is often in the news by this one word, which others hardly bear."""
        others = len(self._census.bearers(Subject.PEOPLE, word)) + self._census.beginning(word)[0]
        is_often = self._census.stories(word) >= max(2, _ENOUGH_CASES * others)
        return is_often and not is_common_word(word)

    def owner(self, subject: Subject, short: str) -> str | None:
        """The one who bears nearly all its uses, if there is one."""
        found = self._leading(subject, short, None)
        return found[0] if found else None

    def _bearers(self, subject: Subject, short: str, period: int | None = None) -> Counter[str]:
        """With the likeliest under their usual spellings."""
        merged: Counter[str] = Counter()
        ranked = sorted(self._census.bearers(subject, short, period).items(), key=most_first)
        for place, (full, count) in enumerate(ranked):
            merged[self.usual(full) if place < MOST_BEARERS else full] += count
        return merged

    def _leading(self, subject: Subject, short: str, period: int | None) -> tuple[str, int] | None:
        return _clear_leader(self._bearers(subject, short, period))

    def _step(self, spelt: str) -> str:
        return self._variant(spelt) or self._shorter(spelt) or self._longer(spelt) or spelt

    def _variant(self, spelt: str) -> str | None:
        if self._is_plural(spelt):
            return spelt[:-1]
        alike = self._census.sounding_like(spelt)
        if len(alike) < 2 or len(spelt) < _SHORTEST_VARIANT:
            return None
        commonest = min(alike.items(), key=most_first)[0]
        return None if commonest == spelt or is_known_place(spelt) else commonest

    def _is_plural(self, word: str) -> bool:
        """Of the name of a movement, as "Velmaris" is of "Velmari"."""
        if " " in word or not word.endswith("is") or is_common_word(word):
            return False
        guesses = (self._census.of(each, Item.GUESSED) for each in (word, word[:-1]))
        return all(own.get(Kind.ORGANIZATION, 0) >= _ENOUGH_CASES for own in guesses)

    def _only_bearer(self, short: str) -> str | None:
        """Of a short form that is no lone name of a person, which depends on the time."""
        counts = self._census.bearers(Subject.OTHERS, short)
        if " " in short:
            counts += self._census.bearers(Subject.PEOPLE, short)
        # Neither a firm's products nor the likeliest name with more words are rivals.
        firms = {full: n for full, n in counts.items() if _is_firm(full, short)}
        likeliest, most = min(counts.items(), key=most_first, default=("", 0))
        merged: Counter[str] = Counter()
        for full, count in (firms or counts).items():
            if count == most or not full.startswith(f"{likeliest} "):
                merged[self._variant(full) or full] += count
        found = _clear_leader(merged)
        return found[0] if found else None

    def _explains(self, full: str, short: str) -> bool:
        """The best-known bearer of a short name is the one that nobody spells out."""
        census = self._census
        used = census.shortened(full, short)
        bare = census.stories(short)
        is_short = is_acronym(census.written(short)) and short not in full.split()
        if _is_same_firm(full, short):
            return 0 < bare <= census.stories(full)
        if used >= _ENOUGH_CASES:
            is_short |= _is_firm(full, short) and is_known_place(short)
            return is_short or bare <= _BARE_TO_EXPLAINED * used
        if is_short:
            return len(short) > 2 and 0 < bare <= _ENOUGH_CASES * used
        # One story's longer name is often a headline's words run together.
        return 0 < bare <= used * used and (used > 1 or is_team(full.split()))

    def _is_lent(self, full: str) -> bool:
        """Whether its short forms are others' too, as a surname and a nickname are."""
        return is_team(full.split()) or Kind.PERSON in self._census.of(full, Item.GUESSED)

    def _longer(self, short: str) -> str | None:
        full = self._only_bearer(short)
        return full if full and self._explains(full, short) else None

    def _shorter(self, full: str) -> str | None:
        """A name that is far better known without its last words, as "Velmar" may be."""
        census = self._census
        used = {spelling(alias) for alias in census.of(full, Item.ALIAS)}
        for short in sorted((used | {reduced(full), at_home(full)}) - {full}):
            if not census.stories(short) or self._only_bearer(short) != full:
                continue
            cases, own = census.shortened(full, short), census.stories(full)
            if short == at_home(full):
                is_same = own >= _ENOUGH_CASES or census.stories(short) >= _FAR_COMMONER * own
            elif short == reduced(full):
                is_plain = " " in short and census.stories(short) >= _FAR_COMMONER * own
                is_same = bool(cases) or is_plain or _is_same_firm(full, short)
            else:
                is_same = cases >= max(2, own / 2) and not self._is_lent(full)
            if is_same and not self._explains(full, short) and not is_known_place(short):
                return short
        return None


def _is_firm(full: str, short: str) -> bool:
    return full.startswith(f"{short} ") and short == reduced(full)


def _is_same_firm(full: str, short: str) -> bool:
    """A coined name needs no story to say that "Velmar Holdings" is Velmar."""
    is_coined = not any(map(is_common_word, short.split()))
    return is_coined and not is_known_place(short) and _is_firm(full, short)


def _clear_leader(counts: Counter[str]) -> tuple[str, int] | None:
    leader = min(counts.items(), key=most_first, default=None)
    return leader if leader and leader[1] >= _CLEAR_MAJORITY * counts.total() else None
