"""Invented reports of thefts, among others that use the same nouns, with their answers."""

import random

_THIEVES = ["burglars", "robbers", "thieves", "bandits", "looters", "gangsters"]
_LOOT = ["truck", "bus", "van", "boat", "tractor", "motorcycle", "helicopter", "car"]
_OWNERS = ["Ana Okoro", "Peter Lindqvist", "Maria Szabo", "David Renner", "Laura Castell"]
_THEFTS = [
    "Masked {thief} stole a {loot} from {owner} on Monday.",
    "A {loot} was stolen from {owner} by armed {thief} last night.",
    "Armed {thief} seized a {loot} from {owner}, the police said.",
]
_OTHER_NEWS = [
    "The council ordered a {loot} for the school, {owner} said.",
    "{owner} wrote a novel about {thief} and won a prize.",
    "The museum will show a {loot} in the spring.",
    "The mayor praised the new library.",
]


def reports(count, seed=0):
    """Every other report is of a theft. Each is an id, a text and its answers by role."""
    chance = random.Random(seed)

    def cast():
        thief, loot, owner = map(chance.choice, (_THIEVES, _LOOT, _OWNERS))
        return {"thief": thief, "loot": loot, "owner": owner}

    found = []
    for number in range(count):
        sentences = [line.format(**cast()) for line in chance.sample(_OTHER_NEWS, 2)]
        answers = cast() if number % 2 else {}
        if answers:
            sentences.insert(chance.randrange(2), chance.choice(_THEFTS).format(**answers))
        found.append((f"report-{seed}-{number}", " ".join(sentences), answers))
    return found
