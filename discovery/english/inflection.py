"""The forms of verbs and nouns that names and descriptions need."""

import re
from functools import cache

from discovery.english.lexicon import lexicon
from discovery.english.words import word_set

_UNCHANGED = word_set(
    "read hit cut put set shut split spread quit hurt cost let bid beat run come become"
)

_UNCOUNTED = word_set(
    "aid data rain weather snow research news relief violence pollution unrest guidance funding "
    "fog heat fraud damage abuse vandalism corruption harassment smuggling trafficking flooding "
    "construction training spending enforcement misconduct discrimination information advice"
)


@cache
def _irregular() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for form, base in lexicon().verb_forms.items():
        forms.setdefault(base, []).append(form)
    return forms


def with_s(word: str) -> str:
    """The plural of a noun, or the third person of a verb."""
    if re.search(r"[^siua]s$", word):
        return word
    if word.endswith("sis"):
        return word[:-2] + "es"
    if word.endswith("ife"):
        return word[:-2] + "ves"
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search(r"(?:[sxz]|[cs]h|[dg]o)$", word) else "s")


def plural(phrase: str) -> str:
    """Of a phrase such as "product recall", "person found" or "state of emergency"."""
    head, of, rest = phrase.partition(" of ")
    first, _, last = head.rpartition(" ")
    if first and last in lexicon().verb_forms and not last.endswith("ing"):
        return f"{with_s(first)} {last}{of}{rest}"
    return phrase if last in _UNCOUNTED else f"{with_s(head)}{of}{rest}"


def with_ing(verb: str) -> str:
    listed = [form for form in _irregular().get(verb, []) if form.endswith("ing")]
    return listed[0] if listed else re.sub(r"(?<=[^eoy])e$", "", verb) + "ing"


def participle(verb: str) -> str:
    listed = [form for form in _irregular().get(verb, []) if not form.endswith(("ing", "s"))]
    # WordNet also lists old forms such as "addrest".
    if listed and not verb.endswith(("ss", "sh", "x")):
        return max(listed, key=lambda form: (form.endswith(("en", "wn", "ne", "rn")), "u" in form))
    return verb if verb in _UNCHANGED else verb.removesuffix("e") + "ed"
