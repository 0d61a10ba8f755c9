"""Match answers to their articles, and refuse those that do not fit before anything is parsed."""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from crawler.errors import InputError
from crawler.files.answers import Answer
from crawler.text import one_line
from discovery.extractors.examples import Example
from discovery.extractors.heads import plain_words
from discovery.extractors.text import Text
from discovery.records import Article

log = logging.getLogger(__name__)

Entities = dict[str, list[tuple[str, ...]]]


@dataclass
class Key:
    """One article's answers."""

    article: Article
    is_relevant: bool = False
    required: Entities = field(default_factory=dict)
    optional: Entities = field(default_factory=dict)

    def example(self, text: Text) -> Example:
        return Example(text, self.required, self.optional, self.is_relevant)


def roles_in(answers: Sequence[Answer]) -> list[str]:
    return sorted({answer.role for answer in answers if answer.role and not answer.is_optional})


def in_order_of_date(keys: Sequence[Key]) -> list[Key]:
    """Cross-validation keeps neighbours together, and the reports of one story should be such."""
    dated = [(when, place) for place, key in enumerate(keys) if (when := key.article.published_at)]
    undated = [key for key in keys if not key.article.published_at]
    return [keys[place] for _, place in sorted(dated)] + undated


def check_roles(roles: Collection[str], known: Sequence[str], where: str, remedy: str = "") -> None:
    for role in roles:
        if role not in known:
            near = get_close_matches(role, known, n=1)
            hint = f"Did you mean {near[0]!r}?" if near else f"There are: {', '.join(known)}."
            raise InputError(f"There is no role {one_line(role)!r} in {where}. {hint}{remedy}")


def _as_number(name: str) -> str:
    """A spreadsheet drops the zeros from "007"."""
    return name.lstrip("0") if name.isdecimal() else name.casefold()


def _as_written(mention: str, article: Article) -> str | None:
    """The mention, or the number with the commas that a spreadsheet took, if the article has it."""
    words = f" {' '.join(plain_words(f'{article.title} {article.text}'))} "
    spellings = [mention, f"{int(mention):,}"] if mention.isdecimal() else [mention]
    for spelling in spellings:
        if (own := plain_words(spelling)) and f" {' '.join(own)} " in words:
            return spelling
    return mention if mention.strip() and mention in f"{article.title}\n{article.text}" else None


def _more(faults: Sequence[object]) -> str:
    return f" (and {len(faults) - 1} more like it)" if faults[1:] else ""


def match(articles: Sequence[Article], answers: Sequence[Answer], skip_unfound: bool) -> list[Key]:
    """A key for each article. One that no answer names has no event."""
    keys = [Key(article) for article in articles]
    exactly: dict[str, list[Key]] = defaultdict(list)
    loosely: dict[str, list[Key]] = defaultdict(list)
    for key in keys:
        for name in filter(None, {key.article.external_id, key.article.url}):
            exactly[name].append(key)
            loosely[_as_number(name)].append(key)
    strays, unfound = [], []
    for answer in answers:
        named = exactly.get(answer.article) or loosely.get(_as_number(answer.article), [])
        article = repr(one_line(answer.article))
        if len({key.article.text for key in named}) > 1:
            raise InputError(
                f"{answer.place}: {len(named)} different articles are named {article}."
            )
        if not named:
            strays.append(f"{answer.place}: there is no article {article}")
        for key in named:
            key.is_relevant = True
            written = {mention: _as_written(mention, key.article) for mention in answer.mentions}
            unfound += [
                f"{answer.place}: the {one_line(answer.role)} {one_line(mention)!r} "
                f"is not in the article {article}"
                for mention, found in written.items()
                if not found
            ]
            if mentions := tuple(filter(None, written.values())):
                entities = key.optional if answer.is_optional else key.required
                entities.setdefault(answer.role, []).append(mentions)
    if len(strays) == len(answers):
        cause = f"{strays[0]}{_more(strays)}" if strays else "The file of answers has none"
        raise InputError(f"{cause}. An answer names its article by its id or URL.")
    if unfound and not skip_unfound:
        raise InputError(
            f"{unfound[0]}{_more(unfound)}. Copy answers from the text, or add --skip-unfound."
        )
    for faults in filter(None, (strays, unfound)):
        log.warning("Skipped %s%s", faults[0], _more(faults))
    return keys
