"""Fits the skimmer to where the reader found events in leads that it read whole."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from discovery.cleaning.lead import LeadSentence
from discovery.reader.opinions import cue_id, weighted
from discovery.reader.skimming import cues_of
from discovery.reading.records import Reading
from discovery.tuples import ASSERTED, FIRM

_FEWEST_USES = 5
_CUES_KEPT = 40_000

Lead = tuple[list[LeadSentence], Reading]


def worth(probability: float, is_asserted: bool) -> float:
    """A report's chance of a published row rises about so with its probability."""
    return float(np.clip((probability - 0.3) / 0.6, 0, 1) ** 2) * (1 if is_asserted else 0.5)


def worth_of_sentences(sentences: Sequence[LeadSentence], reading: Reading) -> list[float]:
    """Tables play no part in this, so a kind of event that is rare in the news counts in full."""
    found = dict.fromkeys(reading.sentences, 0.0)
    for statement in reading.statements:
        firm = [each for each in statement.arguments if each.probability >= FIRM]
        who = [reading.participants[each.participant] for each in firm]
        if any(each.is_specific for each in who):
            own = worth(statement.probability, statement.status in ASSERTED)
            named_in = (each.first_sentence for each in who if each.is_named)
            for at in (statement.sentence, *(each.sentence for each in firm), *named_in):
                found[reading.sentences[at]] = max(found[reading.sentences[at]], own)
    return [found.get(each.verbatim, 0) for each in sentences]


def fit_skimmer(leads: Sequence[Lead], file: Path) -> None:
    cues = [own for sentences, _ in leads for own in cues_of(sentences)]
    uses = Counter(cue for own in cues for group in own for cue in group)
    ids = np.unique([cue_id(cue) for cue, n in uses.items() if n >= _FEWEST_USES])
    rows = {id_: row for row, id_ in enumerate(ids.tolist())}
    columns, values = zip(*(weighted(own, rows) for own in cues), strict=True)
    layout = np.concatenate(values), np.concatenate(columns), np.cumsum([0, *map(len, columns)])
    table = sparse.csr_matrix(layout, (len(cues), len(ids)))
    wanted = np.concatenate([worth_of_sentences(*lead) for lead in leads])
    # A sentence is a case for by its worth, and a case against by the rest.
    some = wanted > 0
    model = LogisticRegression(C=2, solver="liblinear", tol=1e-3, random_state=0).fit(
        sparse.vstack([table[some], table]),
        np.repeat([True, False], [some.sum(), len(cues)]),
        np.concatenate([wanted[some], 1 - wanted]),
    )
    kept = np.sort(np.argsort(-np.abs(model.coef_[0]))[:_CUES_KEPT])
    weights = model.coef_[0, kept].astype(np.float16)
    np.savez_compressed(
        file, cues=ids[kept].astype(np.uint32), weights=weights, bias=model.intercept_[0]
    )
