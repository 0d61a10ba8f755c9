"""Find amounts in text: "$1.2bn", "12 mln dlrs", "at least a dozen", "seven years"."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from discovery.english import numbers
from discovery.records import Kind


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    kind: Kind
    number: float | None
    unit: str | None = None
    qualifier: str | None = None


def _any(words: Iterable[str]) -> str:
    """Case is ignored in ASCII alone, or a dotless "ı" would match where no table has it."""
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return f"(?a:{'|'.join(map(re.escape, longest_first))})"


_DIGITS = r"\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d{1,6})?|\d{1,15}(?:\.\d{1,6})?"
_WORD_FOR_NUMBER = rf"(?:{_any(numbers.NUMBER_WORDS)})\b"
_TENS = _any(word for word, value in numbers.NUMBER_WORDS.items() if value >= 20)
_ONES = _any(word for word, value in numbers.NUMBER_WORDS.items() if value < 10)
# "Twenty five" is one number, but "two five-year terms" has two.
_SPELT = rf"(?:{_TENS}[ -]{_ONES}\b|{_WORD_FOR_NUMBER})"
_SCALE = rf"(?:{_any(numbers.SCALES)})\b"
_SHORT = rf"(?:{_any(numbers.SHORT_SCALES)})\b"
_PERIOD = rf"(?:{_any(numbers.PERIODS)})"
_UNIT = rf"(?:{_any(numbers.UNITS)})(?!\w)"
_SIGN = rf"(?-i:{_any(numbers.CURRENCY_SIGNS)})"
_PART = rf"(?:{_any(numbers.FRACTIONS)})s?\b"
_FRACTION = rf"[ -]and[ -](?:a|one|three)[ -]{_PART}|\ ?[¼½¾⅓⅔]|[ -][1-7]\ ?/[2-8]\b(?!/)"
# What makes "5-7" a range and not a score.
_MEASURED = rf"[ -]?(?:%|per\ ?cent|pct|{_SCALE}|{_PERIOD}s?\b|{_UNIT})"
_LONE_LETTERS = [sign for sign in numbers.CURRENCY_SIGNS if len(sign) == 1 and sign.isalpha()]
_QUANTITY = re.compile(
    rf"""
    (?<![\w.,:/]) (?<!(?-i:[A-Z])-) (?<!\d{{4}}-) (?<!\d{{4}}-\d\d-)
    (?: (?P<score>\d{{1,3}}[-–]\d{{1,3}}(?:,?\ \d[-–]\d)*) (?![\w/%]|[.,:-]\d|{_MEASURED})
    | (?P<from>(?<=from\ ))? (?P<between>(?<=between\ ))?
      (?: (?P<sign>{_SIGN})\ ?
        | (?P<unit_first>magnitude)(?:\ of)?[ -]
        | (?P<aged>aged?|age\ of)\ )?
      (?: (?P<digits>{_DIGITS}) (?![.,:/]?\d)
        | (?P<spelt>{_SPELT}) (?!-{_PART}|\ {_PART}\ of)
        | (?:(?P<part>half|(?:a|one|two|three)[ -]{_PART})(?:\ of)?[ -])?a(?=[ -]{_SCALE}) )
      (?: (?:(?(digits)[-–]|(?!))|(?(from)(?!)|-?[ -]to[ -])|(?(between)\ and\ |(?!))) {_SIGN}?
          (?P<upper>{_DIGITS}|{_SPELT}) (?=(?:{_FRACTION})?{_MEASURED}|(?(sign)[kmb]\b|(?!))) )?
      (?P<fraction>{_FRACTION})?
      (?(digits) (?P<short>(?(sign)(?:{_SHORT}|\ {_SHORT}(?![-'&]))|[kmb]\b))? )
      (?P<scales>(?:[ -]?{_SCALE})*)
      (?: (?<=hundred)(?:\ and)?\ (?P<rest>{_SPELT})
          (?: (?(between)(?!)|\ (?P<last_scale>(?a:thousand|million))\b) | (?!\ {_SCALE}) ) )?
      (?P<plus>\+|-plus\b)?
      (?: [ -]?(?P<percent>%|per\ ?cent\b|pct\b)
        | (?:\ (?:{_any(numbers.BEFORE_A_PERIOD)}))? (?:\ ?-\ ?|\ )? (?P<period>{_PERIOD})s?\b
          (?: (?P<old>[ -]olds?\b|\ of\ age\b)
            | (?P<and_half>\ and\ a\ half\b)
            | ,?[ -](?:and[ -])?(?P<lesser>\d\d?|{_SPELT})[ -](?P<lesser_period>month|day)s?\b )?
        | [ -]?(?P<currency>{_any(numbers.CURRENCY_WORDS)})\b
        | [ -]?(?P<unit>{_UNIT})
        | (?!\w) )
      (?P<per_share>\ (?:per|a)\ (?:share|shr)\b)?
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_HEDGE = rf"\b({_any(numbers.QUALIFIERS)})[ ]"
_QUALIFIER = re.compile(rf"{_HEDGE}$", re.IGNORECASE)
_LONGEST_QUALIFIER = max(map(len, numbers.QUALIFIERS)) + 1
# In running text "a year" is as often a rate or a date, so these are read only as a whole phrase.
_ONE_OF = re.compile(
    rf"""(?:{_HEDGE})?
    (?: (?P<half>half\ )?an?\ (?P<measure>{_PERIOD}|{_UNIT}) (?P<and_half>\ and\ a\ half)?
        (?:'s?\ .*|\ (?:in|of|behind)\ .*)?
      | (?:an?\ )?(?P<long>{_PERIOD})[ -]?long\b.* )""",
    re.VERBOSE | re.IGNORECASE,
)
_ORDINAL = re.compile(r"(\d{1,4})(?:st|nd|rd|th)|no\. ?(\d{1,4})")
_MINUS = re.compile(r"(?:\b(?:minus|negative)[ -]|(?<!\w)[-−–])$", re.IGNORECASE)
_MAY_HOLD_NUMBER = re.compile(rf"\d|\b(?:{_WORD_FOR_NUMBER}|{_SCALE})")
_WORD = re.compile(r"[a-z]+")
_ALSO_VERBS = ("won", "marks", "crowns")
_TEMPERATURES = ("degree", "°C", "°F")


def _value(text: str) -> float:
    if text[0].isdigit():
        return float(text.replace(",", ""))
    return sum(numbers.NUMBER_WORDS[word] for word in _WORD.findall(text.casefold()))


def _fraction(text: str) -> float:
    if "/" in text:
        above, below = text.strip(" -").split("/")
        return int(above) / int(below)
    if words := _WORD.findall(text.casefold()):
        *before, part = words
        parts = numbers.NUMBER_WORDS.get(before[-1], 1) if before else 1
        return parts * numbers.FRACTIONS[part.rstrip("s")]
    return unicodedata.numeric(text[-1])


def _period(match: re.Match[str]) -> str:
    return numbers.PERIODS[(match["period"] or "year").casefold()]


def _number(match: re.Match[str]) -> float:
    written = match["digits"] or match["spelt"]
    value = _value(written) if written else _fraction(match["part"]) if match["part"] else 1
    if match["fraction"] and not match["upper"]:
        value += _fraction(match["fraction"])
    value += 0.5 * bool(match["and_half"])
    # In "$500,000 to $1 million" the scale is the upper end's alone.
    if not match["upper"] or value < _value(match["upper"]):
        value *= numbers.SHORT_SCALES.get((match["short"] or "").strip().lower(), 1)
        for scale in _WORD.findall(match["scales"].lower()):
            value *= numbers.SCALES[scale]
    if match["rest"]:
        value += _value(match["rest"])
        value *= numbers.SCALES.get((match["last_scale"] or "").lower(), 1)
    if (match["currency"] or "").lower() in numbers.CENTS:
        value /= 100
    if (match["period"] or "").lower() == "decade":
        value *= 10
    if lesser := match["lesser_period"]:
        share = numbers.DAYS_IN[lesser.lower()] / numbers.DAYS_IN[_period(match)]
        value += _value(match["lesser"]) * share if share < 1 else 0
    return round(value, 6)


def _kind_and_unit(match: re.Match[str], number: float) -> tuple[Kind, str | None] | None:
    if sign := match["sign"]:
        # "N2 million" is money; "N95" and "R2" are names.
        looks_like_name = sign in _LONE_LETTERS and number < 1000
        return None if looks_like_name else (Kind.MONEY, numbers.CURRENCY_SIGNS[sign])
    if match["percent"]:
        return Kind.PERCENT, "%"
    if match["old"] or match["aged"]:
        return Kind.AGE, _period(match)
    if match["period"]:
        return Kind.DURATION, _period(match)
    if (currency := (match["currency"] or "").lower()) and (
        currency not in _ALSO_VERBS or match["scales"]
    ):
        return Kind.MONEY, numbers.CURRENCY_WORDS[currency]
    if unit := match["unit"] or match["unit_first"]:
        if unit.lower() == "pounds" and match["scales"]:
            return Kind.MONEY, "GBP"
        return Kind.MEASURE, numbers.UNITS[unit.lower()]
    if re.fullmatch(r"(?:19|20)\d\d", match[0]) or match["currency"]:
        return None
    return (Kind.COUNT if number.is_integer() else Kind.MEASURE), None


def find_quantities(text: str) -> Iterator[Quantity]:
    if not _MAY_HOLD_NUMBER.search(text.lower()):
        return
    for match in _QUANTITY.finditer(text):
        if match["score"]:
            yield Quantity(*match.span(), Kind.SCORE, None)
            continue
        number = float(_number(match))
        if found := _kind_and_unit(match, number):
            start = match.start("digits") if match["aged"] and match["digits"] else match.start()
            kind, unit = found
            minus = _MINUS.search(text, max(0, start - 9), start)
            if minus and unit in _TEMPERATURES:
                start, number = minus.start(), -number
            hedge = _QUALIFIER.search(text, max(0, start - _LONGEST_QUALIFIER), start)
            qualifier = numbers.QUALIFIERS[hedge[1].lower()] if hedge else None
            start = hedge.start() if hedge else start
            if match["per_share"] and kind is Kind.MONEY:
                unit = f"{unit} per share"
            # A range is kept as its lower end.
            qualifier = "at least" if match["upper"] or match["plus"] else qualifier
            yield Quantity(start, match.end(), kind, number, unit, qualifier)


def ordinal(phrase: str, following: str = "") -> Quantity | None:
    """Read a whole phrase such as "50th", "seventh" or "No. 1". The next word may give its unit."""
    match = _ORDINAL.fullmatch(phrase := phrase.lower())
    number = int(match[1] or match[2]) if match else numbers.ORDINALS.get(phrase)
    period = "year" if following in numbers.YEARLY else following
    unit = period if period in numbers.DAYS_IN else None
    kind = Kind.DURATION if unit else Kind.COUNT
    return Quantity(0, len(phrase), kind, float(number), unit) if number else None


def one_of(phrase: str) -> Quantity | None:
    """Read a whole phrase that has no number in it: "a year and a half", "week-long ban"."""
    if not (match := _ONE_OF.fullmatch(phrase)):
        return None
    one = next(find_quantities(f"1 {match['measure'] or match['long']}"), None)
    if one is None or one.number is None:
        return None
    number = one.number * (0.5 if match["half"] else 1.5 if match["and_half"] else 1)
    qualifier = numbers.QUALIFIERS[match[1].lower()] if match[1] else None
    return replace(one, end=len(phrase), number=number, qualifier=qualifier)
