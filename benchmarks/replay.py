"""Fill a home with news at a million articles a year, by replaying another's under changed names.

Places, ordinary words and names that are often in the news stay, as they would in a real year.
Articles, sketches and readings are replayed, and `broadsheet discover` does the rest. Parses are
left out. Each round deals out the sketches' rare words anew, or it would only copy the one before.
"""

import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from datetime import UTC, date, datetime, timedelta

import msgspec
import numpy as np
from msgspec.structs import replace
from sqlalchemy import Connection, text

from broadsheet.pool import batches
from discovery.english.lexicon import is_common_word, lexicon
from discovery.events.codes import KIND_BITS, KIND_MASK, RARITY_MASK
from discovery.events.sketches import Sketch, codes
from discovery.reading.records import Participant, Reading, Statement
from discovery.records import Article, DatePrecision
from storage import bulk, schema
from storage.intake.articles import add_articles, load_articles
from storage.schema.intake import article_keys, keyed
from storage.work import analyses

_START, _APART = datetime(2023, 1, 1, tzinfo=UTC), timedelta(days=365) / 1_000_000
_NAME = re.compile(r"([A-Z](?<!\w.)[a-z]{2,})\b")
_OFTEN = 50
_LETTERS = "aeiou", "bcdfghjklmnpqrstvwxz"
_FIRST_DAY = {DatePrecision.MONTH: {"day": 1}, DatePrecision.YEAR: {"month": 1, "day": 1}}
# A copy has no reading, and borrows its original's in case it should pass for one.
_USABLE = text(f"""SELECT a.article_id, a.external_id, r.article_id
    FROM {schema.articles} a JOIN {schema.sketches} s USING (article_id)
    JOIN {schema.readings} r ON r.article_id = coalesce(s.copy_of, s.article_id)
    WHERE a.published_at IS NOT NULL ORDER BY a.published_at, 1""")
# As many keys as real articles have, but none is a version of another.
_ADD_KEYS = f"""INSERT INTO {article_keys} SELECT hashint8extended(article_id, seed), article_id
    FROM {schema.articles}, generate_series(1, 4) seed WHERE article_id > (TABLE {keyed});
    UPDATE {keyed} SET up_to = (SELECT max(article_id) FROM {schema.articles})"""


def published_at(article_id: int) -> datetime:
    return _START + article_id * _APART


def size_of(archive: Connection) -> int:
    with archive.begin():
        return bulk.next_id(archive, schema.articles.c.article_id) - 1


class Replay:
    """The source's articles, but for those with an external id in `kept_out`, and their copies."""

    def __init__(self, source: Connection, recipe: str, kept_out: Set[str]) -> None:
        self._source, self._recipe = source, recipe
        usable = {id_: of for id_, name, of in source.execute(_USABLE) if name not in kept_out}
        self._originals = {id_: of for id_, of in usable.items() if of in usable}
        self._readings = dict(analyses.load_readings(source, usable))
        packed = analyses.load_sketches(source, self._originals)
        self._sketches = {i: msgspec.msgpack.decode(own, type=Sketch) for i, own in packed.items()}
        self._names = _rare_names(map(self._reading, self._readings))
        self._terms = _rare_terms(self._sketches.values())

    def fill(self, archive: Connection, size: int) -> None:
        ids = list(self._originals)
        while (stored := size_of(archive)) < size:
            seed, done = divmod(stored, len(ids))
            round_ = _Round(self._names, self._terms, seed)
            for batch in batches(ids[done : done + size - stored], 5000):
                with archive.begin():
                    self._add(archive, dict(enumerate(batch, stored + 1)), round_)
                stored += len(batch)

    def _add(self, archive: Connection, ids: Mapping[int, int], round_: "_Round") -> None:
        """`ids` has the source's id for each new one."""
        loaded, encode = load_articles(self._source, list(ids.values())), msgspec.msgpack.encode
        articles, sketches, readings = [], [], {}
        for new, old in ids.items():
            time = published_at(new)
            articles.append(round_.article(loaded[old], new, time))
            sketches.append((new, time.date(), encode(round_.sketch(self._sketches[old], time))))
            readings[new] = encode(round_.reading(self._reading(self._originals[old]), time))
        # A batch that was stopped has used up ids.
        sequence = f"pg_get_serial_sequence('{schema.articles}', 'article_id')"
        archive.exec_driver_sql(f"SELECT setval({sequence}, {min(ids)}, false)")
        # The text index takes in a whole batch at once more cheaply.
        archive.exec_driver_sql("SET LOCAL gin_pending_list_limit = '1GB'")
        add_articles(archive, articles)
        archive.exec_driver_sql(
            f"SELECT gin_clean_pending_list('{schema.PRIVATE}.articles_by_word')"
        )
        archive.exec_driver_sql(_ADD_KEYS)
        analyses.save_sketches(archive, sketches)
        analyses.save_readings(archive, readings, self._recipe)

    def _reading(self, id_: int) -> Reading:
        return msgspec.msgpack.decode(self._readings[id_], type=Reading)


