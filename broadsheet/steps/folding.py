"""Folds the facts of a run's stories with stored ones, and finds whose rows that changes.

Stories that share rows form chains, which may run through the whole archive. A run follows a chain
only as far as the folding comes out otherwise than it did.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set

from broadsheet.steps.stories import Archive
from discovery.rows.facts import Fact
from discovery.rows.fold import Folder
from discovery.stories import Story
from storage.work.memory import Trace


def stories_in(fact: Fact) -> set[int]:
    return {claim.source.story.id for claim in fact.claims}


class Folding:
    """`remade` has the ids of the stories whose rows are made anew. The others only lend facts."""

    def __init__(
        self,
        archive: Archive,
        facts_in: Callable[[Sequence[Story]], list[Fact]],
        facts: Iterable[Fact],
        changed: Set[int],
        renamed: Set[int],
    ) -> None:
        """`facts` are those of the stories that the run has taken so far.

        The `changed` stories may have other facts than before, and the `renamed` other entities.
        """
        self._changed, self._own = changed, changed | renamed
        self._archive, self._facts_in, self._facts = archive, facts_in, list(facts)
        self._folder = Folder()
        self._ties: dict[int, set[int]] = {}
        self._sought: set[int] = set()
        self.remade: set[int] = set()

    def fold(self) -> list[Fact]:
        archive, own, due = self._archive, self._own, self._changed
        self.remade, seeking = set(own).union(*archive.ties(due).values()), set[int]()
        while True:
            self._take(whole := self.remade | archive.sharing_rows(self.remade))
            self._seek(due)
            seeking |= due
            met = (f for f in self._facts if f.story.id not in whole and self._is_sought(f))
            folded = self._folder.fold((f for f in self._facts if f.story.id in whole), met)
            self._ties, before = _ties(folded), archive.ties(self.remade)
            touched = {id_ for ids in map(stories_in, folded) if ids & own for id_ in ids}
            touched.update(*(self._ties[i].symmetric_difference(before[i]) for i in before))
            # A fact that has lost its row may find another.
            due = {id_ for id_ in before if not self._ties[id_].issuperset(before[id_])} - seeking
            if touched <= self.remade and not due:
                return folded
            self.remade |= touched

    def traces(self, ids: Iterable[int]) -> dict[int, Trace]:
        found = {id_: (set[int](), set[int]()) for id_ in ids}
        for fact in (fact for fact in self._facts if fact.story.id in found):
            tables, filed = found[fact.story.id]
            tables.add(fact.table)
            filed.update(self._folder.filed_under(fact))
        return {id_: Trace(*map(sorted, (*own, self._ties[id_]))) for id_, own in found.items()}

    def _seek(self, ids: Set[int]) -> None:
        if self._archive.has_stories:
            keys = self._folder.sought_by(fact for fact in self._facts if fact.story.id in ids)
            self._take(self._archive.filed_under(keys - self._sought))
            self._sought |= keys

    def _is_sought(self, fact: Fact) -> bool:
        return not self._sought.isdisjoint(self._folder.filed_under(fact))

    def _take(self, ids: Set[int]) -> None:
        if stories := self._archive.take(ids):
            self._facts += self._facts_in(stories)


def _ties(folded: Iterable[Fact]) -> dict[int, set[int]]:
    ties = defaultdict(set)
    for fact in folded:
        first = fact.story.id
        for other in stories_in(fact) - {first}:
            ties[first].add(other)
            ties[other].add(first)
    return ties
