"""Train the models of new tables, and apply every table's model to its facts."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from discovery.fill.candidates import Candidates
from discovery.fill.features import mentions
from discovery.fill.filling import add_rows, fill_cells
from discovery.fill.model import Rejected, other_sentences, train
from discovery.mappings.tuples import Event
from discovery.settings import DiscoverySettings
from discovery.tables.assembly import published
from discovery.tables.drafts import Draft


def fill(
    drafts: Sequence[Draft],
    events: Sequence[Event],
    rejected: Rejected,
    settings: DiscoverySettings,
) -> None:
    others, remembered_mentions = other_sentences(events), cache(mentions)
    for draft in drafts:
        candidates = Candidates(draft.stated, remembered_mentions)
        if draft.is_new:
            confident, slots = published(draft.selected, settings), list(draft.layout.columns)
            model = train(confident, slots, candidates, others, rejected)
            draft.layout = replace(draft.layout, fill=model)
        if model := draft.layout.fill:
            add_rows(draft.selected, model, settings.min_confidence)
            fill_cells(published(draft.selected, settings), model, candidates)
