"""Gives finished rows their countries, positions and currencies, by the articles that each cites.

Nothing else bears on a row, so a night gives what a rebuild gives.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from discovery.money import currencies
from discovery.places.gazetteer import Location
from discovery.places.locating import locate
from discovery.places.setting import Cues, Setting
from discovery.records import BEFORE_LOCATION, Article, Cell, Discovery, Entity, Kind, Row, Table

Load = Callable[[Sequence[int]], Mapping[int, Article]]

# Bounds the memory that whole articles take.
_ROWS_AT_ONCE = 1000


def situate(found: Discovery, load: Load) -> Discovery:
    """`load` fetches articles by id. Namesakes in different places become different entities."""
    situator = _Situator(found.entities, load)
    tables = situator.tables(found.tables)
    used = {cell.entity_key for table in tables for row in table.rows for cell in row.cells}
    return Discovery(tables, tuple(situator.entities[key] for key in sorted(filter(None, used))))


def at_usual_place(entity: Entity) -> Entity:
    """Where its name alone puts it: Paris in France, and Springfield nowhere."""
    if entity.kind is not Kind.PLACE:
        return entity
    return replace(entity, **locate(entity.name, Setting(), is_place=False)._asdict())


def placed(entity: Entity, where: Location) -> Entity:
    """The entity if that is where it lies, or else a namesake whose key says where it does."""
    if where == (entity.country, entity.region, entity.latitude, entity.longitude):
        return entity
    key = BEFORE_LOCATION.join([entity.key, *("" if part is None else str(part) for part in where)])
    return replace(entity, key=key, aliases=(), **where._asdict())


class _Situator:
    def __init__(self, entities: Sequence[Entity], load: Load) -> None:
        self.entities = {entity.key: at_usual_place(entity) for entity in entities}
        self._load = load

    def tables(self, tables: Sequence[Table]) -> tuple[Table, ...]:
        columns = [{c.name for c in table.columns if c.kind is Kind.PLACE} for table in tables]
        rows = [list(table.rows) for table in tables]
        # A story's rows come together, whatever their tables, so that its articles are read once.
        due = sorted(
            (row.event_id, table, at)
            for table, own in enumerate(rows)
            for at, row in enumerate(own)
            if any(self._is_due(cell, columns[table]) for cell in row.cells)
        )
        for start in range(0, len(due), _ROWS_AT_ONCE):
            batch = due[start : start + _ROWS_AT_ONCE]
            cited = {id_ for _, table, at in batch for id_ in _cited(rows[table][at].cells)}
            articles, cues = self._load(sorted(cited)), cache(Cues.of)
            for _, table, at in batch:
                rows[table][at] = self._row(rows[table][at], columns[table], articles, cues)
        return tuple(replace(t, rows=tuple(own)) for t, own in zip(tables, rows, strict=True))

    def _is_due(self, cell: Cell, columns: set[str]) -> bool:
        units = cell.unit, *(each.unit for each in cell.evidence)
        return self._names_place(cell, columns) or any(map(currencies.is_open, units))

    def _names_place(self, cell: Cell, columns: set[str]) -> bool:
        kind = self.entities[cell.entity_key].kind if cell.entity_key else None
        is_name = kind is not Kind.PERSON and not cell.value.islower()
        return kind is Kind.PLACE or (is_name and cell.column in columns)

    def _row(
        self,
        row: Row,
        columns: set[str],
        articles: Mapping[int, Article],
        cues: Callable[[Article], Cues],
    ) -> Row:
        setting = Setting([cues(articles[id_]) for id_ in _cited(row.cells)])
        cells = (
            self._located(cell, setting, cell.column in columns)
            if self._names_place(cell, columns)
            else _with_currency(cell, articles, cues)
            for cell in row.cells
        )
        return replace(row, cells=tuple(cells))

    def _located(self, cell: Cell, setting: Setting, is_place: bool) -> Cell:
        where = locate(cell.value, setting, is_place)
        entity = self.entities.get(cell.entity_key or "")
        if entity and entity.kind is Kind.PLACE:
            # The value may be "Kenyan", and the entity Kenya.
            where = where if where.country else locate(entity.name, setting, is_place=False)
            entity = placed(entity, where)
            self.entities[entity.key] = entity
        return replace(cell, country=where.country, entity_key=entity.key if entity else None)


def _cited(cells: Sequence[Cell]) -> set[int]:
    return {each.article_id for cell in cells for each in cell.evidence}


def _with_currency(
    cell: Cell, articles: Mapping[int, Article], cues: Callable[[Article], Cues]
) -> Cell:
    """Each article is judged by itself. The cell takes a code on which those with its sum agree."""
    evidence, codes = [], set()
    for each in cell.evidence:
        if each.unit and currencies.is_open(each.unit):
            article = articles[each.article_id]
            unit = currencies.settle(each, article, Setting([cues(article)]))
            if each.number == cell.number and each.unit == cell.unit != unit:
                codes.add(unit)
            each = replace(each, unit=unit)
        evidence.append(each)
    return replace(
        cell, evidence=tuple(evidence), unit=codes.pop() if len(codes) == 1 else cell.unit
    )
