"""Files -> articles -> texts that an extractor can read."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path

from broadsheet.home import Home
from broadsheet.models import locate_model
from broadsheet.pool import Pool
from broadsheet.progress import stage
from broadsheet.settings import load_settings
from crawler.files import Frame, Problem, read_articles
from discovery.extractors.text import Text
from discovery.extractors.whole import MOST_CHARACTERS, WholeParser
from discovery.parsing.parse import Parse
from discovery.records import Article

log = logging.getLogger(__name__)

# Small, so that no core idles long while another ends the last one.
_BATCH = 40
_PROBLEMS_SHOWN = 5


def load_articles(paths: Sequence[Path | Frame], fields: Mapping[str, str]) -> list[Article]:
    items = list(read_articles(paths, fields))
    lost = [item for item in items if isinstance(item, Problem) and not item.kept]
    for problem in lost[:_PROBLEMS_SHOWN]:
        log.warning("Skipped %s", problem)
    if len(lost) > _PROBLEMS_SHOWN:
        log.warning("Skipped %d in all", len(lost))
    articles = list(dict.fromkeys(item for item in items if isinstance(item, Article)))
    if long := sum(len(article.text) > MOST_CHARACTERS for article in articles):
        log.warning("Articles read only to character %s: %d", f"{MOST_CHARACTERS:,}", long)
    return articles


def parsed(home: Home, articles: Sequence[Article]) -> Iterator[list[Text]]:
    """The articles' texts in order, a batch at a time. The model is found before the first."""
    settings = load_settings(home.settings_file)
    parse = partial(_parse, locate_model(settings.model, home.folder))
    jobs = [articles[start : start + _BATCH] for start in range(0, len(articles), _BATCH)]

    def texts() -> Iterator[list[Text]]:
        with Pool(settings.workers, len(jobs)) as pool, stage("Parsing", len(articles)) as advance:
            for parses in pool.map(parse, jobs):
                yield [Text(each) for each in parses]
                advance(len(parses))

    return texts()


def _parse(model: Path, articles: Sequence[Article]) -> list[Parse]:
    return _parser(model).parse(articles)


@lru_cache(maxsize=1)
def _parser(model: Path) -> WholeParser:
    return WholeParser(model)
