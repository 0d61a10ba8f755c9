"""How the news uses each verb, learnt from the corpus with the lexicon as a prior."""

from collections import Counter
from collections.abc import Iterable

from discovery.english.lexicon import lexicon
from discovery.features.reading import OBJECT, Cue, Reading

_PRIOR_WEIGHT = 4
_MUTUAL_SHARE = 0.08
_UNRELIABLE = Cue.HEADLINE | Cue.NOMINAL | Cue.INCOMPLETE


class Usage:
    def __init__(self, readings: Iterable[Reading]) -> None:
        self._uses: Counter[str] = Counter()
        self._with_object: Counter[str] = Counter()
        self._with_clause: Counter[str] = Counter()
        self._with_partner: Counter[str] = Counter()
        for reading in readings:
            for frame in reading.frames:
                if frame.cues & int(_UNRELIABLE) or frame.predicate.complement:
                    continue
                verb = frame.predicate.verb
                self._uses[verb] += 1
                self._with_clause[verb] += bool(frame.cues & Cue.CLAUSAL_OBJECT.value)
                self._with_object[verb] += any(a.relation == OBJECT for a in frame.arguments)
                self._with_partner[verb] += any(a.relation == "with" and reading.participants[a.participant].is_named for a in frame.arguments)

    def is_mutual(self, verb: str) -> bool:
        """Whether "A and B met" means that A met with B."""
        return self._with_partner[verb] >= _MUTUAL_SHARE * (self._uses[verb] + _PRIOR_WEIGHT)

    def object_share(self, verb: str) -> float:
        entry = lexicon().verbs.get(verb)
        prior = entry.transitive_share if entry else 0.5
        return (self._with_object[verb] + _PRIOR_WEIGHT * prior) / (self._uses[verb] + _PRIOR_WEIGHT)

    def clause_share(self, verb: str) -> float:
        """How often a verb only introduces a clause, as "urge" and "decide" do."""
        return self._with_clause[verb] / (self._uses[verb] + _PRIOR_WEIGHT)
