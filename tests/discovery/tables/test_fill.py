"""All names and events here are invented."""

from itertools import product

import pytest
from msgspec.structs import replace

from discovery.corpus import Corpus, count_features, make_events
from discovery.fill.features import sentence_features
from discovery.memory.records import pack, unpack_layout, unpack_sense
from discovery.memory.senses import Senses
from discovery.pipeline import find
from discovery.records import Origin
from discovery.settings import DiscoverySettings
from discovery.tallies import Tallies

FIRST = ["Anna", "Carl", "Eva", "Gary", "Ida", "Karl", "Lena", "Omar"]
LAST = ["Berg", "Dunn", "Frost", "Holt", "Lund"]
PEOPLE = [" ".join(name) for name in product(FIRST, LAST)]
TOWNS = ["Leeds", "Oslo", "Lima", "Perth", "Dublin"] * 8
RESCUES = [
    f"Firefighters rescued {name} from a flood in {town}. "
    f"Firefighters came from the flood in {town}. Aid came from Norway and from Spain."
    for name, town in zip(PEOPLE, TOWNS, strict=True)
]
VERBS, THINGS = ["wrote", "opened", "sold", "won"], ["novel", "bakery", "boat", "prize"]
OTHER_NEWS = [
    f"{name} {verb} a {thing}."
    for name, (verb, thing) in product(PEOPLE, zip(VERBS, THINGS, strict=True))
]
RETURNED = "Firefighters came from the flood in Dublin."
UNPLACED = f"Firefighters rescued Mara Quist from a flood. {RETURNED}"
DOUBTFUL = "Firefighters rescued Tom Reed from a flood in Bern."


class Archive:
    """Learns from some events, and then takes others in by what it has stored."""

    def __init__(self, read_events, rejected=frozenset(), **settings):
        self.read, self.tallies, self.senses = read_events, Tallies(), {}
        self.settings = DiscoverySettings(min_table_quality=0, min_confidence=0.5, **settings)
        found = self.take(RESCUES + OTHER_NEWS, rejected=rejected)
        self.senses = {id_: unpack_sense(pack(sense)) for id_, sense in found.learnt.items()}
        self.layouts = {id_: unpack_layout(pack(own)) for id_, own in found.layouts.items()}

    def take(self, texts, rejected=frozenset(), **settings):
        settings = replace(self.settings, **settings)
        corpus, events = Corpus(settings, self.tallies), make_events(self.read(texts), settings)
        count_features(events, self.tallies)
        corpus.add(events)
        senses = Senses(self.senses, lambda ids: {id_: self.layouts[id_] for id_ in ids})
        return find(corpus, senses, 1000 + len(self.senses), rejected)

    def rescue(self, text, **settings):
        tables = self.take([text], **settings).discovery.tables
        (row,) = (row for table in tables if "rescue" in table.name for row in table.rows)
        return row


@pytest.fixture(scope="module")
def archive(read_events):
    return Archive(read_events)


def test_an_empty_cell_is_filled_from_another_sentence_and_marked(archive, monkeypatch):
    # The article's setting would give the place as well.
    monkeypatch.setattr("discovery.tables.facts.Fact.add_setting", lambda *_: None)
    row = archive.rescue(UNPLACED)
    (cell,) = (cell for cell in row.cells if cell.origin is Origin.FILL)
    (evidence,) = cell.evidence
    assert (cell.column, cell.value) == ("place", "Dublin")
    assert evidence.sentence == RETURNED
    assert evidence.sentence[evidence.start : evidence.end] == "Dublin"
    assert "place" not in {cell.column for cell in archive.rescue(UNPLACED, fill=False).cells}


def test_a_row_just_short_of_confidence_is_added_if_it_is_like_the_others(archive):
    strict = archive.rescue(DOUBTFUL, fill=False).confidence + 0.02
    assert not archive.rescue(DOUBTFUL, fill=False, min_confidence=strict).published
    row = archive.rescue(DOUBTFUL, min_confidence=strict)
    assert (row.published, {cell.origin for cell in row.cells}) == (True, {Origin.FILL})


def test_rows_that_users_reject_count_against_their_like(archive, read_events):
    rejected = {(id_, text.partition(". ")[0] + ".") for id_, text in enumerate(RESCUES[:30])}
    first = sentence_features(read_events(RESCUES[:1])[0][0], 0)

    def margin(own):
        layouts = own.layouts.values()
        (model,) = (layout.fill for layout in layouts if "rescue" in layout.table.name)
        return model.sentences.margins([first])[0, 0]

    assert margin(Archive(read_events, rejected)) < margin(archive) - 1
