"""Fill a home with a year of news, by replaying another's analyses under changed names and dates.

Places, ordinary words and names that are often in the news stay, as they would in a real year.
Articles and readings are replayed, and `broadsheet discover` does the rest. Parses are left out.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import partial

import msgspec
from harness import Home
from sqlalchemy import Connection, func, select

from broadsheet.pool import batches
from discovery.english.lexicon import is_common_word, lexicon
from discovery.reading.records import Reading
from discovery.records import Article
from storage import schema
from storage.database import connect
from storage.intake.articles import add_articles, load_articles
from storage.work import analyses

DAYS = 365
_NAME = re.compile(r"\b[A-Z][a-z]{2,}\b")
_OFTEN = 50
_LETTERS = "aeiou", "bcdfghjklmnpqrstvwxz"


def replay(source: Home, target: Home, size: int, end: date) -> Iterator[int]:
    """Fill the days before `end` evenly, and yield the number of articles after each round."""
    with connect(source("db", "url").strip()) as old, connect(target("db", "url").strip()) as new:
        a = schema.articles.c
        ids = old.scalars(select(a.article_id).order_by(a.published_at, a.article_id)).all()
        recipe = old.scalar(select(schema.readings.c.recipe).limit(1))
        packed = analyses.load_readings(old, ids)
        readings = {id_: msgspec.msgpack.decode(data, type=Reading) for id_, data in packed}
        names = _rare_names(readings.values())
        while (stored := _stored(new)) < size:
            round_, done = divmod(stored, len(ids))
            rename = partial(_renamed, _new_names(names, round_))
            for batch in batches(ids[done : done + size - stored], 2000):
                loaded, articles, read = load_articles(old, batch), [], {}
                for id_ in batch:
                    article, day = loaded[id_], end - timedelta(DAYS - stored * DAYS // size)
                    shift = day - article.published_at.date()
                    stored += 1
                    articles.append(_article(article, str(stored), rename, shift))
                    if id_ in readings:
                        read[stored] = _reading(readings[id_], rename, shift)
                with new.begin():
                    add_articles(new, articles)
                    analyses.save_readings(new, read, recipe)
            yield stored


def _stored(connection: Connection) -> int:
    with connection.begin():
        return connection.scalar(select(func.max(schema.articles.c.article_id))) or 0


def _rare_names(readings) -> list[str]:
    counts = Counter(
        word
        for reading in readings
        for word in {w for p in reading.participants if p.is_named for w in _NAME.findall(p.value)}
    )
    return [
        word
        for word, count in counts.items()
        if count < _OFTEN and not is_common_word(word.lower()) and word not in lexicon().places
    ]


def _new_names(names: list[str], seed: int) -> dict[str, str]:
    """Each keeps its initial and its length, so that acronyms and offsets still hold."""
    shuffled = (random.Random(seed).sample(letters, len(letters)) for letters in _LETTERS)
    cipher = str.maketrans("".join(_LETTERS), "".join(map("".join, shuffled)))
    return {name: name.translate(cipher) for name in names}


def _renamed(names: dict[str, str], text: str) -> str:
    return _NAME.sub(lambda word: names.get(word[0], word[0]), text)


def _article(article: Article, id_: str, rename, shift: timedelta) -> Article:
    return msgspec.structs.replace(
        article,
        external_id=id_,
        url=f"{article.url}?replay={id_}",
        title=rename(article.title),
        text=rename(article.text),
        published_at=article.published_at + shift,
        day=(article.published_at + shift).date(),
    )


def _reading(reading: Reading, rename, shift: timedelta) -> bytes:
    """The reader's vectors are bytes, and stay as they are."""

    def replayed(value: object) -> object:
        if isinstance(value, list | tuple):
            return [replayed(each) for each in value]
        if isinstance(value, date):
            return value + shift
        return rename(value) if isinstance(value, str) else value

    plain = replayed(msgspec.to_builtins(reading, builtin_types=(bytes, date, datetime)))
    return msgspec.msgpack.encode(msgspec.convert(plain, Reading))
