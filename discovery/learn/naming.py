"""Names for tables and columns. The reader's labels offer some, and the news has the last word."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import chain, count

import numpy as np

from discovery.english.inflection import plural, with_ing
from discovery.english.lexicon import lexicon
from discovery.reader.weights import KnownNames
from discovery.records import Column, Kind
from discovery.tuples import EntityTuple, Filler
from discovery.vectors import Vector, unit

# A name fits a table if so many of its reports use a word that the name's examples used.
_AGREEING_SHARE = 0.4
_STEM = 4


def _noun_for(trigger: str) -> str:
    """ "Resignation" for resign, and "laying off" where the lexicon knows no noun."""
    verb, _, particle = trigger.partition(" ")
    entry, noun = lexicon().verbs.get(trigger.replace(" ", "_")), lexicon().nouns.get(trigger)
    if noun and (not entry or noun.event_share >= 0.5):
        return trigger
    if entry and entry.act:
        return entry.act.replace("_", " ")
    return f"{with_ing(verb)} {particle}".strip() if entry or particle else trigger


class Namer:
    def __init__(self, kinds: KnownNames, roles: KnownNames) -> None:
        self._kinds, self._roles = kinds, roles

    def table(self, tuples: Sequence[EntityTuple]) -> str:
        """In the plural: "product recalls"."""
        triggers = Counter(each.statement.trigger for each in tuples)
        for name in self._kinds.near(unit(np.sum([each.context for each in tuples], 0))):
            words = {word[:_STEM] for word in (*name.split(), *self._kinds.triggers(name))}
            agreeing = sum(n for trigger, n in triggers.items() if trigger[:_STEM] in words)
            if agreeing >= _AGREEING_SHARE * len(tuples):
                return plural(name)
        return plural(_noun_for(triggers.most_common(1)[0][0]))

    def column(self, centre: Vector, kind: Kind, fillers: Sequence[Filler], taken: Set[str]) -> str:
        nouns = Counter(noun for each in fillers for noun in sorted(each.entity.nouns))
        usual = [noun for noun, n in nouns.most_common(1) if 3 * n >= len(fillers)]
        plain = kind.noun
        # A number at the end is kept for a role's further columns.
        others = chain([f"other {plain}"], (f"role {n} {plain}" for n in count(3)))
        wishes = chain(self._roles.near(centre), usual, [plain], others)
        return next(name for name in wishes if name not in taken)


def description(name: str, columns: Sequence[Column]) -> str:
    *most, last = (f"[{column.name}]" for column in columns)
    return f"{name.capitalize()}, with {', '.join(most)}{' and ' * bool(most)}{last}"
