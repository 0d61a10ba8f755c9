"""Condense WordNet 3.0 into discovery/english/lexicon.json.xz.

    python scripts/build_lexicon.py WORDNET_FOLDER MODEL_FOLDER

The first folder holds WordNet's data.*, *.exc and index.sense files, as Debian's wordnet-base and
wordnet-sense-index install them; wndb(5) and senseidx(5) give their formats. The model is spaCy's
en_core_web_lg.
"""

import json
import lzma
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from spacy.vocab import Vocab

TARGET = Path(__file__).parents[1] / "discovery" / "english" / "lexicon.json.xz"

# Keyed by lexicographer file, see lexnames(5). Any other noun is abstract.
NOUN_CLASSES = {
    **dict.fromkeys([4, 11, 19, 22], "event"),
    **dict.fromkeys([5, 6, 13, 17, 20, 27], "thing"),
    8: "body", 14: "group", 15: "place", 18: "person", 23: "quantity", 28: "time",
}  # fmt: skip
# The first sense of each of these words gives its class to all that lies beneath it.
CLASS_ROOTS = {
    "person": "person", "people": "person", "social_group": "group", "location": "place",
    "structure": "place", "facility": "place", "road": "place", "body_of_water": "place",
    "geological_formation": "place", "land#4": "place", "software": "thing",
    "physical_entity": "thing",
}  # fmt: skip
VERB_FIELDS = [
    "body",
    "change",
    "cognition",
    "communication",
    "competition",
    "consumption",
    "contact",
    "creation",
    "emotion",
    "motion",
    "perception",
    "possession",
    "social",
    "stative",
    "weather",
]
FIRST_VERB_FILE = 29
SENSES_KEPT = 8


@dataclass(frozen=True)
class Synset:
    key: str
    file: int
    words: tuple[str, ...]
    # Symbol, target synset, and the positions from 1 of the two words (0: the whole synset).
    pointers: tuple[tuple[str, str, int, int], ...]


def read_synsets(path: Path, pos: str) -> Iterator[Synset]:
    for line in path.read_text().splitlines():
        if line.startswith(" "):
            continue
        fields = line.partition("|")[0].split()
        end = 4 + 2 * int(fields[3], 16)
        links = fields[end + 1 : end + 1 + 4 * int(fields[end])]
        pointers = tuple(
            (symbol, kind.replace("s", "a") + offset, int(pair[:2], 16), int(pair[2:], 16))
            for symbol, offset, kind, pair in zip(*[iter(links)] * 4, strict=True)
        )
        words = tuple(word.partition("(")[0] for word in fields[4:end:2])
        yield Synset(pos + fields[0], int(fields[1]), words, pointers)


class WordNet:
    def __init__(self, folder: Path) -> None:
        files = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
        self.synsets = {
            synset.key: synset
            for pos, name in files.items()
            for synset in read_synsets(folder / f"data.{name}", pos)
        }
        found: dict[tuple[str, str], list[tuple[int, str, int]]] = defaultdict(list)
        for line in (folder / "index.sense").read_text().splitlines():
            key, offset, rank, count = line.split()
            word, _, rest = key.partition("%")
            pos = "nvara"[int(rest[0]) - 1]
            found[pos, word].append((int(rank), pos + offset, int(count)))
        self._senses = {key: sorted(senses) for key, senses in found.items()}
        self.roots = {}
        for root, noun_class in CLASS_ROOTS.items():
            word, _, rank = root.partition("#")
            self.roots[self._senses["n", word][int(rank or 1) - 1][1]] = noun_class
        self.noun_class = cache(self._noun_class)

    def words(self, pos: str) -> list[str]:
        return sorted(word for p, word in self._senses if p == pos)

    def count(self, pos: str, word: str) -> int:
        return sum(count for _, _, count in self._senses.get((pos, word), []))

    def senses(self, pos: str, word: str) -> list[tuple[Synset, float]]:
        """The lower-case senses of a word, each with its smoothed share of the word's uses."""
        weighted = [
            (self.synsets[key], count**0.5 + 2 / rank)
            for rank, key, count in self._senses.get((pos, word), [])
            if word in self.synsets[key].words
        ]
        total = sum(weight for _, weight in weighted)
        return [(synset, weight / total) for synset, weight in weighted]

    def linked(self, synset: Synset, word: str, symbol: str) -> Iterator[tuple[Synset, str]]:
        for found, key, source, target in synset.pointers:
            if found == symbol and source and synset.words[source - 1] == word:
                yield self.synsets[key], self.synsets[key].words[target - 1]

    def _noun_class(self, key: str) -> str:
        step: str | None = key
        while step and step not in self.roots:
            step = next((k for s, k, _, _ in self.synsets[step].pointers if s[0] == "@"), None)
        filed = NOUN_CLASSES.get(self.synsets[key].file, "abstract")
        found = self.roots[step] if step else filed
        if found == "thing" and filed != "abstract":
            return filed
        # Sets and series are filed with groups of people.
        return "abstract" if found == "group" and not step else found


def class_shares(wordnet: WordNet, noun: str) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for synset, share in wordnet.senses("n", noun):
        shares[wordnet.noun_class(synset.key)] += share
    return shares


