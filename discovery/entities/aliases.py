"""Which names in one article name the same thing."""

import re
from collections.abc import Iterator
from dataclasses import replace

from discovery.english.lexicon import lexicon
from discovery.entities.mentions import Mention
from discovery.entities.names import FullNames, abbreviates, may_be_parent, name_words
from discovery.records import Kind

_IN_BRACKETS = re.compile(r"""\s?\((?:the )?["“]?([A-Z][A-Za-z&.-]{0,10}[A-Z]\.?)["”]?\)""")


def _is_named_after(place: Mention, full: Mention) -> bool:
    """A team goes by its town's name, but "the Avon Water Board" and "Avon PD" are not Avon."""
    rest = name_words(full.text)[len(name_words(place.text)) :]
    if place.head.head.lower in ("in", "near", "across") and full.kind is not Kind.PLACE:
        return True
    is_team = rest[-1].endswith("s") or (len(rest) == 1 and not full.text[-2:].isupper())
    return not is_team


def _is_part(short: Mention, full: Mention) -> bool:
    """Whether the longer name is something else: "the Senate", "the Senate Finance Group"."""
    few, many = name_words(short.text), name_words(full.text)
    if may_be_parent(short.text, full.text):
        return not short.head.sentence.is_headline
    if full.kind is Kind.PERSON or short.text.isupper() or few[-1:] == many[-1:]:
        return False
    if short.kind is Kind.PLACE and few == many[: len(few)] and _is_named_after(short, full):
        return True
    is_ordinary = len(few) == 1 and few[0] in lexicon().nouns
    # A name is given in full before it is shortened: "Acme" and then "Acme Pro" are two.
    sentence = short.head.sentence
    comes_first = not sentence.is_headline and sentence.index < full.head.sentence.index
    return (is_ordinary and len(many) > 2) or (comes_first and short.kind is not Kind.PLACE)


def _bracketed(name: Mention) -> Mention | None:
    """The "FTC" of "Federal Trade Commission (FTC)"."""
    found = _IN_BRACKETS.match(name.head.sentence.verbatim, name.end)
    return replace(name, aside=found[1]) if found and abbreviates(found[1], name.text) else None


def same_names(names: list[Mention]) -> Iterator[tuple[Mention, Mention]]:
    """Each name after its full form. A surname that two people share joins neither."""
    full_names: FullNames[Mention] = FullNames()
    for name in sorted(
        names, key=lambda m: (m.head.sentence.is_headline, -len(name_words(m.text)))
    ):
        text = name.text
        full = full_names.exactly(text)
        if not full:
            fits = [m for m in full_names.longer(text, name.kind) if not _is_part(name, m)]
            full = fits[0] if len(fits) == 1 else None
        if not full and name.head.sentence.is_headline:
            # Headlines run titles and names together: "Top Seed Ana Marković".
            ending = full_names.exactly(" ".join(text.split()[-2:]))
            full = ending if ending and ending.kind is Kind.PERSON else None
        yield full or name, name
        if not full:
            full_names.add(text, name.kind, name)
        if alias := _bracketed(name):
            yield name, alias
            full_names.add(alias.text, name.kind, name)