def _rare_names(readings: Iterable[Reading]) -> list[str]:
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


def _rare_terms(sketches: Iterable[Sketch]) -> np.ndarray:
    each = [np.unique(codes(own.headline + own.text) >> KIND_BITS) for own in sketches]
    terms, counts = np.unique(np.concatenate(each), return_counts=True)
    return terms[counts < _OFTEN]


class _Round:
    def __init__(self, names: list[str], terms: np.ndarray, seed: int) -> None:
        """A name keeps its initial and its length, so that acronyms and offsets still hold."""
        shuffled = (random.Random(seed).sample(letters, len(letters)) for letters in _LETTERS)
        cipher = str.maketrans("".join(_LETTERS), "".join(map("".join, shuffled)))
        self._names = {name: name.translate(cipher) for name in names}
        self._terms, self._dealt = terms, terms.copy()
        for rarity in range(RARITY_MASK + 1):
            alike = terms & RARITY_MASK == rarity
            self._dealt[alike] = np.random.default_rng(seed).permutation(terms[alike])

    def article(self, article: Article, id_: int, time: datetime) -> Article:
        return replace(
            article,
            external_id=str(id_),
            url=f"{article.url}?replay={id_}",
            title=self._renamed(article.title),
            text=self._renamed(article.text),
            published_at=time,
        )

    def sketch(self, sketch: Sketch, time: datetime) -> Sketch:
        words = codes(sketch.headline + sketch.text)
        terms = words >> KIND_BITS
        at = self._terms.searchsorted(terms).clip(max=len(self._terms) - 1)
        terms = np.where(self._terms[at] == terms, self._dealt[at], terms)
        packed, cut = (terms << KIND_BITS | words & KIND_MASK).tobytes(), len(sketch.headline)
        return Sketch(time, packed[:cut], packed[cut:])

    def reading(self, reading: Reading, time: datetime) -> Reading:
        shift = time.date() - reading.publication.day
        renamed = self._renamed(msgspec.json.encode(reading.participants).decode())
        return replace(
            reading,
            published_at=time,
            day=time.date(),
            sentences=tuple(map(self._renamed, reading.sentences)),
            participants=msgspec.json.decode(renamed, type=tuple[Participant, ...]),
            statements=tuple(_shifted(each, shift) for each in reading.statements),
        )

    def _renamed(self, words: str) -> str:
        parts = _NAME.split(words)
        return "".join(map(self._names.get, parts, parts))


def _shifted(statement: Statement, shift: timedelta) -> Statement:
    if not (stated := statement.date):
        return statement
    day: date = (stated.day + shift).replace(**_FIRST_DAY.get(stated.precision, {}))
    return replace(statement, date=replace(stated, day=day))
