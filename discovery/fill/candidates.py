"""The mentions that could fill a column, although none of its table's patterns links them."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from discovery.features.reading import SETTING
from discovery.fill.features import Mention
from discovery.mappings.tuples import Event, Slot
from discovery.tables.facts import Fact

Mentions = Callable[[Event], list[Mention]]


class Candidates:
    def __init__(self, facts: Sequence[Fact], mentions: Mentions) -> None:
        self._mentions = mentions
        self.facts: dict[Event, list[Fact]] = defaultdict(list)
        for fact in facts:
            self.facts[fact.event].append(fact)

    def for_slot(self, event: Event, slot: Slot) -> list[Mention]:
        linked = {
            (statement.article_id, argument.sentence, argument.start)
            for fact in self.facts[event]
            for statement in fact.statements
            for _, argument in statement.fillers.values()
            if argument.relation != SETTING
        }
        found = self._mentions(event)
        return [
            m for m in found if m.entity.kind.value == slot.family.value and m.place not in linked
        ]
