"""Cut a text into sentences, leaving out datelines, bylines, captions and site furniture."""

import re
from collections.abc import Iterator

from discovery.english.numbers import NUMBER_WORDS
from discovery.english.words import FUNCTION_WORDS, HONORIFICS, word_set

Span = tuple[int, int]

_ABBREVIATIONS = HONORIFICS | word_set(
    "st mt ft jr sr inc corp co ltd bros no nos vs v ave blvd rd dept univ est approx rs etc pvt "
    "jan feb mar apr jun jul aug sep sept oct nov dec ala ariz ark calif colo conn del fla ga ill "
    "ind kan ky la md mass mich minn miss mo mont neb nev okla ore pa tenn va vt wash wis wyo ont"
)
_SENTENCE_END = re.compile(
    r"""
      (?<![\w.])(?P<word>[\w.]*) [.!?…]+ ["')]* (?: \s+(?=["'(]?[A-Z0-9À-Ý$£€]) | (?<=[a-z]{2}\.)(?=[A-Z][a-z ]) )
    | \n\s*
    | (?<=[\w%])\s+(?=The\ [a-z\d]|An?\ \w)   # a lost line break
    | (?<=\ [a-z]{4})[a-z]{0,12}(?P<glued>)(?=[A-Z][a-z]{2})
    """,
    re.VERBOSE,
)
_OPENER = word_set("the a an it he she they this but in on his her its we i police")
_LETTERED = word_set("class group serie series type plan grade division category vitamin pool")
_OPENING = "|".join(sorted(word.title() for word in {*FUNCTION_WORDS, *NUMBER_WORDS}))
_DAY = r"(?:(?i:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6})\.?\ \d{1,2}(?:,\ \d{4})?)"
_PLACE = r"[A-Z][\w.'/-]*(?:,?\ [A-Z][\w.'/-]*){0,4}"
_CAPITALS = (
    r"\b[A-Z]{2}[A-Z.'/-]+(?:\ [A-Z.'/-]{2,}){0,3}(?:,\ [A-Z][\w.]*(?:\ [A-Z][\w.]*){0,2}){0,2}"
)
_AGENCY = r"(?:\(\s*(?:[^()\s]\s*){2,40}\)|/[^/]{2,30}/)"
_DASH = r"(?:[—–―]|-{2,}|-(?=\s))"
# What comes before one of these, in the same run of text, is no part of the sentence after it.
_PREAMBLE = re.compile(
    rf"""
    (?: (?:^{_PLACE}|{_CAPITALS}) (?:,\ {_DAY})? (?:,?\s*{_AGENCY})? \s*{_DASH}
      | ^{_PLACE} (?:,\ {_DAY})? (?:\s*{_AGENCY})? \s*:
      | \b[A-Z]{{4,}}(?:\ [A-Z]{{2,}})? (?:,\ {_DAY})? \s*:
      | {_AGENCY}\s*{_DASH} | ^{_PLACE},\ {_DAY}\ {_AGENCY}
      | \b\d{{1,2}}[:.]\d\d(?::\d\d)?\s*(?:[AP]M|[ap]m|[ap]\.m\.)?\s*(?:[A-Z]{{1,3}}T|UTC)\b
      | \b\d{{1,2}}:\d\d(?::\d\d)?(?:\s*(?:[AP]M|[ap]m))?(?=\s+[A-Z][a-z ])(?!\s+\w+day)
      | (?:^|\b(?:Published|Updated|Posted|Modified)\b\D{{0,12}})(?:{_DAY},?|\d{{1,2}}\ \w{{3,9}},?\ \d{{4}})(?!\s*[a-z,])
      | \b\d+\s*min(?:ute)?s?\.?\ [Rr]ead\b | \b\d+\ (?:minutes?|mins?|hours?|days?)\ ago(?=[\s|]*[A-Z])
      | \b(?:Advertisement|ADVERTISEMENT|Getty\ Images|Skip\ to\ (?:main\ )?content)\b
      | ^(?:By|[A-Z][a-z]+\ by)\ (?:[A-Z][\w.'-]*\ ){{1,4}}?(?=(?:{_OPENING})\ )
    )[\s|•·:—–-]*(?=["']?[A-Z0-9])
    """,
    re.VERBOSE,
)
_FURNITURE = re.compile(
    r"""\b(?:cookies|javascript|subscri(?:be|ption|bers?)|newsletters?|sign\ (?:up|in)|log\ ?in
      |click|read\ (?:more|also|next)|also\ read|rights\ reserved|privacy\ policy|file\ photo
      |your\ (?:browser|inbox|account|support)|follow\ us|affiliate\ links?|getty)\b
      |©|\|.*\||\b(?:photo|image|credit|picture|pic)(?:\ by\b|:|/)|^(?:file|related|watch)\b\s*[-—–:]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MENU = re.compile(r"(?:(?:[A-Z0-9][^\s,]*|[&|/•·›-])\s+){9,}")
_MENU_END = re.compile(r"\b(?:The|An?|In|On)\s(?!.*\b(?:The|An?|In|On)\s)")
_NAME_WORDS = re.compile(r"(?:\S+\s+){3}$")
_WRAPPED_LINE_END = re.compile(r'(?<=[^\n]{40})(?<![.!?"])\n(?!\s)')
_WRAP_WIDTH = 82
_FEWEST_WORDS, _MOST_WORDS = 4, 90


def unwrapped(text: str) -> str:
    """Turn the line ends inside sentences into spaces."""
    lines = text.split("\n")
    if max(map(len, lines)) <= _WRAP_WIDTH:
        return _WRAPPED_LINE_END.sub(" ", text)
    return re.sub(r"\n(?=[a-z,])|(?<=[a-z,] the)\n|(?<=,)\n", " ", text)


def _ends_sentence(text: str, end: re.Match[str]) -> bool:
    word = end["word"]
    if end["glued"] is not None:
        return True
    if word is None and "\n" not in end[0]:
        before = text[max(0, end.start() - 20) : end.start()].split()[-1].lower()
        return before not in FUNCTION_WORDS and before not in _LETTERED
    if word is None or "\n" in end[0] or text[end.end("word")] != ".":
        return True
    if len(word) == 1 or word.lower() in _ABBREVIATIONS or re.fullmatch(r"(?:\w\.)+\w", word):
        following = text[end.end() : end.end() + 8].partition(" ")[0].lower()
        return following in _OPENER and word.lower() not in HONORIFICS and len(word) > 1
    return True


def _runs(text: str) -> Iterator[Span]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if _ends_sentence(text, end):
            yield start, start + len(text[start : end.end()].rstrip())
            start = end.end()
    yield start, len(text.rstrip())


def _prose_start(run: str) -> int:
    start = len(run) - len(run.lstrip(" \t•·-–—×#"))
    while preamble := _PREAMBLE.search(run[start : start + 500]):
        before = run[start : start + preamble.start()].split()
        # A dash after an acronym, or a time of day, may well stand inside a sentence.
        in_prose = 6 * sum(word in FUNCTION_WORDS for word in before) > len(before) > 0
        in_aside = sum(word.count("(") - word.count(")") for word in before) > 0
        if in_aside or (in_prose and not re.match(r"[A-Z]{5}", preamble[0])):
            break
        start += preamble.end()
    if not run.isupper() and (menu := _MENU.match(run, start)):
        last = _MENU_END.search(menu[0]) or _NAME_WORDS.search(menu[0])
        start += last.start() if last else 0
    return start


def _is_prose(sentence: str) -> bool:
    words = sentence.split()
    if not _FEWEST_WORDS <= len(words) <= _MOST_WORDS or _FURNITURE.search(sentence):
        return False
    if sentence.isupper():
        return sentence.endswith(".")
    lower_case = sum(word[0].islower() for word in words)
    finished = sentence.rstrip("\"') ").endswith((".", "!", "…"))
    return lower_case >= (0.25 if finished else 0.55) * len(words) and not sentence.endswith("?")


def prose_spans(text: str) -> Iterator[Span]:
    """Where the sentences of running prose lie, in a text that is free of markup."""
    for start, end in _runs(text):
        start += _prose_start(text[start:end])
        if _is_prose(text[start:end]):
            yield start, end
