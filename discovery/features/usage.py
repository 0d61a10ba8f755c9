"""How the news uses each verb, learnt from the corpus with the lexicon as a prior."""

from collections import Counter
from collections.abc import Iterable

from discovery.english.lexicon import lexicon
from discovery.features.reading import OBJECT, Cue, Frame, Predicate, Reading
from discovery.records import Kind

_PRIOR_WEIGHT = 4
_UNRELIABLE = Cue.HEADLINE | Cue.NOMINAL | Cue.INCOMPLETE
_MUTUAL_SHARE = 0.08
_IDIOM_USES = 5
_IDIOM_BARE_SHARE = 0.8


def _plain_object(frame: Frame, reading: Reading) -> tuple[str, bool] | None:
    """The noun of an object that is no name and no person, and whether it stands bare."""
    for argument in frame.arguments:
        if argument.relation == OBJECT:
            found = reading.participants[argument.participant]
            if found.nouns and not found.is_named and found.kind is not Kind.PERSON:
                return found.nouns[0], " " not in found.value
    return None


class Usage:
    def __init__(self, readings: Iterable[Reading]) -> None:
        self._uses: Counter[str] = Counter()
        self._with_object: Counter[str] = Counter()
        self._with_clause: Counter[str] = Counter()
        self._with_partner: Counter[str] = Counter()
        self._pairs: Counter[Predicate] = Counter()
        self._bare_pairs: Counter[Predicate] = Counter()
        for reading in readings:
            for frame in reading.frames:
                if not (frame.has(_UNRELIABLE) or frame.predicate.complement):
                    self._count(frame, reading)

    def _count(self, frame: Frame, reading: Reading) -> None:
        verb = frame.predicate.verb
        self._uses[verb] += 1
        self._with_clause[verb] += frame.has(Cue.CLAUSAL_OBJECT)
        self._with_object[verb] += any(a.relation == OBJECT for a in frame.arguments)
        self._with_partner[verb] += any(
            a.relation == "with" and reading.participants[a.participant].is_named
            for a in frame.arguments
        )
        if found := _plain_object(frame, reading):
            self._pairs[Predicate(verb, found[0])] += 1
            self._bare_pairs[Predicate(verb, found[0])] += found[1]

    def _share(self, counts: Counter[str], verb: str, prior: float = 0) -> float:
        return (counts[verb] + _PRIOR_WEIGHT * prior) / (self._uses[verb] + _PRIOR_WEIGHT)

    def takes_object(self, verb: str) -> bool:
        entry = lexicon().verbs.get(verb)
        return self._share(self._with_object, verb, entry.transitive_share if entry else 0.5) >= 0.5

    def is_mutual(self, verb: str) -> bool:
        """Whether "A and B met" means that A met with B."""
        return self._share(self._with_partner, verb) >= _MUTUAL_SHARE

    def clause_share(self, verb: str) -> float:
        """How often a verb only introduces a clause, as "urge" and "decide" do."""
        return self._share(self._with_clause, verb)

    def predicate(self, frame: Frame, reading: Reading) -> Predicate:
        """An object that is nearly always bare after its verb is part of it: "join forces"."""
        if frame.predicate.complement or not (found := _plain_object(frame, reading)):
            return frame.predicate
        idiom = Predicate(frame.predicate.verb, found[0])
        bare = self._bare_pairs[idiom]
        is_idiom = bare >= max(_IDIOM_USES, _IDIOM_BARE_SHARE * self._pairs[idiom])
        return idiom if is_idiom else frame.predicate
