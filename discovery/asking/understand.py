"""A question, the stories that may answer it and the user's marks become a request."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace as changed

from msgspec.structs import replace

from discovery.asking import columns
from discovery.asking.marks import Mark, Verdict, mention_of, taught
from discovery.asking.question import Question
from discovery.asking.relevance import RELEVANCE, SOUNDNESS, Candidate, candidates
from discovery.asking.request import CENTRE, Names, Request, value_signals
from discovery.asking.senses import Sense
from discovery.catalogue import THRESHOLDS, Relation, Role
from discovery.learn.columns import learn_roles
from discovery.learn.naming import Namer, description
from discovery.reader.weights import Judge
from discovery.records import Column, Kind, Table
from discovery.stories import key_of
from discovery.tuples import FIRM, EntityTuple
from discovery.vectors import Vector, packed

# Untaught, it gives each argument the reader's own probability.
_VALUES = Judge(0, {"argument": 10})
_LEEWAY_OF_RELEVANCE, _LEEWAY_OF_READING = 0.9, 0.45
# A user names first the column that they care for most.
_FILLING_THE_FIRST = 0.25


def understand(
    question: Question,
    senses: Sequence[Sense],
    reports: Sequence[EntityTuple],
    marks: Sequence[Mark],
    names: Names,
) -> Request:
    found = list(candidates(question, senses, reports, names.kinds))
    behind = _behind(marks, found)
    lessons = [(each.signals, float(m.verdict is not Verdict.WRONG_KIND)) for m, each in behind]
    of_the_kind = [pair for pair in behind if pair[0].verdict is not Verdict.WRONG_KIND]
    on_reading = [(each.doubts, float(m.verdict is Verdict.RIGHT)) for m, each in of_the_kind]
    # By the untaught judge, so that the columns do not shift under the user's marks.
    likely = [each.report for each in found if RELEVANCE(each.signals) >= FIRM]
    usual = columns.proposed(likely, names.roles)
    wanted = question.columns or usual
    parts = columns.assigned(wanted, likely, names.roles)
    taken = {role.replace(" ", "_") for own in parts.values() for role in own}
    usual = [name for name in usual if not name.endswith("_2")]
    table = Table(key=0, name="", description="", topic="", keywords=(), columns=(), rows=())
    request = Request(
        question=question,
        senses=tuple(senses),
        relevance=taught(RELEVANCE, lessons, _LEEWAY_OF_RELEVANCE),
        soundness=taught(SOUNDNESS, on_reading, _LEEWAY_OF_READING),
        values=taught(_VALUES, list(_on_values(of_the_kind, names)), _LEEWAY_OF_READING),
        roles=parts,
        unused=tuple(name for name in usual if name not in taken),
        relation=Relation(table=table, centre=packed(CENTRE), roles=(), stories=0),
        marks=tuple(marks),
        marked=frozenset(each.key for _, each in behind),
    )
    roles = _roles(request.parts, list(request.tuples(found, names)), names)
    return named(replace(request, relation=replace(request.relation, roles=roles)), "", {})


def pattern_of(name: str, column: str) -> str:
    """By this a column is known again after a rebuild, and never taken for a discovered one."""
    return f"{name}, as asked: {column} [_]"


def table_key(name: str) -> int:
    """The keys of discovered tables are positive."""
    return -abs(key_of(("asked", name)))


def named(request: Request, name: str, kinds: Mapping[str, Kind]) -> Request:
    """`kinds` are those of the columns that are published already, and so must stay."""

    def as_saved(column: Column) -> Column:
        kind = kinds.get(column.name, column.kind)
        return replace(column, kind=kind, patterns=(pattern_of(name, column.name),))

    roles = [replace(r, columns=tuple(map(as_saved, r.columns))) for r in request.relation.roles]
    by_name = {column.name: column for role in roles for column in role.columns}
    own, words = tuple(by_name[column] for column in request.roles), request.question.words
    table = Table(
        key=table_key(name),
        name=name,
        description=description(words, own) if own else words,
        topic="asked for",
        keywords=tuple(words.split()),
        columns=own,
        rows=(),
    )
    return replace(request, relation=replace(request.relation, table=table, roles=tuple(roles)))


def _behind(marks: Sequence[Mark], found: Sequence[Candidate]) -> list[tuple[Mark, Candidate]]:
    """For each mark, the reports that have the most of its mentions."""
    mentions = [{mention_of(f, c.report) for f in c.report.fillers} for c in found if marks]
    pairs: list[tuple[Mark, Candidate]] = []
    for mark in marks:
        spots = mark.spots
        shared = [len(own & spots) for own in mentions]
        most = max([1, *shared])
        pairs += [(mark, each) for each, n in zip(found, shared, strict=True) if n == most]
    return pairs


def _on_values(
    behind: Sequence[tuple[Mark, Candidate]], names: Names
) -> Iterator[tuple[dict[str, float], float]]:
    """A wrong value is one of the row's cells, and nothing tells which."""
    for mark, report in ((mark, each.report) for mark, each in behind):
        shown = [each for each in report.fillers if mention_of(each, report) in mark.spots]
        for filler in shown:
            signals = value_signals(filler, report, columns.role_name(filler, names.roles))
            yield signals, 1 if mark.verdict is Verdict.RIGHT else 1 - 1 / len(shown)


def _roles(
    parts: Sequence[tuple[list[str], Vector]], tuples: Sequence[EntityTuple], names: Names
) -> tuple[Role, ...]:
    """A column is usual if most reports fill it, and so is the one that has most of the names."""
    firm = [each for each in tuples if each.statement.probability >= FIRM]
    filling = [list(_filling(firm, axis)) for _, axis in parts]
    named = [sum(any(f.entity.is_named for f in each.fillers) for each in own) for own in filling]
    least = [_FILLING_THE_FIRST, *[0.5] * (len(parts) - 1)]
    return tuple(
        replace(_role(*part, own, names), is_usual=len(own) > share * len(firm) or n == max(named))
        for part, own, n, share in zip(parts, filling, named, least, strict=False)
    )


def _filling(tuples: Sequence[EntityTuple], axis: Vector) -> Iterator[EntityTuple]:
    for each in tuples:
        if own := [filler for filler in each.fillers if filler.is_firm and filler.role @ axis]:
            yield changed(each, fillers=own)


def _role(own: list[str], axis: Vector, filling: Sequence[EntityTuple], names: Names) -> Role:
    """Typed as a discovered table's would be. Several names in one column make several rows."""
    namer, thresholds = Namer(names.kinds, names.roles), THRESHOLDS["linked"]
    learnt = learn_roles(filling, (), axis[None], namer, thresholds, is_whole=True)
    kind, period = (learnt[0].columns[0].kind, learnt[0].period) if learnt else (Kind.THING, None)
    return Role(
        centre=packed(axis),
        columns=tuple(Column(name=name, kind=kind, patterns=()) for name in own),
        is_usual=False,
        is_joint=len(own) > 1,
        period=period,
    )
