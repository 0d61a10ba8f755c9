"""Whether those who fill a role come back in other happenings: winners do, the dead do not."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from discovery.entities.names import NameWords, name_words
from discovery.records import Kind
from discovery.sameness import are_apart
from discovery.tuples import EntityTuple, Filler

_FEWEST_NAMES = 15
# Reports of one happening contradict each other now and then.
_MOST_RECURRING = 0.02
_SAME_ROLE = 0.75


def _differ(one: Filler, other: Filler) -> bool:
    a, b = one.entity.first, other.entity.first
    if a.is_named and b.is_named:
        return set(name_words(a.value)).isdisjoint(name_words(b.value))
    # A toll rises within one happening.
    return None not in (a.number, b.number) and a.number != b.number and a.kind is not Kind.COUNT


def _are_two(one: EntityTuple, other: EntityTuple) -> bool:
    def is_contradicted(filler: Filler) -> bool:
        rivals = [f for f in other.fillers if f.is_firm and f.role @ filler.role >= _SAME_ROLE]
        return bool(rivals) and all(_differ(filler, each) for each in rivals)

    if are_apart(one.statement.date, other.statement.date):
        return True
    firm = (each for each in one.fillers if each.is_firm)
    return one.story is not other.story and any(map(is_contradicted, firm))


def is_unrepeated(filled: Mapping[EntityTuple, Sequence[Filler]]) -> bool:
    """`filled` has the fillers that a table's tuples have in the role."""
    by_name: dict[NameWords, list[EntityTuple]] = defaultdict(list)
    for each, own in filled.items():
        for filler in (filler for filler in own if filler.stands_alone):
            by_name[name_words(filler.entity.value)].append(each)
    stories = sum(len({each.story for each in own}) for own in by_name.values())
    again = sum(
        len({each.story for each in later if _are_two(first, each)})
        for first, *later in by_name.values()
    )
    return len(by_name) >= _FEWEST_NAMES and again < _MOST_RECURRING * stories
