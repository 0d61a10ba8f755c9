"""From the loaded events to tables, going by what is known and learning the rest."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from discovery.corpus import Corpus
from discovery.fill.model import Rejected
from discovery.fill.step import fill
from discovery.mappings.clustering import Cluster, cluster_tuples
from discovery.mappings.merging import SMALLEST_HEAD, UNTRIED, Relation, merge_clusters
from discovery.mappings.paraphrase import paraphrase_score
from discovery.mappings.profiles import Profiler
from discovery.mappings.thesis import overlap_score
from discovery.mappings.tuples import Event
from discovery.memory.records import Sense, Trace
from discovery.memory.senses import Senses, Totals
from discovery.memory.traces import fact_keys, traces_of
from discovery.records import Discovery
from discovery.settings import DiscoverySettings
from discovery.tables.assembly import Layout
from discovery.tables.drafts import Draft, file_new_tables, finish, known_draft, new_draft
from discovery.tables.follow_ups import signatures
from discovery.tables.selection import facts_of

_SCORERS = {"paraphrases": paraphrase_score, "overlap": overlap_score}

# Adds to the corpus the stored events that have a fact with one of these keys, and returns them.
Recall = Callable[[set[int]], Sequence[Event]]


class Findings(Struct, frozen=True):
    """`discovery` has every table, but only the rows of the events in `traces`."""

    discovery: Discovery
    traces: dict[int, Trace]
    learnt: dict[int, Sense]
    layouts: dict[int, Layout]
    given_up: set[int]


def sought_facts(corpus: Corpus, senses: Senses) -> set[int]:
    """The keys of the stored facts of which the loaded events may hold another report."""
    if not senses.by_id:
        return set()
    known, _ = senses.sort(corpus.tuples, Profiler(corpus.events, corpus.tallies), set())
    return _sought(merge_clusters(known, _SCORERS[corpus.settings.merging]), senses)


def _sought(relations: Iterable[Relation], senses: Senses) -> set[int]:
    return {
        key
        for relation, layout in senses.layouts(relations).items()
        for fact in facts_of(relation, layout.standards.roles)
        for key in fact_keys(relation, signatures(fact, seeking=True))
    }


def find(
    corpus: Corpus,
    senses: Senses,
    next_id: int,
    rejected: Rejected = frozenset(),
    recall: Recall = lambda _: (),
) -> Findings:
    """Learn again each sense whose events are all loaded. New ones get ids from `next_id` on."""
    settings, events, loaded = corpus.settings, corpus.events, corpus.loaded
    given_up = senses.complete(corpus.totals, loaded)
    horizon = max((id_ for event in events for id_ in event.readings), default=0)
    profiler = Profiler(events, corpus.tallies)
    known, rest = senses.sort(corpus.tuples, profiler, given_up)
    new = cluster_tuples(rest, profiler, settings)
    for id_, cluster in enumerate(new, next_id):
        cluster.id = id_
        profiler.note_fit(cluster.tuples, cluster.profile, horizon)
    relations = merge_clusters([*known, *new], _SCORERS[settings.merging])
    # A wording that joins a table only now may repeat a fact which that table has.
    joined = {cluster.placement.joins for cluster in new if cluster.placement}
    if late := recall(_sought((r for r in relations if r.head.id in joined), senses)):
        more, _ = senses.sort(corpus.tuples_of(late), Profiler(late, corpus.tallies), given_up)
        for cluster, extra in zip(known, more, strict=True):
            cluster.tuples += extra.tuples
        relations = merge_clusters([*known, *new], _SCORERS[settings.merging])
    drafts = list(_drafts(relations, senses, settings))
    standing = [s.table for id_, s in senses.by_id.items() if s.table and id_ not in given_up]
    file_new_tables(drafts, standing, corpus.tallies, settings)
    if settings.fill:
        fill(drafts, events, rejected, settings)
    layouts = {draft.relation.head.id: draft.layout for draft in drafts if draft.is_new}
    return Findings(
        discovery=finish(drafts, standing, corpus.entities, settings),
        traces=traces_of(corpus.anchors, drafts),
        learnt=_worth_remembering(new, relations, layouts, loaded, horizon),
        layouts=layouts,
        given_up=given_up,
    )


def _drafts(
    relations: Sequence[Relation], senses: Senses, settings: DiscoverySettings
) -> Iterator[Draft]:
    layouts = senses.layouts(relations)
    for relation in relations:
        if relation in layouts:
            yield known_draft(relation, layouts[relation], settings)
        elif relation.head.id not in senses.by_id and (draft := new_draft(relation, settings)):
            yield draft


def _worth_remembering(
    clusters: Sequence[Cluster],
    relations: Sequence[Relation],
    layouts: Mapping[int, Layout],
    loaded: Totals,
    horizon: int,
) -> dict[int, Sense]:
    """A leftover too small for others to join is simply clustered again when it recurs."""
    promises = {relation.head.id: relation.promise for relation in relations}
    learnt = {
        c.id: Sense(
            c.anchor, c.profile, c.placement, 0, horizon, promises.get(c.id, UNTRIED), table
        )
        for c in clusters
        for table in [layouts[c.id].table if c.id in layouts else None]
        if c.placement and (c.placement.joins or table or c.profile.size >= SMALLEST_HEAD)
    }
    anchors = Senses(learnt).anchors
    return {
        id_: replace(sense, events=sum(loaded[key] for key in anchors(id_)))
        for id_, sense in learnt.items()
    }
