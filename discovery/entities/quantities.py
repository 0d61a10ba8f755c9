"""Find amounts in text: "$1.2bn", "12 mln dlrs", "at least a dozen", "seven years"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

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
    return "|".join(re.escape(word) for word in sorted(words, key=lambda w: (-len(w), w)))


_DIGITS = r"\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d{1,6})?|\d{1,15}(?:\.\d{1,6})?"
_SPELT = rf"(?:{_any(numbers.NUMBER_WORDS)})\b"
_SCALE = rf"(?:{_any(numbers.SCALES)})\b"
_PERIOD = rf"(?:{_any(numbers.DAYS_IN)})"
_SIGN = rf"(?-i:{_any(numbers.CURRENCY_SIGNS)})"
# What makes "5-7" a range and not a score.
_MEASURED = rf"[ -]?(?:%|per\ ?cent|pct|{_SCALE}|{_PERIOD}s?\b|(?:{_any(numbers.UNITS)})\b)"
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
          (?: (?:[-–]|(?(from)(?!)|\ to\ )|(?(between)\ and\ |(?!))) {_SIGN}?
              (?P<upper>{_DIGITS}) (?={_MEASURED}|(?(sign)[kmb]\b|(?!))) )?
          (?:(?P<short>[kmb])\b)?
        | (?P<spelt>{_SPELT}(?:[ -]{_SPELT})?)
        | (?P<half>half\ )?a(?=\ {_SCALE}) )
      (?P<and_half>[ -]and[ -]a[ -]half|\ ?½)?
      (?P<scales>(?:[ -]?{_SCALE})*)
      (?:(?<=hundred)(?:\ and)?\ (?P<rest>{_SPELT}(?:[ -]{_SPELT})?)(?!\ {_SCALE}))?
      (?: [ -]?(?P<percent>%|per\ ?cent\b|pct\b)
        | [ -](?P<period>{_PERIOD})s?\b
          (?: (?P<old>[ -]olds?\b|\ of\ age\b)
            | ,?\ (?:and\ )?(?P<months>\d\d?|{_SPELT})\ months?\b )?
        | [ -]?(?P<currency>{_any(numbers.CURRENCY_WORDS)})\b
        | [ -]?(?P<unit>{_any(numbers.UNITS)})\b (?:\ (?:celsius|fahrenheit)\b)?
        | (?!\w) )
      (?P<per_share>\ (?:per|a)\ (?:share|shr)\b)?
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_QUALIFIER = re.compile(rf"\b({_any(numbers.QUALIFIERS)}) $", re.IGNORECASE)
_MINUS = re.compile(r"(?:\b(?:minus|negative)[ -]|(?<!\w)[-−–])$", re.IGNORECASE)
_MAY_HOLD_NUMBER = re.compile(rf"\d|\b(?:{_SPELT}|{_SCALE})")
_WORD = re.compile(r"[a-z]+")
_ALSO_VERBS = ("won", "marks", "crowns")


def _spelt_value(text: str) -> float:
    if text.isdigit():
        return float(text)
    return sum(numbers.NUMBER_WORDS[word] for word in _WORD.findall(text.lower()))


def _number(match: re.Match[str]) -> float:
    if match["digits"]:
        value = float(match["digits"].replace(",", ""))
    else:
        value = _spelt_value(match["spelt"]) if match["spelt"] else 0.5 if match["half"] else 1
    value += 0.5 * bool(match["and_half"])
    # In "$500,000 to $1 million" the scale is the upper end's alone.
    if not match["upper"] or value < float(match["upper"].replace(",", "")):
        value *= numbers.SHORT_SCALES.get((match["short"] or "").lower(), 1)
        for scale in _WORD.findall(match["scales"].lower()):
            value *= numbers.SCALES[scale]
    if match["rest"]:
        value += _spelt_value(match["rest"])
    if (match["currency"] or "").lower() in numbers.CENTS:
        value /= 100
    if match["months"]:
        value += _spelt_value(match["months"]) / 12
    return round(value, 6)


def _kind_and_unit(match: re.Match[str], number: float) -> tuple[Kind, str | None] | None:
    if sign := match["sign"]:
        # "N2 million" is money; "N95" and "R2" are names.
        looks_like_name = sign in _LONE_LETTERS and number < 1000
        return None if looks_like_name else (Kind.MONEY, numbers.CURRENCY_SIGNS[sign])
    if match["percent"]:
        return Kind.PERCENT, "%"
    if match["old"] or match["aged"]:
        return Kind.AGE, (match["period"] or "year").lower()
    if match["period"]:
        return Kind.DURATION, match["period"].lower()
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
            if found[1] == "degree" and (minus := _MINUS.search(text, max(0, start - 9), start)):
                start, number = minus.start(), -number
            hedge = _QUALIFIER.search(text, max(0, start - 16), start)
            qualifier = numbers.QUALIFIERS[hedge[1].lower()] if hedge else None
            start = hedge.start() if hedge else start
            kind, unit = found
            if match["per_share"] and kind is Kind.MONEY:
                unit = f"{unit} per share"
            # A range is kept as its lower end.
            qualifier = "at least" if match["upper"] else qualifier
            yield Quantity(start, match.end(), kind, number, unit, qualifier)
