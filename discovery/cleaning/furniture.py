"""Tell prose from datelines, bylines, captions and site furniture."""

import re

from discovery.cleaning.casing import CaseModel
from discovery.cleaning.markup import without_asides
from discovery.english.numbers import NUMBER_WORDS
from discovery.english.words import FUNCTION_WORDS

_MONTH = r"(?i:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6})"
_DAY = rf"(?:{_MONTH}\.?\ \d{{1,2}}(?:,\ \d{{4}})?)"
_PLACE = r"[A-Z][\w.'/-]*+(?:,?\ [A-Z][\w.'/-]*+){0,4}"
_REGION = r",\ [A-Z][\w.]*+(?:\ [A-Z][\w.]*+){0,2}"
_CAPITALS = rf"\b[A-Z]{{2}}[A-Z.'/-]{{1,30}}(?:\ [A-Z.'/-]{{2,30}}){{0,3}}(?:{_REGION}){{0,2}}"
_AGENCY = r"(?:\(\s*+(?:[^()\s]\s*+){2,40}\)|/[^/]{2,30}/)"
_DASH = r"(?:[—–―]|-{2,}|-(?=\s))"
_DATELINE = rf"""
      (?:^{_PLACE}|{_CAPITALS}) (?:,\ {_DAY})? (?:,?\s*+{_AGENCY})? \s*+{_DASH}
    | ^{_PLACE} (?:,\ {_DAY})? (?:\s*+{_AGENCY})? \s*+:
    | \b[A-Z]{{4,}}+(?:\ [A-Z]{{2,}})? (?:,\ {_DAY})? \s*+:
    | {_AGENCY}\s*+{_DASH} | {_DAY}\ {_AGENCY}\s*+: | ^{_PLACE},\ {_DAY}\ {_AGENCY}
"""
_TIMESTAMP = rf"""
      \b\d{{1,2}}[:.]\d\d(?::\d\d)?\s*+(?:[AP]M|[ap]m|[ap]\.m\.)?\s*+(?:[A-Z]{{1,3}}T|UTC)\b
    | \b\d{{1,2}}:\d\d(?::\d\d)?(?:\s*(?:[AP]M|[ap]m))?(?=\s+[A-Z][a-z ])(?!\s+\w+day)
    | (?:^|\b(?:Published|Updated|Posted|Modified)\b\D{{0,12}})
      (?:{_DAY},?|\d{{1,2}}\ \w{{3,9}},?\ \d{{4}})(?!\s*[a-z,\d])
    | \b\d++\s*min(?:ute)?s?\.?\ [Rr]ead\b
    | \b\d++\ (?:minutes?|mins?|hours?|days?)\ ago(?=[\s|]*[A-Z])
"""
_LABEL = r"""
      \b(?:Advertisement|ADVERTISEMENT|Getty\ Images|Skip\ to\ (?:main\ )?content
          |Key\ (?:Takeaways|Points)|Staff\ (?:Writer|Reporter)|Copy\ Link|Link\ Copied
          |Share\ (?:(?:on|to|via)\ [A-Z]\w*+|(?:[Tt]his\ )?(?:[Aa]rticle|[Ss]tory))
          |Read\ [Ff]ull\ (?:[Aa]rticle|[Ss]tory))\b
    | ^(?:Summary|Synopsis|Highlights|Details|Exclusive|Breaking\ News|Introduction|Overview)\s
"""
_OPENING = "|".join(sorted(word.title() for word in {*FUNCTION_WORDS, *NUMBER_WORDS}))
_BYLINE = rf"^(?:By|[A-Z][a-z]+\ by)\ (?:[A-Z][\w.'-]*\ ){{1,4}}?(?=(?:{_OPENING})\ )"
# What comes before one of these, in the same run of text, is no part of the sentence after it.
_PREAMBLE = re.compile(
    rf"""(?=[A-Z\d(/]) (?:{_DATELINE}|{_TIMESTAMP}|{_LABEL}|{_BYLINE})
    [\s|•·:—–-]*+ (?=["']?[A-Z0-9])""",
    re.VERBOSE,
)
_LONGEST_PREAMBLE = 500
_FURNITURE = re.compile(
    r"""\b(?:(?:cookies|javascript|subscri(?:be|ption|bers?)|newsletters?|sign\ (?:up|in)|log\ ?in
        |click|read\ (?:more|also|next)|also\ read|rights\ reserved|privacy\ policy|file\ photo
        |your\ (?:browser|inbox|account|support)|follow\ us|affiliate\ links?|getty
        |(?:article|story)\ continues)\b
      |(?:photo|image|credit|picture|pic)(?:\ by\b|:|/))
      |©|\|.*\||^(?:file|related|watch)\b\s*[-—–:]
    """,
    re.VERBOSE,
)
_MENU = re.compile(r"(?:(?:[A-Z0-9][^\s,]*+|[&|/•·›-])\s++){9,}")
_ARTICLE = re.compile(r"\b(?:The|An?|In|On)\s")
_WORD = re.compile(r"\S+")
_WORDS_OF_A_NAME = 3
_FEWEST_WORDS, _MOST_WORDS = 4, 90
# A list without spaces is one word here, and thousands to the parser.
_MOST_LETTERS = 1000


def _menu_end(menu: str) -> int:
    """The last capitalised words of a menu are the start of the sentence."""
    found = [*_ARTICLE.finditer(menu)][-1:] or [*_WORD.finditer(menu)][-_WORDS_OF_A_NAME:]
    return found[0].start()


def _is_inside_sentence(before: str, preamble: str, shouting: bool) -> bool:
    """A dash after an acronym, or a time of day, may well stand inside a sentence."""
    if before.count("(") > before.count(")"):
        return True
    if shouting:
        # Capitals mark no dateline here, so ask whether these words would have them anyway.
        words = without_asides(CaseModel([]).restore(before + preamble)).split()
        return any(word.islower() and len(word) > 2 for word in words)
    words = before.split()
    reads_on = 6 * sum(word in FUNCTION_WORDS for word in words) > len(words) > 0
    return reads_on and not re.match(r"[A-Z]{5}", preamble)


def prose_start(run: str) -> int:
    """Where the sentence begins, after whatever the page has put in front of it."""
    start = len(run) - len(run.lstrip(" \t•·-–—×#"))
    shouting = run.isupper()
    while preamble := _PREAMBLE.search(run[start : start + _LONGEST_PREAMBLE]):
        if _is_inside_sentence(run[start : start + preamble.start()], preamble[0], shouting):
            break
        start += preamble.end()
    if not shouting and (menu := _MENU.match(run, start)):
        start += _menu_end(menu[0])
    return start


def is_prose(sentence: str) -> bool:
    words = without_asides(sentence).split()
    if not _FEWEST_WORDS <= len(words) <= _MOST_WORDS or _FURNITURE.search(sentence.lower()):
        return False
    if sum(map(len, words)) > _MOST_LETTERS:
        return False
    finished = sentence.rstrip("\"') ").endswith((".", "!", "…"))
    if sentence.isupper():
        return finished
    # A list of names has few lower-case words, but a menu has no commas.
    lower_case = sum(word[0].islower() or (finished and word.endswith(",")) for word in words)
    return lower_case >= (0.2 if finished else 0.55) * len(words) and not sentence.endswith("?")
