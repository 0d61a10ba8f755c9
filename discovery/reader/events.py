"""A passage's events: the triggers that tell of one thing, and the entities that they point to."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np

from discovery.reader import cues
from discovery.reader.glimpses import WEAKEST_TRIGGER
from discovery.reader.network import Encoded, Network, Traits, View
from discovery.reader.opinions import logarithm
from discovery.reader.passage import Passage, WordSpan
from discovery.reader.reports import Standing
from discovery.vectors import Vector, softmax, unit

_MOST_TRIGGERS = 14
# Headline and lead each vote. A third view adds little, at the same cost.
_VIEWS_OF_AN_EVENT = 2
_WEAKEST_SPAN = 0.1
_MOST_SPANS = 24
SAME_ROLE = 0.7
_WEIGHT_OF_SECOND_STANDING = 0.3


@dataclass(frozen=True, slots=True)
class Entity:
    """`mentions` index the event's spans, the one to show first."""

    mentions: list[int]
    role: Vector
    strength: float
    role_support: float
    # The second opinion: the probability that it takes part at all.
    takes_part: float


@dataclass(frozen=True, slots=True)
class Event:
    passage: Passage
    # Each trigger's word and probability, the surest first.
    triggers: dict[int, float]
    views: list[View]
    kind: Vector
    spans: list[WordSpan]
    # For each span, the views' mean probability.
    strengths: Vector
    traits: Traits
    entities: list[Entity]
    kind_support: float
    standing: Vector

    @property
    def status(self) -> Standing:
        return list(Standing)[int(self.standing.argmax())]

    def is_date(self, entity: Entity) -> bool:
        return bool(self.traits.is_date[entity.mentions].mean() > 0.5)


def find_events(network: Network, passage: Passage, skim: bool = False) -> list[Event]:
    return [event for _, event in events_in(network, network.encode(passage), skim) if event]


def events_in(
    network: Network, encoded: Encoded, skim: bool = False
) -> Iterator[tuple[list[View], Event | None]]:
    """The views of each group of triggers, and its event if it has any argument."""
    for triggers, views in _retellings(network, encoded, skim):
        yield views, _event(network, encoded, triggers, views)


def _retellings(
    network: Network, encoded: Encoded, skim: bool
) -> list[tuple[dict[int, float], list[View]]]:
    look = network.glimpse if skim and network.has_scout else network.view
    groups: list[tuple[dict[int, float], list[View]]] = []
    for word in np.argsort(-encoded.triggers, kind="stable")[:_MOST_TRIGGERS].tolist():
        if (probability := float(encoded.triggers[word])) < WEAKEST_TRIGGER:
            break
        links = [np.mean([view.retells[word] for view in views]) for _, views in groups]
        nearest = groups[int(np.argmax(links))] if groups else None
        retold = nearest if nearest and max(links) > 0.5 else None
        is_seen_enough = retold and len(retold[1]) == _VIEWS_OF_AN_EVENT
        if (view := None if is_seen_enough else look(encoded, word)) is None:
            if retold:
                retold[0][word] = probability
        elif nearest and max(links) + view.retells[nearest[1][0].trigger] > 1:
            nearest[0][word] = probability
            nearest[1].append(view)
        else:
            groups.append(({word: probability}, [view]))
    return groups


def _event(
    network: Network, encoded: Encoded, triggers: dict[int, float], views: list[View]
) -> Event | None:
    probabilities = np.mean([view.spans for view in views], 0)
    if not (spans := _best_spans(encoded.passage, probabilities)):
        return None
    each = [network.traits(encoded, view.states, spans) for view in views]
    traits = Traits(*(np.mean([getattr(t, f.name) for t in each], 0) for f in fields(Traits)))
    strengths = np.array([probabilities[first, last - first] for first, last in spans])
    return _with_opinions(network, encoded.passage, triggers, views, spans, strengths, traits)


def _with_opinions(
    network: Network,
    passage: Passage,
    triggers: dict[int, float],
    views: list[View],
    spans: list[WordSpan],
    strengths: Vector,
    traits: Traits,
) -> Event:
    on_kind, on_role = network.opinions["kinds"], network.opinions["roles"]
    hints = on_kind.hints(on_kind(cues.of_kind(passage, triggers)))
    kind = network.kinds.sharpened(unit(np.mean([view.kind for view in views], 0)), hints)
    name, links = network.kinds.name_of(kind.vector) or "", cues.routes_from(passage, triggers)
    worth = strengths * (traits.is_fullest + 0.05)

    def entity(group: list[int]) -> Entity:
        heads = (cues.head_of(passage, spans[span]) for span in group)
        said = np.array([on_role(cues.of_role(passage, name, links, head)) for head in heads])
        hints = on_role.hints(strengths[group] @ said)[:-1]
        role = network.roles.sharpened(unit(strengths[group] @ traits.roles[group]), hints)
        return Entity(
            mentions=sorted(group, key=lambda span: -worth[span]),
            role=role.vector,
            strength=float(strengths[group[0]]),
            role_support=role.support,
            takes_part=float(1 - said[:, -1].min()),
        )

    said = np.array([network.opinions["standings"](cues.of_standing(passage, t)) for t in triggers])
    own = logarithm(np.mean([view.standing for view in views], 0))
    second = logarithm(said[:, :-1].mean(0))
    return Event(
        passage=passage,
        triggers=triggers,
        views=views,
        kind=kind.vector,
        spans=spans,
        strengths=strengths,
        traits=traits,
        entities=[entity(group) for group in _same_entities(strengths, traits)],
        kind_support=kind.support,
        standing=softmax(own + _WEIGHT_OF_SECOND_STANDING * (second - own)),
    )


def _best_spans(passage: Passage, probabilities: Vector) -> list[WordSpan]:
    """Overlapping spans compete, and the likeliest wins. None leaves its sentence."""
    firsts, widths = np.nonzero(probabilities >= _WEAKEST_SPAN)
    order = np.argsort(-probabilities[firsts, widths], kind="stable")
    spans: list[WordSpan] = []
    for first, last in zip(firsts[order].tolist(), (firsts + widths)[order].tolist(), strict=True):
        is_whole = last < len(passage) and passage.sentence_of[first] == passage.sentence_of[last]
        if is_whole and all(last < start or end < first for start, end in spans):
            spans.append((first, last))
    return spans[:_MOST_SPANS]


def _same_entities(strengths: Vector, traits: Traits) -> list[list[int]]:
    """The spans come strongest first, and each joins the entity that it best fits, if any."""
    groups: list[list[int]] = []
    weights = strengths.tolist()
    for span, same in enumerate((traits.same_entity * strengths).tolist()):
        fits = [sum(same[m] for m in g) / sum(weights[m] for m in g) for g in groups]
        if fits and max(fits) > 0.5:
            groups[fits.index(max(fits))].append(span)
        else:
            groups.append([span])
    return groups
