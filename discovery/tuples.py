"""Entity tuples (3.5): participants with their local features, under one global feature."""

from collections.abc import Iterator
from dataclasses import dataclass

from discovery.entities.linking import EventEntity
from discovery.reading.records import Argument, Reading, Statement
from discovery.records import Kind, Status
from discovery.stories import Story
from discovery.vectors import Vector, unit, unpacked

ASSERTED = (Status.HAPPENED, Status.PLANNED)
# Columns are learnt from arguments that are at least so probable.
FIRM = 0.5
# Doubtful reports, and those that lie between two kinds, would found twins and empty tables.
_FIRM_REPORT = 0.7
# A report's kind says most about it, and its roles add little.
_WEIGHT_OF_ROLES = 0.2


@dataclass(slots=True, eq=False)
class Filler:
    """One article's mention of an entity, in the role that its vector describes."""

    entity: EventEntity
    role: Vector
    article_id: int
    argument: Argument

    @property
    def is_firm(self) -> bool:
        return self.argument.probability >= FIRM

    @property
    def is_specific(self) -> bool:
        return self.entity.first.is_specific

    @property
    def stands_alone(self) -> bool:
        """Whether it may have a row of its own, as each of two defendants does."""
        return self.entity.is_named and self.entity.first.kind is not Kind.PLACE


@dataclass(slots=True, eq=False)
class EntityTuple:
    """`signature` blends the global feature with the local ones, and decides on the table."""

    story: Story
    article_id: int
    statement: Statement
    context: Vector
    fillers: list[Filler]
    signature: Vector

    @property
    def reading(self) -> Reading:
        return self.story.readings[self.article_id]

    @property
    def is_firm(self) -> bool:
        """Whether it is likely to give a published row."""
        return (
            self.statement.probability * self.statement.kind_clarity >= _FIRM_REPORT
            and self.statement.status in ASSERTED
            and any(each.is_firm and each.is_specific for each in self.fillers)
        )


def blend(context: Vector, roles: Vector, weight: float) -> Vector:
    return unit(context + weight * unit(roles.sum(0)))


def reported_tuples(story: Story) -> Iterator[EntityTuple]:
    """One for each report, with the reader's vectors as its features."""
    for article_id, reading in story.readings.items():
        entities = story.entities[article_id]
        for statement in reading.statements:
            vectors = unpacked([statement.kind, *(each.role for each in statement.arguments)])
            kind, roles = vectors[0], vectors[1:]
            fillers = [
                Filler(entities[argument.participant], role, article_id, argument)
                for argument, role in zip(statement.arguments, roles, strict=True)
            ]
            signature = blend(kind, roles, _WEIGHT_OF_ROLES)
            yield EntityTuple(story, article_id, statement, kind, fillers, signature)
