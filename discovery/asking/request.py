"""A question as it was understood. What it makes of a story depends on that story alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace as changed
from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from discovery.asking.columns import role_name
from discovery.asking.marks import Mark, judged
from discovery.asking.passages import Aside
from discovery.asking.question import Question
from discovery.asking.relevance import Candidate, candidates
from discovery.asking.senses import Sense
from discovery.catalogue import Catalogue, Relation
from discovery.reader.weights import Judge, KnownNames, log_odds
from discovery.records import Row, Table
from discovery.rows.apply import apply
from discovery.rows.facts import Fact, facts_of
from discovery.rows.rows import tables_of
from discovery.tuples import EntityTuple, Filler
from discovery.vectors import Vector

_LEAST_RELEVANT = 0.3
_MARKED = 0.95
# Every report that is let in lies at the centre of the one table.
CENTRE = np.ones(1, np.float32)


class Names(Struct, frozen=True):
    kinds: KnownNames
    roles: KnownNames


def value_signals(filler: Filler, report: EntityTuple, role: str) -> dict[str, float]:
    first = filler.entity.first
    return {
        "argument": log_odds(filler.argument.probability) / 10,
        f"role {role}": 1,
        f"role {role} holds {first.kind}": 1,
        f"role {role} is named {first.is_named}": 1,
        "far": filler.argument.sentence != report.statement.sentence,
    }


def _dated(fact: Fact) -> Fact:
    """What is only told in asides has no date unless they give one. By their days it was folded."""
    if not all(isinstance(claim.source.statement, Aside) for claim in fact.claims):
        return fact

    def recalled(report: EntityTuple) -> EntityTuple:
        return changed(report, statement=replace(report.statement, is_recalled=True))

    return Fact([changed(claim, source=recalled(claim.source)) for claim in fact.claims])


class Request(Struct, frozen=True, kw_only=True, dict=True):
    """`roles` has, for each column, the reader's names of the roles that fill it."""

    question: Question
    senses: tuple[Sense, ...]
    relevance: Judge
    soundness: Judge
    values: Judge
    roles: dict[str, list[str]]
    relation: Relation
    # Columns that the reports could fill too.
    unused: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    # The keys of the reports behind marked rows, which stay for as long as their marks do.
    marked: frozenset[int] = frozenset()

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(relations=(self.relation,))

    @property
    def parts(self) -> list[tuple[list[str], Vector]]:
        """The columns that share their roles, and the direction that stands for those."""
        sharing = defaultdict(list)
        for column, roles in self.roles.items():
            sharing[roles[0] if roles else f"[{column}]"].append(column)
        return list(zip(sharing.values(), np.eye(len(sharing), dtype=np.float32), strict=True))

    def tuples(self, found: Iterable[Candidate], names: Names) -> Iterator[EntityTuple]:
        """The relevant reports, with each filler at the centre of its column."""
        axis = {name: at for own, at in self.parts for name in self.roles[own[0]]}
        for each in found:
            report = each.report
            is_marked = bool(self.marked) and each.key in self.marked
            relevance = _MARKED if is_marked else self.relevance(each.signals)
            fillers = []
            for filler in report.fillers if relevance >= _LEAST_RELEVANT else ():
                if (role := role_name(filler, names.roles)) in axis:
                    argument = filler.argument
                    if not is_marked:
                        sure = self.values(value_signals(filler, report, role))
                        argument = replace(argument, probability=sure)
                    fillers.append(changed(filler, role=axis[role], argument=argument))
            if fillers:
                sound = _MARKED if is_marked else self.soundness(each.doubts)
                statement = replace(
                    report.statement, probability=relevance * sound, kind_clarity=relevance
                )
                yield changed(report, statement=statement, fillers=fillers, signature=CENTRE)

    def facts(self, reports: Sequence[EntityTuple], names: Names) -> list[Fact]:
        found = candidates(self.question, self.senses, reports, names.kinds)
        return facts_of(apply(list(self.tuples(found, names)), self.catalogue).claims)

    def rows(self, folded: Iterable[Fact], min_confidence: float) -> list[tuple[Row, Mark | None]]:
        """Each with its mark. Facts of other tables are passed over."""
        own = (_dated(fact) for fact in folded if fact.table == self.relation.table.key)
        (table,) = tables_of(own, self.catalogue, min_confidence)
        return [judged(row, self.marks) for row in table.rows]

    def table(self, folded: Iterable[Fact], min_confidence: float) -> Table:
        """Without the rows that were marked wrong."""
        rows = (
            row for row, mark in self.rows(folded, min_confidence) if row.confidence or not mark
        )
        return replace(self.relation.table, rows=tuple(rows))
