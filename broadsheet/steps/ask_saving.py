"""Saved and forgotten requests -> their tables, over all the stored news."""

import msgspec
from sqlalchemy import Connection

from broadsheet.pool import Pool, batches
from broadsheet.steps.analyse import Method
from broadsheet.steps.ask_passages import Passages
from broadsheet.steps.ask_stories import by_meaning
from broadsheet.steps.ask_tables import unpack
from broadsheet.steps.update import Update
from discovery.asking.request import Request
from discovery.asking.understand import named, pattern_of, table_key
from discovery.errors import DiscoveryError
from storage.work import asking, extractions, memory

_STORIES_AT_ONCE = 20_000


def save(connection: Connection, request: Request, typed: str) -> str:
    """Store it within the caller's transaction, for the next run to publish. Return its name."""
    words = request.question.words
    name = asking.free_name(connection, typed, words)
    if not request.roles:
        raise DiscoveryError("No report was found to take columns from. Name them, and save again.")
    patterns = {column: pattern_of(name, column) for column in request.roles}
    request = named(request, name, extractions.published_kinds(connection, patterns))
    asking.save_request(connection, name, words, msgspec.msgpack.encode(request))
    return name


def apply_saved(
    connection: Connection, pool: Pool, method: Method, run_id: int
) -> list[str] | None:
    """Name the new tables. None if no request was due. No article may be waiting."""
    with connection.begin():
        due = [each for each in asking.saved(connection) if each.is_due]
    new_tables = []
    for each in due:
        with connection.begin():
            stories = memory.events_with(connection, "tables", [table_key(each.name)])
        if each.request:
            stories |= _stories(connection, method, unpack(each.request))
        for part in batches(sorted(stories), _STORIES_AT_ONCE) or [()]:
            new_tables += Update(connection, pool, method, revisited=part).publish(run_id)
        with connection.begin():
            asking.applied(connection, each)
    return new_tables if due else None


def _stories(connection: Connection, method: Method, request: Request) -> set[int]:
    """All that may give it a row, with their passages read."""
    question = request.question
    passages = Passages(connection, method, question)
    with connection.begin():
        matching = asking.originals(connection, question.spellings)
        stories = {*matching.values(), *by_meaning(connection, question, request.senses)}
        read = passages.stored(matching)
    passages.read_ahead([id_ for id_ in matching if id_ not in read])
    return stories
