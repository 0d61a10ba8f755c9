"""Whether one article says nothing that another has not. In doubt, it is no copy."""

from itertools import pairwise

import numpy as np

from discovery.english.words import word_set
from discovery.events.arrays import Array
from discovery.events.codes import KIND_BITS, KIND_MASK, WordKind, terms_of
from discovery.events.sketches import Codes, Sketch, codes

_PHRASE_WORDS = 4
_PLACE_VALUES = np.full(_PHRASE_WORDS, 0x9E3779B97F4A7C15, np.uint64).cumprod()
_WHOLE_PHRASE = np.ones(_PHRASE_WORDS, bool)
_FEWEST_SHARED = 20
# After this many shared words an editor may reword, and after twice as many add sentences.
_LEAD_WORDS = 100
_MINOR = word_set("a an the that on s")
_NEGATIONS = word_set("no not nor never neither t")
# With these a site speaks of itself or to its reader, unless somebody is being quoted.
_FURNITURE = word_set(
    "you your our story article newsletter subscribe subscription app follow click read "
    "copyright republish permission editing photo getty advertisement com www"
)
_QUOTING = word_set("said says told")
_POINTERS = word_set("read more also related")


class Wording:
    """The words of a sketch without its punctuation, and a hash of each run of four."""

    def __init__(self, sketch: Sketch) -> None:
        self.headline = codes(sketch.headline)
        text = codes(sketch.text)
        self.places = (text & KIND_MASK != WordKind.BREAK.value).nonzero()[0]
        self.words = text[self.places]
        self.terms = self.words >> KIND_BITS
        self.whole = (self.headline >> KIND_BITS).tobytes(), self.terms.tobytes()
        terms = self.terms.astype(np.uint64)
        is_long = len(terms) >= _PHRASE_WORDS
        self.phrases = np.convolve(terms, _PLACE_VALUES, "valid") if is_long else terms[:0]
        self.sorted_phrases = np.sort(self.phrases)

    def shared_with(self, other: "Wording") -> Array:
        """Which words lie in a phrase that the other has too."""
        theirs = other.sorted_phrases
        found = theirs.take(theirs.searchsorted(self.phrases), mode="clip") == self.phrases
        return np.convolve(found, _WHOLE_PHRASE)


def repeats(copy: Wording, original: Wording) -> bool:
    """Whether `copy` differs only in its headline, its site's furniture and what it leaves out."""
    if copy.whole == original.whole:
        return len(copy.terms) > 0
    if min(len(copy.terms), len(original.terms)) < _FEWEST_SHARED:
        return False
    shared = copy.shared_with(original)
    return (
        bool(shared.sum() >= _FEWEST_SHARED)
        and _headline_fits(copy, original, shared)
        and _adds_only_furniture(copy, original, shared)
        and not _drops_negation(original, original.shared_with(copy))
        and not _drops_negation(copy, shared)
    )


def _terms(words: Codes, least: WordKind) -> set[int]:
    return set((words[words & KIND_MASK >= least.value] >> KIND_BITS).tolist())


def _headline_fits(copy: Wording, original: Wording, shared: Array) -> bool:
    """Another headline must be about the shared text, or that is a notice and not the story."""
    headline = _terms(copy.headline, WordKind.LOWER)
    new = headline - _terms(np.append(original.headline, original.words), WordKind.LOWER)
    if new & _terms(copy.headline, WordKind.NUMBER):
        return False
    needed = 0.6 if new & _terms(copy.headline, WordKind.NAME) else 0.4
    return not new or len(headline & set(copy.terms[shared].tolist())) >= needed * len(headline)


def _adds_only_furniture(copy: Wording, original: Wording, shared: Array) -> bool:
    first, last = np.flatnonzero(shared)[[0, -1]]
    # Whether a sentence or line starts at each word, and after the last one.
    starts = _between_edges(np.diff(copy.places) > 1)
    edges = np.flatnonzero(starts | _between_edges(shared[1:] != shared[:-1])).tolist()
    read = np.cumsum(shared)
    headlines = _terms(np.append(copy.headline, original.headline), WordKind.FUNCTION)
    figures, after_pointer = 0, False
    for start, end in pairwise(edges):
        terms = set() if shared[start] else set(copy.terms[start:end].tolist())
        is_link, after_pointer = after_pointer, bool(terms) and terms <= terms_of(_POINTERS)
        if terms <= terms_of(_MINOR):
            continue
        kinds = copy.words[start:end] & KIND_MASK
        is_line = starts[start] and starts[end]
        if start > last:
            # Two sites may begin their last line alike, and then it is judged as a whole.
            terms.update(copy.terms[np.flatnonzero(starts[: start + 1])[-1] : start].tolist())
        if is_line or end <= first or start > last:
            is_headline = end <= first and len(terms) >= _PHRASE_WORDS and terms <= headlines
            if is_link or is_headline or _is_furniture(terms) or read[start] >= 2 * _LEAD_WORDS:
                continue
        elif read[start] >= _LEAD_WORDS and kinds.max() < WordKind.NAME:
            continue
        # What is left must be a label, such as a dateline, a byline or a menu, and no table.
        figures += int(np.count_nonzero(kinds == WordKind.NUMBER.value))
        if not is_line or np.count_nonzero(kinds == WordKind.LOWER.value) > 1 or figures > 2:
            return False
    return True


def _between_edges(inner: Array) -> Array:
    return np.concatenate(([True], inner, [True]))


def _is_furniture(terms: set[int]) -> bool:
    return bool(terms & terms_of(_FURNITURE)) and not terms & terms_of(_QUOTING)


def _drops_negation(wording: Wording, shared: Array) -> bool:
    """Whether the other lacks one of its negations, but has the words after it."""
    dropped = ~shared[1:-1] & shared[2:]
    return not terms_of(_NEGATIONS).isdisjoint(wording.terms[1:-1][dropped].tolist())
