"""Which dollar "$" is, or which rupee, by the story and its outlets."""

import re
from collections import Counter, defaultdict
from functools import cache
from math import fsum

from discovery.places.gazetteer import countries
from discovery.places.outlets import host_of
from discovery.places.setting import Setting, shares
from discovery.records import Article, Evidence

DOLLAR = "$"
# The units that name no country, each with what the countries call it.
_NAMES = {
    DOLLAR: ("Dollar",),
    "dirham": ("Dirham",),
    "franc": ("Franc",),
    "krone": ("Krone", "Krona", "Koruna"),
    "lira": ("Lira",),
    "peso": ("Peso",),
    "riyal": ("Rial", "Riyal"),
    "rupee": ("Rupee",),
    "shilling": ("Shilling",),
    # It stands for "¥" too.
    "yen": ("Yen", "Yuan Renminbi"),
}
_DOLLAR_NAMES = {"u.s.": "USD", "us": "USD", "united states": "USD", "canadian": "CAD"}
_DOLLAR_NAMES |= {"australian": "AUD", "new zealand": "NZD", "singapore": "SGD"}
_DECLARED = re.compile(
    r"\b(?:amounts|figures|prices|results|values)\b[^.]{0,60}?\bin "
    rf"({'|'.join(map(re.escape, _DOLLAR_NAMES))}) dollars",
    re.IGNORECASE,
)
# In brackets after another currency, "$" gives a conversion for readers abroad: "€9m ($10m)".
_CONVERSION = re.compile(r"\d[^()$]{0,25} \((?:[a-z]+ )?$")
_OTHER_DOLLAR = re.compile(r"\b(?:CA?|AU?|NZ|HK|S|NT)\$ ?\d")
_MARKED_AFTER = re.compile(
    r"\$?[\d.,]+ ?(?:[a-z]+ )?\(?(USD|CAD|AUD|NZD|SGD|US|U\.S\.|Canadian)(?![\w$]| ?\d| [a-z]{4})"
)
_SURE, _NOTABLE = 0.8, 0.15


def is_open(unit: str | None) -> bool:
    """Whether it is a currency's name that several countries use, perhaps "per share"."""
    return (unit or "").partition(" ")[0] in _NAMES


def may_stand_for(unit: str, code: str) -> bool:
    return code in _codes(unit)


def settle(amount: Evidence, article: Article, setting: Setting) -> str:
    """Its unit with an ISO code, or as it was. `setting` is that of the article alone."""
    name, space, rest = (amount.unit or "").partition(" ")
    if name == DOLLAR:
        code = _dollar(amount, article, setting)
    elif name == "yen" and "yen" in amount.sentence[amount.start : amount.end].lower():
        code = "JPY"
    else:
        code = _local(name, setting)
    return (code or name) + space + rest


@cache
def _codes(name: str) -> frozenset[str]:
    called = _NAMES.get(name, ())
    return frozenset(own.currency for own in countries().values() if own.currency_name in called)


def _story(setting: Setting) -> Counter[str]:
    """How likely the story is set where each currency is used."""
    parts = defaultdict(list)
    for (at, region), share in shares(setting.support(with_outlets=False)).items():
        if at and not region:
            parts[countries()[at].currency].append(share)
    return Counter({code: fsum(own) for code, own in parts.items()})


def _local(name: str, setting: Setting) -> str | None:
    """That of the only country with such a currency among the outlet's and the story's."""
    codes = {code for code, share in _story(setting).items() if share >= _NOTABLE}
    codes |= {countries()[at].currency for at in setting.outlets}
    codes &= _codes(name)
    return codes.pop() if len(codes) == 1 else None


def _dollar(amount: Evidence, article: Article, setting: Setting) -> str | None:
    """Where no country with a dollar of its own has a part, it is that of the United States."""
    if declared := {_DOLLAR_NAMES[name.lower()] for name in _DECLARED.findall(article.text)}:
        return declared.pop() if len(declared) == 1 else None
    marked = _MARKED_AFTER.search(amount.sentence, amount.start)
    if marked and marked.start() < amount.end:
        return _DOLLAR_NAMES.get(marked[1].lower(), marked[1])
    story, others = _story(setting), _codes(DOLLAR) - {"USD"}
    marks_others = bool(_OTHER_DOLLAR.search(article.text))
    for home in others & {countries()[at].currency for at in setting.outlets}:
        # Such an outlet may or may not convert foreign news into its own dollars.
        return home if story.total() - story[home] <= 1 - _SURE and not marks_others else None
    if _CONVERSION.search(amount.sentence, 0, amount.start):
        return "USD"
    if marks_others or any(story[code] >= _NOTABLE for code in others):
        return None
    return "USD" if story or host_of(article) else None
