"""Facts become rows, and each is published or not."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import prod

from msgspec.structs import replace

from discovery.catalogue import Catalogue, Relation
from discovery.records import NUMERIC_KINDS, Evidence, Kind, Row, Table
from discovery.rows.cells import Filled, cells
from discovery.rows.confidence import cell_signals, happening_signals
from discovery.rows.facts import Fact
from discovery.rows.judges import judge
from discovery.sameness import are_apart
from discovery.tuples import ASSERTED

_LEAST_LISTED = 0.35
# A row means the same without words that most of its table's rows lack.
_SURE_DETAIL = 0.94
_SUMMED = (Kind.MONEY, Kind.COUNT)


def filled_cells(fact: Fact, relation: Relation) -> list[Filled]:
    """Nobody has two roles in a row. Where it seems so, two names were taken for one."""
    cast = sorted({position for claim in fact.claims for position in claim.cast})
    filled = [each for at in cast for each in cells(fact, at, relation.roles[at])]
    surest = {each.fillers[0].entity: each for each in sorted(filled, key=lambda f: f.probability)}
    return [
        each
        for each in filled
        if not each.fillers[0].stands_alone or surest[each.fillers[0].entity] is each
    ]


def says_something(filled: Sequence[Filled], relation: Relation) -> bool:
    """A row needs a name or an amount, and one of the participants that its table's rows have.

    One cell is enough if it is a name, and the table has no second such participant: a death
    with its person, or a flood with its place, but no purchase with only its buyer.
    """
    usual = [role for role in relation.roles if role.is_usual]
    main = [role for role in usual if role.columns[0].kind not in NUMERIC_KINDS]
    if main and not any(each.role in main for each in filled):
        return False
    if len(filled) == 1:
        role, entity = filled[0].role, filled[0].fillers[0].entity
        is_whole = all(each is role or each.columns[0].kind is Kind.PLACE for each in main)
        return role.is_usual and entity.is_named and is_whole and not role.is_joint
    return any(each.fillers[0].is_specific for each in filled)


def _best_evidence(fact: Fact, filled: Sequence[Filled]) -> Evidence:
    """The sentence that gives most of the cells, if possible one of the text that tells of it."""
    telling, headlines = set[str](), set[str]()
    for source in (claim.source for claim in fact.claims):
        telling.add(source.reading.sentences[source.statement.sentence])
        headlines.update(source.reading.sentences[: source.reading.headline_clauses])
    spans = [each for own in filled for each in own.cell.evidence]

    def worth(sentence: str) -> float:
        given = sum(any(e.sentence == sentence for e in own.cell.evidence) for own in filled)
        return given + 1.5 * (sentence in telling) - 0.7 * (sentence in headlines)

    best = max(dict.fromkeys(each.sentence for each in spans), key=worth)
    return next(each for each in spans if each.sentence == best)


def _has_name(filled: Sequence[Filled]) -> bool:
    return any(each.role.is_usual and each.fillers[0].stands_alone for each in filled)


def _surest(
    fact: Fact, relation: Relation, filled: list[Filled], least: float
) -> tuple[list[Filled], float]:
    """The cells to show, and their confidence. The weakest go, if that saves the row."""
    happening = judge("happening")(happening_signals(fact, filled))
    chances = [judge("cell")(cell_signals(fact, each, filled)) for each in filled]
    is_wanted = [
        each.role.is_usual or each.cell.number is not None or chance >= _SURE_DETAIL
        for each, chance in zip(filled, chances, strict=True)
    ]
    surest_first = sorted(range(len(filled)), key=lambda at: (not is_wanted[at], -chances[at]))
    wanted = sum(is_wanted)

    def of(count: int) -> tuple[list[Filled], float]:
        kept = sorted(surest_first[:count])
        return [filled[at] for at in kept], round(happening * prod(chances[at] for at in kept), 2)

    for kept, confidence in map(of, (*range(wanted, 0, -1), len(filled))):
        is_meaningful = says_something(kept, relation) and _has_name(kept) == _has_name(filled)
        if confidence >= least and is_meaningful:
            return kept, confidence
    return of(len(filled))


def _row(fact: Fact, relation: Relation, min_confidence: float) -> Row | None:
    if not says_something(filled := filled_cells(fact, relation), relation):
        return None
    filled, confidence = _surest(fact, relation, filled, min_confidence)
    if confidence < min(_LEAST_LISTED, min_confidence):
        return None
    status = fact.status
    return Row(
        event_id=fact.story.id,
        cells=tuple(each.cell for each in filled),
        status=status,
        date=fact.stated_date or fact.first_published,
        confidence=confidence,
        published=confidence >= min_confidence and status in ASSERTED and not fact.is_history,
        best_evidence=_best_evidence(fact, filled),
    )


def _without_echoes(rows: list[Row]) -> list[Row]:
    """A row says nothing of its own if another of its story has all its values.

    That is what remains of a list whose doubtful names were left out.
    """
    values = [{(cell.column, cell.value.casefold()) for cell in row.cells} for row in rows]
    having: dict[object, list[int]] = defaultdict(list)
    kept = []
    for at in sorted(range(len(rows)), key=lambda n: (not rows[n].published, -len(values[n]))):
        row = rows[at]
        keys = [(row.event_id, row.status, value) for value in values[at]]
        near = min((having[key] for key in keys), key=len)
        if not any(
            values[at] <= values[n] and not are_apart(row.stated_date, rows[n].stated_date)
            for n in near
        ):
            kept.append(at)
            for key in keys:
                having[key].append(at)
    return [rows[at] for at in sorted(kept)]


def _without_shared_amounts(rows: Iterable[Row], table: Table) -> Iterable[Row]:
    """One price for two targets stays in the first row alone, so that a plain sum is right."""
    summed = {column.name for column in table.columns if column.kind in _SUMMED}
    counted: set[Evidence] = set()
    for row in sorted(rows, key=lambda each: not each.published):
        kept = [c for c in row.cells if c.column not in summed or counted.isdisjoint(c.evidence)]
        counted.update(each for cell in kept if cell.column in summed for each in cell.evidence)
        if kept:
            yield replace(row, cells=tuple(kept))


def tables_of(facts: Iterable[Fact], catalogue: Catalogue, min_confidence: float) -> list[Table]:
    """Every table of the catalogue, with its share of these facts."""
    rows: dict[int, list[Row]] = defaultdict(list)
    for fact in facts:
        if row := _row(fact, catalogue.by_key[fact.table], min_confidence):
            rows[fact.table].append(row)
    return [
        replace(table, rows=tuple(_without_shared_amounts(_without_echoes(rows[table.key]), table)))
        for table in (relation.table for relation in catalogue.relations)
    ]