def present_day_shares(
    wordnet: WordNet, nouns: list[str], model: Path
) -> dict[str, dict[str, float]]:
    """Reweigh each noun's classes by its vector: WordNet's first "trailer" is a dawdler."""
    shares = {noun: class_shares(wordnet, noun) for noun in nouns}
    vocab = Vocab().from_disk(model / "vocab")
    known = [noun for noun in nouns if vocab.has_vector(noun)]
    vectors = normalize([vocab.get_vector(noun) for noun in known])
    plain = [i for i, noun in enumerate(known) if len(shares[noun]) == 1]
    classifier = LogisticRegression(C=10, class_weight="balanced", max_iter=300)
    classifier.fit(vectors[plain], [next(iter(shares[known[i]])) for i in plain])
    for noun, odds in zip(known, classifier.predict_proba(vectors), strict=True):
        likelihood = dict(zip(classifier.classes_, odds, strict=True))
        weighted = {name: share * (likelihood[name] + 0.02) for name, share in shares[noun].items()}
        shares[noun] = {name: float(w / sum(weighted.values())) for name, w in weighted.items()}
    return shares


def same_stem(first: str, second: str) -> bool:
    length = max(0, min(3, len(first) - 2, len(second) - 2))
    return first[:length] == second[:length]


def names_a_doer(noun: str, verb: str) -> bool:
    return noun != verb and noun.endswith(("er", "or", "ant", "ent")) and not noun.endswith("ment")


def derived(wordnet: WordNet, pos: str, word: str) -> str | None:
    """The noun of a verb, or the verb of a noun, through a noun sense that is an act or an idea."""
    votes: Counter[str] = Counter()
    for synset, share in wordnet.senses(pos, word):
        for other, relative in wordnet.linked(synset, word, "+"):
            noun = synset if pos == "n" else other
            pair = (word, relative) if pos == "n" else (relative, word)
            if (
                {synset.key[0], other.key[0]} == {"n", "v"}
                and wordnet.noun_class(noun.key) in ("event", "abstract")
                and ("_" in word) == ("_" in relative)
                and same_stem(word, relative)
                and not names_a_doer(*pair)
            ):
                common = (1 + wordnet.count(other.key[0], relative)) ** 0.25
                votes[relative] += share * common * (0.2 if relative.endswith("ing") else 1)
    return min(votes, key=lambda relative: (-votes[relative], relative), default=None)


def verb_entry(wordnet: WordNet, verb: str) -> list[object]:
    senses = wordnet.senses("v", verb)
    fields: Counter[str] = Counter()
    for synset, share in senses:
        fields[VERB_FIELDS[synset.file - FIRST_VERB_FILE]] += share
    opposites = {
        word
        for synset, _ in senses
        for other, _ in wordnet.linked(synset, verb, "!")
        for word in other.words
    }
    return [
        fields.most_common(1)[0][0],
        [
            [int(s.key[1:]), round(share, 2), [int(k[1:]) for p, k, _, _ in s.pointers if p == "@"]]
            for s, share in senses[:SENSES_KEPT]
        ],
        sorted(opposites),
        derived(wordnet, "v", verb),
        wordnet.count("v", verb),
    ]


def noun_entry(wordnet: WordNet, noun: str, shares: dict[str, float]) -> list[object]:
    return [
        max(shares, key=shares.__getitem__),
        round(shares.get("event", 0), 2),
        round(shares.get("person", 0) + shares.get("group", 0), 2),
        derived(wordnet, "n", noun),
        wordnet.count("n", noun),
    ]


def irregular_forms(path: Path) -> dict[str, str]:
    lines = (line.split() for line in path.read_text().splitlines())
    return {form: base for form, base, *_ in lines if form.isalpha()}


def build(folder: Path, model: Path) -> dict[str, object]:
    wordnet = WordNet(folder)

    def common(pos: str, parts: int) -> list[str]:
        words = wordnet.words(pos)
        return [w for w in words if w.count("_") < parts and wordnet.senses(pos, w)]

    shares = present_day_shares(wordnet, common("n", 1), model)
    places = {
        word.replace("_", " ")
        for synset in wordnet.synsets.values()
        if any(symbol == "@i" for symbol, *_ in synset.pointers)
        and wordnet.noun_class(synset.key) == "place"
        for word in synset.words
        if word[0].isupper()
    }
    demonyms = {
        word.replace("_", " "): place.replace("_", " ")
        for synset in wordnet.synsets.values()
        if synset.key[0] == "a"
        for word in synset.words
        for _, place in wordnet.linked(synset, word, "\\")
        if word[0].isupper() and place.replace("_", " ") in places
    }
    return {
        "nouns": {noun: noun_entry(wordnet, noun, shares[noun]) for noun in shares},
        "verbs": {verb: verb_entry(wordnet, verb) for verb in common("v", 2)},
        "modifiers": sorted({*common("a", 1), *common("r", 1)}),
        "noun_forms": irregular_forms(folder / "noun.exc"),
        "verb_forms": irregular_forms(folder / "verb.exc"),
        "places": sorted(places),
        "demonyms": demonyms,
    }


if __name__ == "__main__":
    lexicon = json.dumps(build(*map(Path, sys.argv[1:])), separators=(",", ":"))
    TARGET.write_bytes(lzma.compress(lexicon.encode()))
