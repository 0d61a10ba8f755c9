"""What speaks for and against a report and each of its arguments, as numbers for the judges."""

from math import log

import numpy as np

from discovery.reader.events import SAME_ROLE, Entity, Event
from discovery.reader.pairing import Party, apartness
from discovery.reader.reports import Standing
from discovery.reader.weights import log_odds

Evidence = dict[str, float]


def for_argument(event: Event, report: Party, entity: Entity) -> Evidence:
    passage, shown = event.passage, entity.mentions[0]
    first, last = event.spans[shown]
    spans = [event.spans[mention] for mention in entity.mentions]
    votes = [max(view.spans[a, b - a] for a, b in spans) for view in event.views]
    others = [other for other in report if other is not entity]
    rivals = [other for other in others if other.role @ entity.role > SAME_ROLE]
    rival = max((other.strength for other in rivals), default=0)
    roles = event.traits.roles[entity.mentions]
    told_in = {passage.sentence_of[trigger] for trigger in event.triggers}
    return {
        "best mention": log_odds(entity.strength),
        "best mention, plainly": entity.strength,
        "shown mention": log_odds(event.strengths[shown]),
        "its words": log_odds(
            np.mean([view.inside[first : last + 1].mean() for view in event.views])
        ),
        "fullest": float(event.traits.is_fullest[shown]),
        "firm mentions": log(1 + event.strengths[entity.mentions].sum()),
        "one entity": float(event.traits.same_entity[shown, entity.mentions[1:]].min(initial=1)),
        "weakest vote": log_odds(min(votes)),
        "two views": len(votes) > 1,
        "rival": rival,
        "stronger rival": max(0, rival - entity.strength),
        "apart from the rest": apartness(event, [entity], others) if others else 0,
        "supported role": log_odds(entity.role_support),
        "second opinion": log_odds(entity.takes_part),
        "steady role": float((roles @ roles[0]).min()),
        "beside a trigger": any(passage.sentence_of[a] in told_in for a, _ in spans),
        "in the headline": any(passage.in_headline(a) for a, _ in spans),
        "words": log(last - first + 1),
        "name": passage.tags[last].startswith("NNP"),
        "number": "CD" in passage.tags[first : last + 1],
        "date": event.is_date(entity),
        "trigger": log_odds(max(event.triggers.values())),
    }


def for_report(event: Event, report: Party, probabilities: list[float]) -> Evidence:
    """`probabilities` are those of its entities."""
    best, second, *_ = (*sorted(probabilities, reverse=True), 0, 0)
    kinds = [view.kind for view in event.views]
    return {
        "trigger": log_odds(max(event.triggers.values())),
        "triggers": log(1 + sum(event.triggers.values())),
        "in the headline": any(map(event.passage.in_headline, event.triggers)),
        "first sentence": log(1 + min(event.passage.sentence_of[at] for at in event.triggers)),
        "status": log_odds(event.standing.max()),
        "happened": event.status == Standing.HAPPENED,
        "steady kind": float(kinds[0] @ kinds[-1]),
        "supported kind": log_odds(event.kind_support),
        "best argument": best,
        "second argument": second,
        "arguments": log(1 + sum(probabilities)),
        "one of several": len(report) < len(event.entities),
        "first entity": report[0].strength,
    }
