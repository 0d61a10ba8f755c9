"""Condense the vectors of spaCy's en_core_web_lg into discovery/english/vectors.npz.

    python scripts/build_vectors.py MODEL_FOLDER

The default model's own vectors are pruned too hard to compare verbs: there "buy" is nearer to
"sell" than to "acquire", and "arrest" nearer to "charge" than to "detain".
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize
from spacy.vocab import Vocab

from discovery.english.lexicon import base_verb, lexicon, singular

TARGET = Path(__file__).parents[1] / "discovery" / "english" / "vectors.npz"
DIMENSIONS = 96


def main(model: Path) -> None:
    vocab = Vocab().from_disk(model / "vocab")
    rows: dict[str, list[int]] = defaultdict(list)
    for key, row in vocab.vectors.key2row.items():
        word = vocab.strings[key]
        if not (word.isascii() and word.isalpha() and word.islower()):
            continue
        # Inflected forms, as the bare form is often a noun too: "fined" and "fining", not "fine".
        if base_verb(word) in lexicon().verbs and base_verb(word) != word:
            rows[f"v:{base_verb(word)}"] += [row] * (1 if word.endswith(("s", "ing")) else 3)
        for lemma in {word, singular(word)} & lexicon().nouns.keys():
            rows[f"n:{lemma}"].append(row)
    # A noun that has no plural here and no use in WordNet's sample is too rare to matter.
    words = sorted(
        word
        for word, forms in rows.items()
        if word.startswith("v:") or len(forms) > 1 or lexicon().nouns[word[2:]].uses
    )
    table = normalize(np.asarray(vocab.vectors.data))
    means = np.array([table[rows[word]].mean(axis=0) for word in words])
    reduced = normalize(
        TruncatedSVD(DIMENSIONS, random_state=0).fit_transform(means - means.mean(axis=0))
    )
    levels = np.round(reduced * 100).astype(np.int8)
    np.savez_compressed(TARGET, words=np.array(words, dtype="S"), vectors=levels)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
