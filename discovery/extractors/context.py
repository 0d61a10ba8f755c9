"""What `best` knows of a phrase beyond the thesis: its words, its entity and word vectors."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from discovery.english.lexicon import WORDS_CACHED, lexicon, verb_of
from discovery.english.vectors import direction
from discovery.english.words import FUNCTION_WORDS
from discovery.entities.mentions import Form
from discovery.extractors.classes import noun_vector, semantic_classes
from discovery.extractors.features import Rows, phrase_features, sentence_features
from discovery.extractors.patterns import patterns, place_holder
from discovery.extractors.text import Phrase, Text
from discovery.parsing.tree import Token

VECTOR_PARTS = 6
_RELATIONS = ("doer of", "undergoer of", "goes with")
_WINDOW = 5
_PATH_STEPS = 3
_MOST_MENTIONS = 12


def _own_words(phrase: Phrase) -> Iterator[str]:
    token = phrase.token
    yield f"lemma: {token.lemma}"
    yield f"form: {phrase.mention.form.name.lower()} {phrase.mention.kind} {token.tag}"
    yield f"shape: {'digits' if any(map(str.isdigit, phrase.value)) else token.word[:2].isupper()}"
    for word in token.sentence.tokens:
        if phrase.start <= word.start < phrase.end and word is not token:
            yield f"holds: {word.lemma}"
    for child in token.children:
        if child.dep != "punct":
            yield f"dependent: {child.dep} {child.lemma}"
        if child.dep == "prep" and (inner := child.child("pobj")):
            yield f"dependent: {child.lower} {inner.lemma}"


def _surroundings(phrase: Phrase) -> Iterator[str]:
    token, tokens = phrase.token, phrase.token.sentence.tokens
    first = next(word for word in tokens if word.end > phrase.start)
    yield f"before: {first.neighbour(-1)}"
    yield f"before: {first.neighbour(-2)} {first.neighbour(-1)}"
    yield f"after: {token.neighbour(1)}"
    yield f"after: {token.neighbour(1)} {token.neighbour(2)}"
    for side, words in (
        ("left", tokens[max(0, first.i - _WINDOW) : first.i]),
        ("right", tokens[token.i + 1 : token.i + 1 + _WINDOW]),
    ):
        yield from (f"{side}: {w.lemma}" for w in words if w.lower not in FUNCTION_WORDS)
    holder = place_holder(token)
    broad = phrase.classes[0] if phrase.classes else ""
    yield f"relation: {token.dep} {holder.dep} ({broad})"
    yield from (f"pattern: {pattern} ({broad})" for pattern in phrase.patterns)
    below = holder
    for step, above in enumerate(holder.ancestors()):
        if step <= _PATH_STEPS and above.lower not in FUNCTION_WORDS:
            yield f"under: {above.lemma}"
            yield f"under: {above.lemma} {below.lower if below.dep == 'prep' else below.dep}"
        below = above
    if holder.dep in ("pobj", "poss", "compound"):
        outer = holder.head.head if holder.dep == "pobj" else holder.head
        yield from (f"within: {pattern}" for pattern in patterns(outer) if outer.is_noun)


@lru_cache(WORDS_CACHED)
def _senses(lemma: str, is_verb: bool) -> tuple[str, ...]:
    """A verb, or the verb behind a noun, and its field of meaning."""
    verb = lemma if is_verb else verb_of(lemma)
    entry = lexicon().verbs.get(verb or "")
    if not verb or not entry:
        return ()
    return verb, f"a verb of {entry.field}"


def _meanings(phrase: Phrase) -> Iterator[str]:
    """The same for "killed by X" and "X killed", and for "murder of X" and "X was murdered"."""
    governor, relation = _governor(phrase)
    broad = phrase.classes[0] if phrase.classes else ""
    for sense in _senses(governor.lemma, governor.is_verb):
        yield f"{_RELATIONS[relation]}: {sense}"
        yield f"{_RELATIONS[relation]}: {sense} ({broad})"
    for child in phrase.token.children:
        inner = child.child("pobj") if child.dep == "prep" else child
        if inner and inner.is_noun:
            yield from (f"dependent: a {name}" for name in semantic_classes(inner.lemma)[-1:])
    if verb := phrase.token.verb_above():
        yield f"clause: {verb.tag} {verb.dep}"
        yield from (f"clause: {c.lower}" for c in verb.children_by("aux", "neg", "mark", "advmod"))
        for other in verb.children_by("nsubj", "nsubjpass", "dobj", "agent"):
            other = other.child("pobj") or other
            classes = semantic_classes(other.lemma)[-1:]
            if other is not place_holder(phrase.token):
                yield from (f"with: {other.dep} {name}" for name in (other.lemma, *classes))


def _of_entity(text: Text, phrase: Phrase) -> Iterator[str]:
    """What is said of the same entity elsewhere, under a pronoun or a description too."""
    chain = text.chain(phrase)
    yield f"kind: {chain.kind}"
    for mention in chain.mentions[:_MOST_MENTIONS]:
        if mention is not phrase.mention:
            if mention.form is not Form.PRONOUN:
                yield f"also called: {mention.head.lemma}"
            yield from (f"elsewhere: {pattern}" for pattern in patterns(mention.head))


def rich_features(text: Text) -> Rows:
    rows = (
        [*row, *_own_words(p), *_surroundings(p), *_meanings(p), *_of_entity(text, p)]
        for p, row in zip(text.phrases, phrase_features(text), strict=True)
    )
    return [list(dict.fromkeys(row)) for row in rows]


def article_features(text: Text) -> list[str]:
    return list(dict.fromkeys(name for row in sentence_features(text) for name in row))


@lru_cache(WORDS_CACHED)
def _vector(lemma: str, is_verb: bool) -> np.ndarray:
    return direction(verbs=[lemma]) if is_verb else noun_vector(lemma)


def _meaning(words: Iterable[Token]) -> np.ndarray:
    """The words' mean direction."""
    content = (_vector(w.lemma, w.is_verb) for w in words if w.lower not in FUNCTION_WORDS)
    total = sum(content, noun_vector(""))
    unit: np.ndarray = total / (np.linalg.norm(total) or 1)
    return unit


def _governor(phrase: Phrase) -> tuple[Token, int]:
    """The word that the phrase hangs on, and whether as doer (0), undergoer (1) or otherwise."""
    holder = place_holder(phrase.token)
    above = holder.head
    if holder.dep == "pobj":
        return above.head, {"by": 0, "of": 1, "against": 1}.get(above.lower, 2)
    return above, {"nsubj": 0, "dobj": 1, "nsubjpass": 1}.get(holder.dep, 2)


def phrase_vectors(text: Text) -> np.ndarray:
    """The head, what describes it, its governor in one of three places, and the sentence."""
    width = len(noun_vector(""))
    sentences = [_meaning(sentence.tokens) for sentence in text.sentences]
    vectors = np.zeros((len(text.phrases), VECTOR_PARTS, width), np.float32)
    for row, phrase in zip(vectors, text.phrases, strict=True):
        governor, relation = _governor(phrase)
        mentions = text.chain(phrase).mentions[:_MOST_MENTIONS]
        described = [mention.head for mention in mentions if mention.form is Form.COMMON]
        row[0] = _vector(phrase.token.lemma, False)
        row[1] = _meaning(described + phrase.token.children_by("compound", "amod", "appos"))
        row[2 + relation] = _vector(governor.lemma, governor.is_verb)
        row[5] = sentences[phrase.sentence]
    return vectors.reshape(-1, VECTOR_PARTS * width)
