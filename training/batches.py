"""Examples as tensors: the network's inputs, a little disturbed, and what it should give."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from discovery.reader.inputs import Pieces, path_features, shared_words
from discovery.reader.passage import Passage, WordSpan
from discovery.reader.reports import WIDEST_SPAN, Standing
from training.corpus import DATE_ROLE, Example, Line
from training.names import Names

IGNORED = -1

_SWAPPED_NAMES = ("PERSON", "ORG", "GPE")
_SWAP_SHARE = 0.25
_MASK_SHARE = 0.01
# With its word hidden, a trigger must be read from its sentence, as an unknown kind's will be.
_TRIGGER_MASK_SHARE = 0.03
_MOST_MENTIONS = 24
# Few distinct shapes let the matrix library keep its kernels.
_PAD_TO = 4

Batch = dict[str, Tensor]


@dataclass(frozen=True)
class _Mention:
    span: WordSpan
    role: str
    is_fullest: bool
    lines: set[int]
    entity: set[WordSpan]


class Batcher:
    def __init__(
        self, pieces: Pieces, kinds: Names, roles: Names, examples: Sequence[Example]
    ) -> None:
        self._pieces, self._kinds, self._roles = pieces, kinds, roles
        pools: dict[str, set[str]] = defaultdict(set)
        for example in examples:
            for word, sort in _name_words(example.passage).items():
                pools[sort].add(word)
        self._stand_ins = {sort: sorted(words) for sort, words in pools.items()}

    def __call__(self, examples: Sequence[Example], random: Random, disturb: bool = True) -> Batch:
        columns: dict[str, list[Any]] = defaultdict(list)
        for number, example in enumerate(examples):
            passage = example.passage
            triggers = sorted({trigger for line in example.lines for trigger in line.triggers})
            words = self._disturbed(passage, triggers, random) if disturb else passage.words
            rows: list[dict[str, Any]] = [
                self._pieces(passage, words),
                {"is_trigger": np.isin(np.arange(len(passage)), triggers).astype(np.float32)},
                {"is_first_round": example.label.part == "first"},
            ]
            # One trigger of each event, in turn over the epochs.
            chosen: list[int] = []
            for line in random.sample(example.lines, len(example.lines)):
                if set(chosen).isdisjoint(line.triggers):
                    chosen.append(random.choice(line.triggers))
            rows += [self._targets(example, each) | {"passage": number} for each in chosen]
            for row in rows:
                for name, value in row.items():
                    columns[name].append(value)
        return {name: _stacked(name, values) for name, values in columns.items()}

    def _disturbed(self, passage: Passage, triggers: list[int], random: Random) -> list[str]:
        """Other names in the same places, so that roles are learnt from syntax, not from fame."""
        swaps = {}
        if random.random() < _SWAP_SHARE:
            for word, sort in _name_words(passage).items():
                swaps[word] = random.choice(self._stand_ins[sort])
        return [
            ""
            if random.random() < (_TRIGGER_MASK_SHARE if at in triggers else _MASK_SHARE)
            else swaps.get(word, word)
            for at, word in enumerate(passage.words)
        ]

    def _targets(self, example: Example, trigger: int) -> dict[str, Any]:
        passage = example.passage

        def lines_at(word: int) -> list[Line]:
            return [line for line in example.lines if word in line.triggers]

        first = lines_at(trigger)[0]
        lines = [line for line in lines_at(trigger) if line.kind == first.kind]
        mentions = _mentions(passage, lines)[:_MOST_MENTIONS]
        marks = np.zeros((len(passage), 2), np.float32)
        marks[[word for word in first.triggers if lines_at(word) == lines_at(trigger)], 1] = 1
        is_span = np.zeros((len(passage), WIDEST_SPAN), np.float32)
        for start, last in (mention.span for mention in mentions):
            marks[start : last + 1, 0] = 1
            is_span[start, last - start] = 1
        pairs = np.full((_MOST_MENTIONS, _MOST_MENTIONS, 2), IGNORED, np.float32)
        overlap = np.zeros((_MOST_MENTIONS, _MOST_MENTIONS), np.float32)
        spans = [mention.span for mention in mentions]
        overlap[: len(spans), : len(spans)] = shared_words(passage, spans)
        for i, a in enumerate(mentions):
            for j, b in enumerate(mentions[:i]):
                pairs[i, j] = b.span in a.entity, a.lines.isdisjoint(b.lines)
        # The first round did not always give each defendant a line.
        if example.label.part == "first" and len(lines) == 1:
            pairs[..., 1] = IGNORED
        return {
            "trigger": trigger,
            "paths": path_features(passage, trigger),
            "kind": self._kinds.index[first.kind],
            "standing": list(Standing).index(Standing(first.status)),
            "marks": marks,
            "is_span": is_span,
            "spans": np.array(spans or [(0, 0)]),
            "roles": np.array([self._roles.index[each.role] for each in mentions] or [IGNORED]),
            "traits": np.array(
                [(int(each.role == DATE_ROLE), int(each.is_fullest)) for each in mentions]
                or [(IGNORED, IGNORED)],
                np.float32,
            ),
            "pairs": pairs,
            "overlap": overlap,
        }


def _name_words(passage: Passage) -> dict[str, str]:
    """The words of names, with their sort. A word such as "Police" says too much to be swapped."""
    plain = {word for word in passage.words if word.islower()}
    return {
        word: name
        for word, name in zip(passage.words, passage.names, strict=True)
        if name[2:] in _SWAPPED_NAMES and name != "I-ORG"
        if word.isalpha() and word.lower() not in plain
    }


def _mentions(passage: Passage, lines: list[Line]) -> list[_Mention]:
    found: dict[WordSpan, _Mention] = {}
    for number, line in enumerate(lines):
        for participant in line.participants:
            texts = [passage.lower[first : last + 1] for first, last in participant.mentions]
            for span, text in zip(participant.mentions, texts, strict=True):
                if span[1] - span[0] < WIDEST_SPAN:
                    new = _Mention(span, participant.role, text == texts[0], set(), set())
                    found.setdefault(span, new).lines.add(number)
                    found[span].entity.update(participant.mentions)
    return [found[span] for span in sorted(found)]


def _stacked(name: str, values: list[Any]) -> Tensor:
    if not isinstance(values[0], np.ndarray):
        return torch.tensor(values)
    filler = 0 if name in ("pieces", "features", "edges", "paths", "spans") else IGNORED
    rows = [torch.from_numpy(value) for value in values]
    if name not in ("spans", "roles", "traits", "pairs", "overlap"):
        length = -(-max(map(len, rows)) // _PAD_TO) * _PAD_TO
        rows.append(rows[0].new_zeros(length, *rows[0].shape[1:]))
    return pad_sequence(rows, batch_first=True, padding_value=filler)[: len(values)]
