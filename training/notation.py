"""Turns the lines of labels/GUIDE.md, which quote their words, into offsets."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from discovery.cleaning.lead import LeadSentence, lead
from discovery.cleaning.markup import without_markup
from discovery.records import Article
from training.labels import Event, Filler, Label, Offsets, offset_of

STATUSES = {"h": "happened", "p": "planned", "d": "denied", "u": "uncertain", "b": "background"}

_BRACKETED = re.compile(r"(?:(.*)\[(.+)\](.*))")


class Locator:
    """Finds quoted words in an article's sentences, and counts what it cannot find."""

    def __init__(
        self, article: Article, sentences: Sequence[LeadSentence], faults: Counter[str]
    ) -> None:
        self._sentences = [(offset_of(article, each), each.readable) for each in sentences]
        self._faults = faults
        self.read = [(start, start + len(text)) for start, text in self._sentences]

    def _find(self, quoted: str) -> list[Offsets]:
        bracketed = _BRACKETED.fullmatch(quoted)
        before, meant, after = (
            r"\s*".join(map(re.escape, re.findall(r"\w+|\S", without_markup(part))))
            for part in (bracketed.groups() if bracketed else ("", quoted, ""))
        )
        if not meant:
            return []
        # "5" is no mention within "2.5" or "5,000".
        opening = r"(?<!\w)(?<!\d[.,])" if meant[0].isalnum() else ""
        closing = r"(?!\w|(?<=\d)[.,]\d)" if meant[-1].isalnum() else ""
        # "US" is not "us".
        is_acronym = quoted.isupper() and len(quoted) <= 4
        pattern = re.compile(
            rf"{before}\s*{opening}({meant}){closing}\s*{after}", 0 if is_acronym else re.IGNORECASE
        )
        found = [
            (start + match.start(1), start + match.end(1))
            for start, text in self._sentences
            for match in pattern.finditer(text)
        ]
        return found or (self._find(bracketed[2]) if bracketed else [])

    def _spans(self, quotes: Iterable[str]) -> list[Offsets]:
        return list(dict.fromkeys(span for quote in quotes for span in self._find(quote.strip())))

    def events(self, lines: Iterable[str]) -> list[Event]:
        events = []
        for line in filter(str.strip, lines):
            kind, status, triggers, *roles = (*(part.strip() for part in line.split("|")), "", "")
            self._faults["lines"] += 1
            if status not in STATUSES or not (found := self._spans(triggers.split(";"))):
                self._faults["lines without status or trigger"] += 1
                continue
            fillers = []
            for role, _, quotes in (each.partition("=") for each in roles if "=" in each):
                self._faults["fillers"] += 1
                if mentions := self._spans(quotes.split("~")):
                    fillers.append(Filler(role.strip().lower().replace("_", " "), mentions))
                else:
                    self._faults["fillers not found"] += 1
            events.append(Event(kind.lower(), STATUSES[status], found, fillers))
        return events


def numbered_blocks(path: Path) -> dict[int, list[str]]:
    """The lines under each `#number`."""
    _, *parts = re.split(r"(?m)^#(\d+) *$", path.read_text("utf-8"))
    return {int(n): b.strip().splitlines() for n, b in zip(parts[::2], parts[1::2], strict=True)}


def invented(path: Path, faults: Counter[str]) -> Iterator[tuple[Article, Label]]:
    """The passages of a file that has their text too, on lines that start with ">"."""
    for number, lines in numbered_blocks(path).items():
        title, *text = (line[1:].strip() for line in lines if line.startswith(">"))
        id_ = f"{path.stem}-{number}"
        article = Article(external_id=id_, title=title, text="\n".join(text))
        locator = Locator(article, lead(article, len(article.text)), faults)
        events = locator.events(line for line in lines if not line.startswith(">"))
        yield article, Label(id_, "invented", locator.read, events)
