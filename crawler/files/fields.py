"""A record with anyone's field names, turned into an article."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from crawler.dates import DayOrder, parse_time, time_or_none
from crawler.errors import InputError, Refused
from crawler.files.texts import rendered, whole_text
from crawler.text import has_surrogates, one_line, storable
from discovery.records import Article

Record = Mapping[str, Any]
# Each with its line or number.
Records = Iterator[tuple[int, Record | Refused]]
Reader = Callable[[Path, "Fields"], Records]

MAX_TEXT_CHARS = 1_000_000
_MAX_FIELD_CHARS = 10_000

# Best first. Names are compared without letter case, spaces or punctuation.
_USUAL_NAMES = {
    "text": "text maintext plaintext fulltext articletext storytext textcontent bodytext "
    "articlebody body content contents article story contenttext",
    "title": "title headline articletitle heading webtitle",
    "id": "id externalid articleid storyid storiesid docid uuid guid",
    "url": "url articleurl link weburl canonicalurl respondedurl requestedurl",
    "source": "source sourcename sourcedomain medianame outlet publisher publication sitename "
    "site newspaper domain",
    "published": "published publishedat datepublish datepublished publishdate publisheddate "
    "publishingdate publicationdate pubdate publishedon date datetime timestamp day "
    "webpublicationdate",
    "fetched": "fetched fetchedat datedownload crawldate crawledat collectdate crawled scraped "
    "scrapedat scrapedate retrieved retrievedat downloaded downloadedat accessed",
}
_ABOUT_THE_TEXT = ("meta", "metadata")
_ARTICLE_NAMES = {"external_id": "id", "published_at": "published", "date": "published",
                  "fetched_at": "fetched"}  # fmt: skip
_BLANKS = {"", "null", "none", "nan", "nat", "n/a", "na", "#n/a", "-"}


class RefusedRecord(Refused):
    """A refusal that can still be counted under its outlet and day."""

    def __init__(self, reason: str, detail: str, record: Record) -> None:
        super().__init__(reason, detail)
        self.record = record


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def flattened(record: Record, depth: int = 2) -> Record:
    """With what its objects hold added under names such as "fields.bodyText"."""
    nested = {
        f"{key}.{inner}": value
        for key, held in record.items()
        if depth and isinstance(held, dict)
        for inner, value in flattened(held, depth - 1).items()
    }
    return {**record, **nested} if nested else record


def is_blank(value: object) -> bool:
    return value in (None, [], {}) or str(value).strip().lower() in _BLANKS


class Fields:
    """Finds an article's fields in a record. `chosen` maps our names to the file's."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.chosen = {_ARTICLE_NAMES.get(k.lower(), k.lower()): v for k, v in chosen.items()}
        if unknown := self.chosen.keys() - _USUAL_NAMES.keys():
            raise InputError(
                f"There is no field '{one_line(min(unknown))}'. Use {', '.join(_USUAL_NAMES)}."
            )
        self.seen: set[str] = set()
        self.keys = lru_cache(256)(self._match)

    def _match(self, keys: tuple[str, ...]) -> dict[str, list[str]]:
        by_name = {_plain(key): key for key in reversed(keys)}
        found = self._find(by_name)
        # Of nested fields, those beside the text count. An author's id or a photo's url does not.
        nested = {key: key.rpartition(".") for key in reversed(keys) if "." in key}
        texts = self._find({_plain(name): key for key, (_, _, name) in nested.items()})["text"]
        homes = {
            *_ABOUT_THE_TEXT,
            *(key.rpartition(".")[0] for key in (found["text"] or texts)[:1]),
        }
        inner = {_plain(name): key for key, (home, _, name) in nested.items() if home in homes}
        found = {field: found[field] + more for field, more in self._find(inner).items()}
        self.seen.update(field for field in found if found[field])
        # Factiva's "snippet" is the opening, which its "body" lacks.
        is_body = "text" not in self.chosen and found["text"] == [by_name.get("body")]
        found["opening"] = [by_name["snippet"]] if is_body and "snippet" in by_name else []
        return found

    def _find(self, by_name: Mapping[str, str]) -> dict[str, list[str]]:
        taken = {_plain(name) for name in self.chosen.values()}
        found = {}
        for field, usual in _USUAL_NAMES.items():
            names = [name for name in usual.split() if name not in taken]
            if field in self.chosen:
                names = [_plain(self.chosen[field])]
            found[field] = [by_name[name] for name in names if name in by_name]
        return found

    def values(self, record: Record) -> dict[str, Any]:
        """Return each field's first value that is not blank."""
        values = {}
        for field, keys in self.keys(tuple(record)).items():
            for key in keys:
                value = record[key]
                if isinstance(value, str) and field in ("text", "title", "id"):
                    blank = not value or value.isspace()
                else:
                    blank = is_blank(value)
                if not blank:
                    values[field] = value
                    break
        return values

    def origin(self, record: Record) -> tuple[str | None, datetime | None]:
        """The outlet and time of a record that gives no article, as far as they can be read."""
        values = self.values(record)
        source = _label(values.get("source"))
        time = time_or_none(values.get("published")) or time_or_none(values.get("fetched"))
        return source or None, time

    def article(
        self, record: Record, order: DayOrder, date_column: Callable[[], str | None]
    ) -> tuple[Article, list[Refused]]:
        """Return the article and what was dropped from it, or raise `Refused`.

        `date_column` is asked for only if the record has no date under a name that is known.
        """
        values = self.values(record)
        text = whole_text(values.get("text"), values.get("opening"))
        if len(text) > MAX_TEXT_CHARS:
            raise Refused("too long", f"{len(text):,} characters; the limit is {MAX_TEXT_CHARS:,}")
        dropped = []
        if has_surrogates(text):
            dropped.append(Refused("bad characters", "replaced with U+FFFD"))
        text = storable(text)
        if not text or text.isspace():
            if self.keys(tuple(record))["text"]:
                raise Refused("empty text")
            names = one_line(", ".join(record), 120)
            raise Refused("no text field", f"found {names}; name it with --field text=NAME")
        column = None if "published" in values else date_column()
        if column is not None and not is_blank(record.get(column)):
            values["published"] = record[column]

        def time(field: str) -> datetime | None:
            try:
                return parse_time(values[field], order) if field in values else None
            except Refused as refusal:
                dropped.append(refusal)
                return None

        def label(field: str) -> str | None:
            if (value := _label(values.get(field))) is None:
                limit = f"{_MAX_FIELD_CHARS:,} characters"
                dropped.append(Refused("bad field", f"{field} is not a text of up to {limit}"))
            return value or None

        article = Article(
            text=text,
            title=" ".join((label("title") or "").split()),
            external_id=label("id"),
            url=label("url"),
            source=label("source"),
            published_at=time("published"),
            fetched_at=time("fetched"),
        )
        return article, dropped


def _label(value: object) -> str | None:
    """A short field's text, which is empty if there is none, and None if it is no short text."""
    if isinstance(value, dict):  # NewsAPI's sources and WordPress's titles
        value = value.get("name") or " ".join(rendered(value)) or None
    if isinstance(value, float) and value.is_integer():  # pandas's ids, once one is missing
        value = int(value)
    if isinstance(value, list | dict | bytes) or len(str(value)) > _MAX_FIELD_CHARS:
        return None
    return "" if value is None else storable(str(value)).strip()
