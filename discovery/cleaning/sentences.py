"""Cut a text into sentences, also where the page has lost its line breaks."""

import re
from collections.abc import Iterator

from discovery.english.words import FUNCTION_WORDS, HONORIFICS, word_set

Span = tuple[int, int]

_ABBREVIATIONS = HONORIFICS | word_set(
    "st mt ft jr sr inc corp co ltd bros no nos vs v ave blvd rd dept univ est approx rs etc pvt "
    "jan feb mar apr jun jul aug sep sept oct nov dec ala ariz ark calif colo conn del fla ga ill "
    "ind kan ky la md mass mich minn miss mo mont neb nev okla ore pa tenn va vt wash wis wyo ont"
)
_OPENERS = word_set("the a an it he she they this but in on his her its we i police")
_LETTERED = word_set("class group serie series type plan grade division category vitamin pool")
# With a capital and before a lower-case word, these open a sentence wherever they stand.
_FIRST_WORDS = (
    r"(?:After|According|Although|As|At|But|Despite|During|Following|For|If|In|On|One\ of|Since"
    r"|The|There|These|They|This|When|While|With)\ [a-z\d]|An?\ \w"
)
_NEXT_SENTENCE = r"""
      \s++(?=["'(]?[A-Z0-9À-Ý$£€])
    | (?<=[a-z]{2}\.)(?=[A-Z][a-z ]|[A-Z]{3,9}\ [a-z])
    | (?<=[A-Z\d]{2}\.|\ \d\.|.\)\.)(?=[A-Z][a-z]++,?\ )
"""
_SENTENCE_END = re.compile(
    rf"""
      (?P<stop>[.!?…](?<![.!?…]{{2}})[.!?…]*+) ["')]*+ (?:{_NEXT_SENTENCE})
    | \n\s*+
    | (?P<lost_break>\s(?<=[\w%]\s)\s*+) (?={_FIRST_WORDS})
    | \ [a-z]{{4,16}}+ (?=[A-Z][a-z]{{2}}) | [a-z](?=The\ )   # no space at all
    """,
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"(?<![\w.])[\w.]*+$")
_INITIALS = re.compile(r"(?:\w\.)+\w")
_LONGEST_WORD = 20
_WRAPPED_LINE_END = re.compile(r'\n(?<=[^\n]{39}[^\n.!?"]\n)(?!\s)')
_BROKEN_LINE_END = re.compile(r"\n(?:(?=[a-z,])|(?<=[a-z,] the\n)|(?<=,\n))")
_WRAP_WIDTH = 82


def unwrapped(text: str) -> str:
    """Turn the line ends inside sentences into spaces."""
    is_wrapped = max(map(len, text.split("\n"))) <= _WRAP_WIDTH
    return (_WRAPPED_LINE_END if is_wrapped else _BROKEN_LINE_END).sub(" ", text)


def _ends_sentence(text: str, end: re.Match[str]) -> bool:
    if "\n" in end[0] or not (end["lost_break"] or end["stop"] == "."):
        return True
    before = _LAST_WORD.search(text[max(0, end.start() - _LONGEST_WORD) : end.start()])
    word = before[0].lower() if before else ""
    if end["lost_break"]:
        # In upper-case text a capital shows nothing.
        shouting = text[max(0, end.start() - _LONGEST_WORD) : end.end() + _LONGEST_WORD].isupper()
        return not shouting and word not in FUNCTION_WORDS and word not in _LETTERED
    if len(word) == 1 or word in HONORIFICS:
        return word.isdigit()
    if word in _ABBREVIATIONS or _INITIALS.fullmatch(word):
        return text[end.end() : end.end() + 8].partition(" ")[0].lower() in _OPENERS
    return True


def sentence_spans(text: str) -> Iterator[Span]:
    """Where the sentences and stray lines lie, in a text that is free of markup."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if _ends_sentence(text, end):
            yield start, start + len(text[start : end.end()].rstrip())
            start = end.end()
    yield start, max(start, len(text.rstrip()))
