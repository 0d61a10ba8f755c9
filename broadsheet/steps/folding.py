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
        replaced: Set[int],
    ) -> None:
        """`facts` are those of the stories that the run has taken so far."""
        self._archive, self._facts_in, self._facts = archive, facts_in, list(facts)
        self._folder = Folder()
        self._ties: dict[int, set[int]] = {}
        self._met: set[Fact] = set()
        self._own = frozenset(archive.taken)
        self._take(archive.sharing_rows(replaced))
        self.remade = set(archive.taken)

    def seek(self, filed_under: Callable[[Set[int]], set[int]]) -> None:
        """`filed_under` gives the stored stories that have a fact under one of these keys."""
        folder, known = self._folder, len(self._facts)
        self._take(filed_under(sought := folder.sought_by(self._facts)))
        self._met = {f for f in self._facts[known:] if not sought.isdisjoint(folder.filed_under(f))}

    def fold(self) -> list[Fact]:
        archive, folder, met, own = self._archive, self._folder, self._met, self._own
        while True:
            self._take(whole := self.remade | archive.sharing_rows(self.remade))
            folded = folder.fold(f for f in self._facts if f.story.id in whole or f in met)
            self._ties = _ties(folded)
            touched = {id_ for ids in map(stories_in, folded) if ids & own for id_ in ids}
            for id_, before in archive.ties(self.remade).items():
                touched |= self._ties[id_].symmetric_difference(before)
            if touched <= self.remade:
                return folded
            self.remade |= touched

    def traces(self, ids: Iterable[int]) -> dict[int, Trace]:
        found = {id_: (set[int](), set[int]()) for id_ in ids}
        for fact in (fact for fact in self._facts if fact.story.id in found):
            tables, filed = found[fact.story.id]
            tables.add(fact.table)
            filed.update(self._folder.filed_under(fact))
        return {id_: Trace(*map(sorted, (*own, self._ties[id_]))) for id_, own in found.items()}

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
