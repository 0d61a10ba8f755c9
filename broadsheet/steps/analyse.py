"""Originals -> stored parses and readings."""

from collections.abc import Iterable, Mapping, Sequence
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
from discovery.analysis import Parse, Parser, read
from discovery.records import Article
from discovery.settings import DiscoverySettings
from storage.bulk import digest
from storage.intake.articles import load_articles
from storage.work import analyses

BATCH = 100

Packed = dict[int, bytes]


@dataclass(frozen=True)
class Method:
    """How articles are analysed. What was stored under another recipe is made again."""

    model: Path
    settings: DiscoverySettings
    workers: int = 0

    @property
    def parse_recipe(self) -> str:
        """Of parses and readings."""
        shaping = self.settings.lead_words, self.settings.coreference
        return digest([model_release(self.model), shaping]).hex()

    @property
    def recipe(self) -> str:
        """Of events and tables."""
        return digest([self.parse_recipe, self.settings]).hex()


def method_of(home: Home) -> Method:
    settings = load_settings(home.settings_file)
    return Method(locate_model(settings.model, home.folder), settings.discovery, settings.workers)


def analyse(connection: Connection, pool: Pool, method: Method, wanted: Iterable[int]) -> None:
    """Read those of the articles that have no reading, saving batch by batch."""
    recipe = method.parse_recipe
    with connection.begin():
        ids = analyses.unread(connection, recipe, wanted)
    if not ids:
        return

    def load(batch: Sequence[int]) -> tuple[dict[int, Article], Packed]:
        with connection.begin():
            stored = analyses.load_parses(connection, batch, recipe)
            return load_articles(connection, batch), stored

    with stage("Analysing", len(ids)) as advance:
        for parses, readings in pool.map(partial(_analyse, method), map(load, batches(ids, BATCH))):
            with connection.begin():
                analyses.save_parses(connection, parses, recipe)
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
    if missing:
        parses.update(
            zip(missing, _parser(method).parse([articles[i] for i in missing]), strict=True)
        )
    encode = msgspec.msgpack.encode
    return (
        {id_: encode(parses[id_]) for id_ in missing},
        {id_: encode(read(articles[id_], parses[id_])) for id_ in articles},
    )


@lru_cache(maxsize=1)
def _parser(method: Method) -> Parser:
    return Parser(method.model, method.settings)
