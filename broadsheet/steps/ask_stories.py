"""A question -> the stored stories that may answer it, by their words and by their meaning."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

import msgspec
from sqlalchemy import Connection

from broadsheet.steps.analyse import Method
from broadsheet.steps.stories import load_stories
from discovery.asking.question import Question
from discovery.asking.senses import OF_A_KIND, Sense
from discovery.catalogue import Catalogue
from discovery.errors import DiscoveryError
from discovery.learn.strays import NO_TABLE
from discovery.stories import Story
from discovery.vectors import unpacked
from storage.work import analyses, asking, memory

# A report is filed by its roles too, and a table holds reports that lie off its centre.
_NEAR_STRAY, _NEAR_TABLE = OF_A_KIND - 0.1, OF_A_KIND - 0.25


def by_meaning(
    connection: Connection, question: Question, senses: Sequence[Sense]
) -> Iterator[int]:
    """The stories with a report of such a kind, and the words that the kind does not imply.

    Every report is either a stray or near a table's centre, so no reading has to be opened.
    """
    if not (senses := [sense for sense in senses if any(sense.implies)]):
        return
    learnt = memory.load_catalogue(connection)
    catalogue = msgspec.msgpack.decode(learnt, type=Catalogue) if learnt else Catalogue()
    centres = unpacked([sense.centre for sense in senses])
    near = [set[int]() for _ in senses]
    for strays in memory.load_strays(connection, [NO_TABLE]):
        cosines = centres @ unpacked([each.vector for each in strays]).T
        for stories, own in zip(near, cosines, strict=True):
            stories.update(each.story for each in compress(strays, own >= _NEAR_STRAY))
    for sense, centre, stories in zip(senses, centres, near, strict=True):
        if catalogue.relations:
            keys = compress(catalogue.by_key, catalogue.centres @ centre >= _NEAR_TABLE)
            stories |= memory.events_with(connection, "tables", keys)
        unsaid = compress(question.spellings, (not implied for implied in sense.implies))
        yield from asking.originals(connection, list(unsaid), stories).values()


def stories_of(connection: Connection, method: Method, events: Iterable[int]) -> list[Story]:
    """Without the articles that were removed since the last run."""
    originals, articles = asking.originals(connection, events=events), defaultdict(list)
    if analyses.unread(connection, method.reading_recipe, originals):
        raise DiscoveryError(
            "The articles have yet to be read with this release and these settings. "
            "Run `broadsheet discover`, and ask again."
        )
    for id_, event in originals.items():
        articles[event].append(id_)
    return load_stories(connection, articles, method.settings.min_articles)
