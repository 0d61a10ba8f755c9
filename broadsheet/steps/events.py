"""Stored articles -> copies and groups of comparable articles."""

from collections.abc import Mapping, Sequence

import msgspec
from sqlalchemy import Connection

from broadsheet.pool import Pool, batches
from broadsheet.progress import stage
from discovery.events import COPY_WINDOW, EventSettings, Sketch, find_copies, group_events, sketch
from discovery.records import Article
from storage import analyses
from storage.articles import load_articles

_BATCH = 500


def mark_copies(connection: Connection, pool: Pool, ids: Sequence[int]) -> None:
    """Sketch new articles, and find those that repeat another."""
    if not ids:
        return
    with stage("Finding copies", len(ids)) as advance, connection.begin():
        packed: dict[int, bytes] = {}
        jobs = (load_articles(connection, batch) for batch in batches(ids, _BATCH))
        for done in pool.map(_sketch_all, jobs):
            packed |= done
            advance(len(done))
        earlier = analyses.original_sketches_near(connection, ids, COPY_WINDOW)
        copies = find_copies(_unpacked(packed), _unpacked(earlier))
        analyses.save_sketches(connection, packed, copies)


def group(settings: EventSettings, originals: Mapping[int, bytes]) -> list[list[int]]:
    return group_events(_unpacked(originals), settings)


def _sketch_all(articles: Mapping[int, Article]) -> dict[int, bytes]:
    return {id_: msgspec.msgpack.encode(sketch(article)) for id_, article in articles.items()}


def _unpacked(packed: Mapping[int, bytes]) -> dict[int, Sketch]:
    decoder = msgspec.msgpack.Decoder(Sketch)
    return {id_: decoder.decode(data) for id_, data in packed.items()}
