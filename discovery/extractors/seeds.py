"""A table's patterns as the seeds that extractors start from (Shinyama 5.3)."""

from discovery.english.inflection import participle
from discovery.english.lexicon import lexicon

_SLOT = "[_]"


def seeds(pattern: str) -> list[str]:
    """A column's pattern stands for both voices, and an extractor's pattern for one."""
    if ":" in pattern:
        return []
    words = pattern.replace(_SLOT, "").split()
    has_particle = "_".join(words[:2]) in lexicon().verbs
    is_verb = words[0] in lexicon().verbs
    verb, rest = words[: 1 + has_particle], words[1 + has_particle :]
    active, passive = " ".join(verb), " ".join(["was", participle(verb[0]), *verb[1:]])
    if pattern.startswith(_SLOT):
        if not is_verb:
            return [f"<possessor> 's {words[0]}", f"{words[0]} by <np>"]
        return [" ".join(["<subject>", *words]), *([] if rest else [f"{passive} by <np>"])]
    if not rest:
        return [f"{active} <object>", f"<subject> {passive}"] if is_verb else [f"{active} of <np>"]
    # An object that is part of the predicate, as in "cut job at", governs what follows it.
    if not is_verb or len(rest) > 1:
        return [f"{' '.join(words[-2:])} <np>"]
    return [f"{active} {rest[0]} <np>", f"{passive} {rest[0]} <np>"]
