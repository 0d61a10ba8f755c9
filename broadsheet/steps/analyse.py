"""Originals -> stored parses and readings."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import msgspec
from sqlalchemy import Connection

from broadsheet.home import Home
from broadsheet.models import locate_model, model_release
from broadsheet.pool import Pool, batches
from broadsheet.progress import stage
from broadsheet.settings import load_settings
from discovery.analysis import LATER_SENTENCES, Parser, read
from discovery.entities import census
from discovery.parsing.parse import Parse
from discovery.reader import weights
from discovery.reader.reading import Reader
from discovery.reader.reports import Report
from discovery.reading.records import Reading
from discovery.records import Article
from discovery.settings import DiscoverySettings
from storage.bulk import digest
from storage.intake.articles import load_articles
from storage.work import analyses

log = logging.getLogger(__name__)

# Small, so that no core idles long while another ends the last one.
BATCH = 40

Packed = dict[int, bytes]


@dataclass(frozen=True)
class Method:
    """How articles are analysed. What was stored under another recipe is made again."""

    model: Path
    weights: Path
    settings: DiscoverySettings
    workers: int = 0

    @property
    def parse_recipe(self) -> str:
        shaping = self.settings.lead_words, LATER_SENTENCES, self.settings.coreference
        shortcuts = weights.shortcuts(self.weights) if self.settings.skims else []
        return digest([model_release(self.model), shaping, *shortcuts]).hex()

    @property
    def reading_recipe(self) -> str:
        reader = weights.fingerprint(self.weights)
        return digest([self.parse_recipe, reader, self.settings.tuples]).hex()

    @property
    def recipe(self) -> str:
        """Of events and tables."""
        return digest([self.reading_recipe, self.settings, census.VERSION]).hex()


def method_of(home: Home) -> Method:
    settings = load_settings(home.settings_file)
    own = settings.reader and home.folder / Path(settings.reader).expanduser()
    model = locate_model(settings.model, home.folder)
    return Method(model, own or weights.SHIPPED, settings.discovery, settings.workers)


def analyse(connection: Connection, pool: Pool, method: Method, wanted: Iterable[int]) -> None:
    """Read those of the articles that have no reading, saving batch by batch."""
    parse_recipe, recipe = method.parse_recipe, method.reading_recipe
    with connection.begin():
        ids = analyses.unread(connection, recipe, wanted)
    if not ids:
        return

    def load(batch: Sequence[int]) -> tuple[dict[int, Article], Packed]:
        with connection.begin():
            stored = analyses.load_parses(connection, batch, parse_recipe)
            return load_articles(connection, batch), stored

    with stage("Analysing", len(ids)) as advance:
        for parses, readings in pool.map(partial(_analyse, method), map(load, batches(ids, BATCH))):
            with connection.begin():
                analyses.save_parses(connection, parses, parse_recipe)
                analyses.save_readings(connection, readings, recipe)
            advance(len(readings))


def _analyse(method: Method, job: tuple[Mapping[int, Article], Packed]) -> tuple[Packed, Packed]:
    """Return the new parses and all readings. spaCy is loaded only if a parse is missing."""
    articles, stored = job
    parses = {}
    for id_, packed in stored.items():
        with suppress(msgspec.DecodeError):  # A parse in another layout is as good as none.
            parses[id_] = msgspec.msgpack.decode(packed, type=Parse)
    missing = [id_ for id_ in articles if id_ not in parses]
    encode, reader = msgspec.msgpack.encode, reader_of(method.weights)
    if missing:
        skimmer = reader.skimmer if method.settings.skims else None
        parsed = parser_of(method).parse([articles[i] for i in missing], skimmer)
        parses.update(zip(missing, parsed, strict=True))
    readings = _readings(articles, parses, reader, method.settings)
    return (
        {id_: encode(parses[id_]) for id_ in missing},
        {id_: encode(reading) for id_, reading in readings},
    )


def _readings(
    articles: Mapping[int, Article],
    parses: Mapping[int, Parse],
    reader: Reader,
    settings: DiscoverySettings,
) -> Iterator[tuple[int, Reading]]:
    """One odd article must not stop every night. A second in a batch shows a wider fault."""
    has_failed = False
    for id_, article in articles.items():
        try:
            reading = read(article, parses[id_], reader, settings)
        except Exception as error:
            if has_failed or isinstance(error, MemoryError):
                raise
            log.warning("Article %d could not be read, and gives no rows: %r", id_, error)
            reading, has_failed = read(article, Parse([]), reader, settings), True
        yield id_, reading


def reports_of(method: Method, articles: Sequence[Article]) -> Iterator[tuple[Parse, list[Report]]]:
    """What the reader finds in each whole lead, on all cores. Nothing is stored."""
    jobs = [articles[start : start + BATCH] for start in range(0, len(articles), BATCH)]
    with Pool(method.workers, len(jobs)) as pool, stage("Reading", len(articles)) as advance:
        for batch in pool.map(partial(_reports, method), jobs):
            yield from batch
            advance(len(batch))


def _reports(method: Method, articles: Sequence[Article]) -> list[tuple[Parse, list[Report]]]:
    reader = reader_of(method.weights)
    return [(parse, reader.read(parse.sentences)) for parse in parser_of(method).parse(articles)]


@lru_cache(maxsize=1)
def parser_of(method: Method) -> Parser:
    return Parser(method.model, method.settings)


def reader_of(folder: Path) -> Reader:
    """A server outlives the weights that it first found there."""
    return _loaded(folder, weights.fingerprint(folder), *weights.shortcuts(folder))


@lru_cache(maxsize=1)
def _loaded(folder: Path, *_fingerprints: str) -> Reader:
    return Reader(folder)
