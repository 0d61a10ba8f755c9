"""Stored parses -> the tables of the extractors that the settings switch on."""

from collections.abc import Mapping, Sequence

import msgspec
from sqlalchemy import Connection

from broadsheet.pool import batches
from broadsheet.steps.analyse import Method
from discovery.extractors.extractor import Extractor, Filler, loads
from discovery.extractors.text import Text
from discovery.parsing.parse import Parse
from discovery.records import Entity, Table
from discovery.rows.extracted import extracted_table, pattern_of
from discovery.rows.extracted_fillers import Found
from discovery.stories import Story
from storage.work import analyses, extractions, extractors

_BATCH = 200


def table_of_extractor(
    connection: Connection,
    name: str,
    events: Sequence[Story],
    entities: Mapping[str, Entity],
    method: Method,
) -> Table:
    extractor, parse_recipe = loads(extractors.load(connection, name).model), method.parse_recipe
    recipe = parse_recipe + extractions.fingerprint(connection, [name])
    ids = [id_ for event in events for id_ in event.readings]
    packed = extractions.load(connection, name, recipe, ids)
    for batch in batches([id_ for id_ in ids if id_ not in packed], _BATCH):
        parses = analyses.load_parses(connection, batch, parse_recipe)
        new = dict(zip(parses, _extract(extractor, list(parses.values())), strict=True))
        extractions.save(connection, name, recipe, new)
        packed |= new
    decode = msgspec.msgpack.Decoder(list[Found]).decode
    found = {id_: decode(data) for id_, data in packed.items()}
    kinds = {role.name: role.kind for role in extractor.roles}
    # A column keeps its type, whatever a later version was trained on.
    patterns = {role: pattern_of(name, role) for role in kinds}
    kinds |= extractions.published_kinds(connection, patterns)
    return extracted_table(name, kinds, events, found, entities, method.settings.min_confidence)


def _extract(extractor: Extractor, parses: Sequence[bytes]) -> list[bytes]:
    texts = [Text(msgspec.msgpack.decode(parse, type=Parse)) for parse in parses]
    return [msgspec.msgpack.encode(list(map(_found, own))) for own in extractor.apply(texts)]


def _found(filler: Filler) -> Found:
    phrase, quantity = filler.phrase, filler.phrase.mention.quantity
    what = filler.role, filler.probability, filler.entity
    amount = (quantity.number, quantity.unit, quantity.qualifier) if quantity else (None,) * 3
    return Found(*what, phrase.sentence, phrase.start, phrase.end, *amount)
