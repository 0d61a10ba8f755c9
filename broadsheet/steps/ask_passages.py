"""Articles with a question's words -> readings of their matching passages, which are stored."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import msgspec
from sqlalchemy import Connection

from broadsheet.pool import Pool, batches
from broadsheet.progress import stage
from broadsheet.steps.analyse import Method, Packed, parser_of, reader_of
from discovery import rules
from discovery.asking import passages
from discovery.asking.question import Question
from discovery.parsing.parse import Parse
from discovery.reading.records import Reading
from discovery.records import Article
from discovery.stories import Story
from storage.intake.articles import load_articles
from storage.work import analyses, asking

_BATCH = 10

_Job = tuple[Mapping[int, Article], Packed, Packed]


class Passages:
    """Those of one question. Only `read_ahead` begins transactions of its own."""

    def __init__(self, connection: Connection, method: Method, question: Question) -> None:
        self._connection, self._method, self._question = connection, method, question
        self._key = (
            question.words,
            f"{method.reading_recipe} {rules.fingerprint()} {passages.VERSION}",
        )

    def stored(self, ids: Iterable[int]) -> Packed:
        return asking.load_passages(self._connection, *self._key, ids)

    def read(self, ids: Sequence[int]) -> Packed:
        """Those that are not stored are read here and now."""
        packed = self.stored(ids)
        for batch in batches([id_ for id_ in ids if id_ not in packed], _BATCH):
            new = _read(self._method, self._question, self._job(batch))
            asking.save_passages(self._connection, *self._key, new)
            packed |= new
        return packed

    def read_ahead(self, ids: Sequence[int], most: int | None = None) -> None:
        """On all cores, in order, until `most` of the articles have had something to read."""
        connection, jobs, found = self._connection, batches(ids, _BATCH), 0
        if not jobs:
            return

        def job(batch: Sequence[int]) -> _Job:
            with connection.begin():
                return self._job(batch)

        work = partial(_read, self._method, self._question)
        # A worker takes as long to start as several batches take to read.
        pool = Pool(self._method.workers, len(jobs) // 4)
        with pool, stage("Reading passages", len(ids)) as advance:
            for new in pool.map(work, map(job, jobs)):
                with connection.begin():
                    asking.save_passages(connection, *self._key, new)
                advance(len(new))
                if most is not None and (found := found + sum(map(bool, new.values()))) >= most:
                    break

    def _job(self, ids: Sequence[int]) -> _Job:
        parses = analyses.load_parses(self._connection, ids, self._method.parse_recipe)
        readings = dict(analyses.load_readings(self._connection, ids))
        return load_articles(self._connection, ids), parses, readings


def _read(method: Method, question: Question, job: _Job) -> Packed:
    articles, parses, readings = job
    packed = dict.fromkeys(articles, b"")
    for id_ in parses.keys() & readings.keys():
        known = msgspec.msgpack.decode(readings[id_], type=Reading)
        if found := passages.passages_of(articles[id_], known, question):
            opening = msgspec.msgpack.decode(parses[id_], type=Parse)
            parsed = parser_of(method).parse_passages(found)
            reader = reader_of(method.weights)
            reading = passages.read_passages(articles[id_], opening, parsed, reader)
            packed[id_] = msgspec.msgpack.encode(reading)
    return packed


def deepened(story: Story, packed: Packed, question: Question) -> Story:
    """With the reports of its articles' passages. It is the same story if they have none."""
    decode = msgspec.msgpack.Decoder(Reading).decode
    read = {id_: decode(packed[id_]) for id_ in story.readings if packed.get(id_)}
    both = {
        i: passages.joined(story.readings[i], own, question)
        for i, own in read.items()
        if own.statements
    }
    return Story.of(story.id, {**story.readings, **both}) if both else story
