"""spaCy, run once on each distinct sentence."""

from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, cast

import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from discovery.cleaning.lead import LeadSentence
from discovery.parsing.parse import ParsedSentence

# Base forms come from the lexicon, at a fraction of the cost of these components.
_UNUSED = ("attribute_ruler", "lemmatizer", "senter")
_SENTENCES_A_BATCH = 64
_WORDS_KEPT = 30_000


class SentenceParser:
    def __init__(self, model: Path) -> None:
        # NumPy's matrix routines give the same parses as the bundled BLIS, a third faster.
        # Layers keep the routines that they were built with, so this must precede loading.
        set_current_ops(NumpyOps(use_blis=False))
        self._nlp = spacy.load(model, exclude=_UNUSED)
        cast(Any, self._nlp.tokenizer).max_cache_size = 2 * _WORDS_KEPT

    def parse(self, sentences: Iterable[LeadSentence]) -> dict[LeadSentence, ParsedSentence]:
        # A transformer pads each batch to its longest sentence.
        distinct = sorted(dict.fromkeys(sentences), key=lambda sentence: len(sentence.readable))
        texts = (" ".join(sentence.readable.split()) for sentence in distinct)
        # The tokeniser caches nothing within a zone, so it first learns the common words outside.
        is_learning = len(self._nlp.vocab) < _WORDS_KEPT
        with nullcontext() if is_learning else self._nlp.memory_zone():
            docs = self._nlp.pipe(texts, batch_size=_SENTENCES_A_BATCH)
            return {s: _compact(s, doc) for s, doc in zip(distinct, docs, strict=True)}


def _compact(sentence: LeadSentence, doc: Doc) -> ParsedSentence:
    # Making a Token of each word would cost a tenth of the parse.
    strings = doc.vocab.strings
    *labels, offsets = doc.to_array(["ORTH", "TAG", "DEP", "HEAD"]).T
    words, tags, deps = ([strings[int(id_)] for id_ in own.tolist()] for own in labels)
    starts = []
    at = 0
    for word in words:
        at = sentence.readable.index(word, at)
        starts.append(at)
        at += len(word)
    return ParsedSentence(
        verbatim=sentence.verbatim,
        is_headline=sentence.is_headline,
        words=" ".join(words),
        tags=" ".join(tags),
        deps=" ".join(deps),
        heads=[i + offset for i, offset in enumerate(offsets.astype("int64").tolist())],
        starts=starts,
        names=[(name.start, name.end, name.label_) for name in doc.ents],
    )
