"""The rows of a table that users have judged -> articles with their answers."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator

from sqlalchemy import Connection

from broadsheet.extractors.keys import Key
from broadsheet.steps.analyse import Method
from broadsheet.steps.ask import answer
from broadsheet.steps.ask_tables import unpack
from crawler.errors import InputError
from discovery.asking.marks import Verdict
from discovery.extractors.training import FEWEST_ARTICLES
from storage.browsing import catalog
from storage.browsing.queries import present_name
from storage.intake.articles import load_articles
from storage.work import asking, judged
from storage.work.judged import Mention

log = logging.getLogger(__name__)

_OTHERS_FOR_EACH = 3


def judged_keys(connection: Connection, method: Method, table: str) -> list[Key]:
    """Right rows give the answers, and other rows in their articles count neither way.

    Articles without the event are those of the wrong kind, and others that the table never cites.
    """
    name = present_name(connection, table)
    mentions = defaultdict(list)
    for each in (*judged.mentions(connection, name), *_marked(connection, method, name)):
        mentions[each.article_id].append(each)
    verdicts = {id_: {each.verdict for each in own} for id_, own in mentions.items()}
    right = {id_ for id_, own in verdicts.items() if Verdict.RIGHT in own}
    wrong = {id_ for id_, own in verdicts.items() if own - {None} == {Verdict.WRONG_KIND}}
    others = judged.sample_without(connection, mentions, _OTHERS_FOR_EACH * len(right))
    keys = []
    for id_, article in load_articles(connection, [*right, *wrong, *others]).items():
        keys.append(key := Key(article, id_ in right))
        for each in dict.fromkeys(mentions[id_]) if id_ in right else ():
            if each.verdict in (Verdict.RIGHT, None):
                answers = key.required if each.verdict else key.optional
                answers.setdefault(each.column, []).append((each.text,))
    return keys


def learnable_roles(keys: list[Key], table: str) -> list[str]:
    counts = Counter(role for key in keys for role in key.required)
    if not (roles := sorted(role for role in counts if counts[role] >= FEWEST_ARTICLES)):
        raise InputError(
            f"No column of {table} has right rows in {FEWEST_ARTICLES} articles, which it takes "
            f"to learn one: the most is {max(counts.values(), default=0)}. Mark or review more."
        )
    if few := sorted(counts.keys() - roles):
        log.warning("Too few right rows have %s", ", ".join(few))
    return roles


def _marked(connection: Connection, method: Method, table: str) -> Iterator[Mention]:
    saved = asking.find_request(connection, table)
    if not (saved and saved.request):
        return
    request = unpack(saved.request)
    key = request.relation.table.key
    shown = catalog.shown_as(connection, {key})
    for row, mark in answer(connection, method, request.question).found:
        for cell in row.cells:
            if mark and (key, cell.column) in shown:
                for e in cell.evidence:
                    text = e.sentence[e.start : e.end]
                    yield Mention(e.article_id, shown[key, cell.column][1], text, mark.verdict)
