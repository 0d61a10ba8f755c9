"""What the roles of two facts show, and the rules that settle it before any judge is asked."""

from collections import Counter
from math import isclose

from discovery.catalogue import Role
from discovery.entities.names import name_words
from discovery.records import Kind
from discovery.rows.facts import are_of_two_genders, is_same
from discovery.rows.outlines import Outline
from discovery.sameness import are_apart
from discovery.tuples import Filler

_LONGEST_FOLLOW_UP = 14
_NAMED = {Kind.PERSON: "person", Kind.PLACE: "place"}
_UNNAMED = {Kind.AGE: "age", Kind.SCORE: "score", Kind.COUNT: "count"}


def _sort(filler: Filler) -> str:
    first = filler.entity.first
    if first.is_named:
        return _NAMED.get(first.kind, "name")
    return _UNNAMED.get(first.kind) or ("description" if first.number is None else "amount")


def _are_near(one: Filler, other: Filler) -> bool:
    """As a rounded figure is to the exact one."""
    a, b = one.entity.first, other.entity.first
    if a.number is None or b.number is None or Kind.AGE in (a.kind, b.kind):
        return False
    return isclose(a.number, b.number, rel_tol=0.06)


def have_other_names(one: Outline, other: Outline) -> bool:
    """As the rows of one list do, or two reports with other people in one role."""
    if not set(one.sources).isdisjoint(other.sources):
        return True
    for at in one.cast.keys() & other.cast.keys():
        role = one.relation.roles[at]
        ours, theirs = ([f for f in each.cast[at] if f.stands_alone] for each in (one, other))
        if ours and theirs and not any(is_same(a, b) for a in ours for b in theirs):
            are_people = all(f.entity.first.kind is Kind.PERSON for f in (*ours, *theirs))
            if are_people or (role.is_usual and not role.is_joint):
                return True
    return False


def _is_late(one: Outline, other: Outline) -> bool:
    return one.days_from(other) > _LONGEST_FOLLOW_UP and one.sentences.isdisjoint(other.sentences)


def are_long_apart(one: Outline, other: Outline) -> bool:
    """With no name that could show them to be one all the same. It is quicker than comparing."""
    roles = (one.relation.roles[at] for at in one.cast if at in other.cast)
    return _is_late(one, other) and not any(role.is_unrepeated for role in roles)


def _of_role(role: Role, ours: list[Filler], theirs: list[Filler]) -> dict[str, int]:
    found: dict[str, int] = {}
    if alike := next((a for a in ours for b in theirs if is_same(a, b)), None):
        found[f"same {_sort(alike)}"] = 1
        if alike.entity.is_named:
            found["same usual name"] = role.is_usual
            found["same name that does not recur"] = role.is_unrepeated
            is_full = _sort(alike) == "person" and len(name_words(alike.entity.value)) > 1
            found["same person who does not recur"] = (
                role.is_unrepeated and role.is_usual and is_full
            )
            found["another of a pair"] = role.is_joint and all(
                any(a.entity.is_named and not any(is_same(a, b) for b in others) for a in own)
                for own, others in ((ours, theirs), (theirs, ours))
            )
        return found
    one, other = (max(own, key=lambda each: each.entity.is_named) for own in (ours, theirs))
    if one.entity.is_named != other.entity.is_named:
        found["name and description"] = 1
    elif _are_near(one, other):
        found["near number"] = 1
    else:
        found[f"other {max(_sort(one), _sort(other))}"] = 1
        found["other usual participant"] = role.is_usual and one.stands_alone and other.stands_alone
        found["other usual detail"] = role.is_usual and one.is_specific and not one.stands_alone
    found["other gender"] = are_of_two_genders(ours, theirs)
    return found


class Comparison:
    """`found` counts what the roles that both facts fill have alike, and what they have not."""

    def __init__(self, one: Outline, other: Outline) -> None:
        self._one, self._other = one, other
        self.found = Counter[str]()
        for at in one.cast.keys() & other.cast.keys():
            if one.cast[at] and other.cast[at]:
                shown = _of_role(one.relation.roles[at], one.cast[at], other.cast[at])
                for name in filter(shown.get, shown):
                    self.found[name] += 1
        self.differences = {name for name in self.found if name.startswith(("other", "another"))}
        self.days = one.days_from(other)
        self.are_dates_apart = are_apart(one.stated, other.stated)
        self.is_one_story = one.fact.story is other.fact.story

    @property
    def is_once(self) -> bool:
        """Then it is the same happening, however late it is told again."""
        is_alike = not self.differences and not self.are_dates_apart
        return is_alike and "same person who does not recur" in self.found

    @property
    def are_two(self) -> bool:
        """Whatever else they share."""
        found = self.found
        # A stranger's term or age must never come to stand beside a name.
        if found["name and description"] and (found["other amount"] or found["other age"]):
            return True
        if found["other gender"] or (_is_late(self._one, self._other) and not self.is_once):
            return True
        if found["same name that does not recur"]:
            return False
        is_elsewhere = found["same person"] and found["other place"]
        return self.are_dates_apart or bool(is_elsewhere and not self.is_one_story)

    @property
    def has_same_parties(self) -> bool:
        found, allowed = self.found, {"other description"}
        # One person's two charges or honours, in one story, are one row.
        if "same person who does not recur" in found and (self.is_one_story or "same age" in found):
            return self.differences <= {*allowed, "other name", "other place", "other usual detail"}
        parties = min(found["same person"] + found["same name"], found["same usual name"])
        return parties > 1 and self.differences <= allowed
