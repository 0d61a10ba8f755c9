"""How the news uses each verb, learnt from the corpus with the lexicon as a prior."""

from collections import Counter
from collections.abc import Iterable, Iterator

from discovery.english.lexicon import lexicon
from discovery.features.reading import OBJECT, Cue, Frame, Predicate, Reading
from discovery.records import Kind
from discovery.tallies import Tallies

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


def _subject(verb: str) -> str:
    return f"verb {verb}"


def _traits(frame: Frame, reading: Reading) -> Iterator[str]:
    yield "uses"
    if frame.has(Cue.CLAUSAL_OBJECT):
        yield "clause"
    if any(argument.relation == OBJECT for argument in frame.arguments):
        yield "object"
    if any(
        a.relation == "with" and reading.participants[a.participant].is_named
        for a in frame.arguments
    ):
        yield "partner"
    if found := _plain_object(frame, reading):
        noun, is_bare = found
        yield f"bare {noun}" if is_bare else f"modified {noun}"


def count_usage(readings: Iterable[Reading], tallies: Tallies, sign: int = 1) -> None:
    census = Counter(
        (_subject(frame.predicate.verb), trait)
        for reading in readings
        for frame in reading.frames
        if not (frame.has(_UNRELIABLE) or frame.predicate.complement)
        for trait in _traits(frame, reading)
    )
    tallies.add(census, sign)


class Usage:
    """Answers for any verb, and quickly for those of `readings`."""

    def __init__(self, readings: Iterable[Reading], tallies: Tallies) -> None:
        self._tallies = tallies
        tallies.load({_subject(f.predicate.verb) for reading in readings for f in reading.frames})

    def _share(self, trait: str, verb: str, prior: float = 0) -> float:
        counts = self._tallies[_subject(verb)]
        found = counts.get(trait, 0) + _PRIOR_WEIGHT * prior
        return found / (counts.get("uses", 0) + _PRIOR_WEIGHT)

    def takes_object(self, verb: str) -> bool:
        entry = lexicon().verbs.get(verb)
        return self._share("object", verb, entry.transitive_share if entry else 0.5) >= 0.5

    def is_mutual(self, verb: str) -> bool:
        """Whether "A and B met" means that A met with B."""
        return self._share("partner", verb) >= _MUTUAL_SHARE

    def clause_share(self, verb: str) -> float:
        """How often a verb only introduces a clause, as "urge" and "decide" do."""
        return self._share("clause", verb)

    def predicate(self, frame: Frame, reading: Reading) -> Predicate:
        """An object that is nearly always bare after its verb is part of it: "join forces"."""
        if frame.predicate.complement or not (found := _plain_object(frame, reading)):
            return frame.predicate
        verb, noun = frame.predicate.verb, found[0]
        counts = self._tallies[_subject(verb)]
        bare, modified = counts.get(f"bare {noun}", 0), counts.get(f"modified {noun}", 0)
        is_idiom = bare >= max(_IDIOM_USES, _IDIOM_BARE_SHARE * (bare + modified))
        return Predicate(verb, noun) if is_idiom else frame.predicate
