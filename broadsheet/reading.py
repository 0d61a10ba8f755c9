"""Runs the reader on all cores."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

from broadsheet.home import Home
from broadsheet.models import locate_model
from broadsheet.pool import Pool
from broadsheet.progress import stage
from broadsheet.settings import Settings
from discovery.parsing.parser import SentenceParser
from discovery.reader.articles import ReadArticle, read_articles
from discovery.reader.reading import Reader
from discovery.reader.weights import SHIPPED
from discovery.records import Article

# Small, so that no core idles long while another ends the last one.
_BATCH = 40


def reader_folder(home: Home, settings: Settings) -> Path:
    return home.folder / Path(settings.reader).expanduser() if settings.reader else SHIPPED


def read(home: Home, settings: Settings, articles: Sequence[Article]) -> Iterator[ReadArticle]:
    """In the articles' order. The spaCy model is found before the first."""
    model = locate_model(settings.model, home.folder)
    work = partial(_read, model, reader_folder(home, settings), settings.discovery.lead_words)
    jobs = [articles[start : start + _BATCH] for start in range(0, len(articles), _BATCH)]

    def results() -> Iterator[ReadArticle]:
        with Pool(settings.workers, len(jobs)) as pool, stage("Reading", len(articles)) as advance:
            for batch in pool.map(work, jobs):
                yield from batch
                advance(len(batch))

    return results()


def _read(model: Path, weights: Path, words: int, articles: Sequence[Article]) -> list[ReadArticle]:
    return read_articles(*_loaded(model, weights), articles, words)


@lru_cache(maxsize=1)
def _loaded(model: Path, weights: Path) -> tuple[SentenceParser, Reader]:
    return SentenceParser(model), Reader(weights)
