"""One trigger may tell of several reports: two defendants, each with a term of their own."""

from collections.abc import Callable

import numpy as np

from discovery.reader.events import SAME_ROLE, Entity, Event

# A weaker entity is too doubtful to start a report.
_FIRM = 0.4
# Lists pair off in their order, unless the network is sure that they do not.
_COST_OF_REORDERING = 0.35
# Partners stand alike to each report of a list. Fillers that differ by so much are a list too.
_UNLIKE = 0.4

Party = list[Entity]


def apartness(event: Event, ones: Party, others: Party) -> float:
    """The probability that the two belong to different reports."""
    rows, columns = ([m for entity in party for m in entity.mentions] for party in (ones, others))
    left, right = event.strengths[rows], event.strengths[columns]
    apart = event.traits.different_reports[rows][:, columns]
    return float(left @ apart @ right / (left.sum() * right.sum()))


def _grouped(entities: Party, belongs: Callable[[Entity, Party], bool]) -> list[Party]:
    groups: list[Party] = []
    for entity in entities:
        if group := next((group for group in groups if belongs(entity, group)), None):
            group.append(entity)
        else:
            groups.append([entity])
    return groups


def _lists(event: Event) -> list[list[Party]]:
    """For each role whose fillers belong to different reports, those in the text's order."""
    home = event.passage.sentence_of[event.views[0].trigger]

    def position(party: Party) -> tuple[bool, int]:
        firsts = (event.spans[mention][0] for entity in party for mention in entity.mentions)
        return min((event.passage.sentence_of[first] != home, first) for first in firsts)

    firm = [entity for entity in event.entities if entity.strength >= _FIRM]
    roles = _grouped(firm, lambda entity, role: float(entity.role @ role[0].role) > SAME_ROLE)
    lists = [_grouped(role, lambda e, party: apartness(event, [e], party) < 0.5) for role in roles]
    listed = [party for parties in lists if len(parties) > 1 for party in parties]

    def stand_alike(entity: Entity, party: Party) -> bool:
        gaps = (apartness(event, [entity], p) - apartness(event, party, p) for p in listed)
        return all(abs(gap) < _UNLIKE for gap in gaps)

    lists = [
        parties if len(parties) > 1 else _grouped(parties[0], stand_alike) for parties in lists
    ]
    return [sorted(parties, key=position) for parties in lists if len(parties) > 1]


def split(event: Event) -> list[Party]:
    """The entities of each of the event's reports."""
    if not (lists := _lists(event)):
        return [event.entities]
    from scipy.optimize import linear_sum_assignment  # Slow to import, and seldom needed.

    anchors = max(lists, key=lambda parties: sum(party[0].strength for party in parties))
    reports = [list(party) for party in anchors]
    for parties in lists:
        if parties is anchors:
            continue
        costs = np.array([[apartness(event, a, b) for b in parties] for a in anchors])
        is_parallel = len(parties) == len(anchors)
        order = _COST_OF_REORDERING * (1 - np.eye(len(anchors))) if is_parallel else 0
        for report, party in zip(*linear_sum_assignment(costs + order), strict=True):
            if is_parallel or costs[report, party] < 0.5:
                reports[report] += parties[party]
    placed = {id(entity) for parties in lists for party in parties for entity in party}
    shared = [entity for entity in event.entities if id(entity) not in placed]
    return [
        report + [entity for entity in shared if apartness(event, [entity], anchor) < 0.5]
        for report, anchor in zip(reports, anchors, strict=True)
    ]
