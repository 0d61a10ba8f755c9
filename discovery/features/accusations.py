"""An accusation is never a row that says the person did it."""

from collections.abc import Sequence

from msgspec.structs import replace

from discovery.english.verbs import ACCUSING
from discovery.features.reading import OBJECT, SUBJECT, THEME, Cue, Frame, Participant
from discovery.records import Kind


def _accused(frames: Sequence[Frame], participants: Sequence[Participant]) -> set[int]:
    found = {i for i, p in enumerate(participants) if not ACCUSING.isdisjoint(p.nouns)}
    for frame in frames:
        for argument in frame.arguments:
            if argument.relation == SUBJECT:
                named = participants[argument.participant].is_named
                blamed = frame.has(Cue.ALLEGED) or (named and frame.has(Cue.FROM_ACCUSER))
            else:
                blamed = argument.relation in (OBJECT, THEME) and frame.predicate.verb in ACCUSING
            if blamed:
                found.add(argument.participant)
    return {i for i in found if participants[i].kind is Kind.PERSON}


def with_accusations(frames: Sequence[Frame], participants: Sequence[Participant]) -> list[Frame]:
    """Mark as alleged whatever an accused person is said to have done to someone or something."""
    accused = _accused(frames, participants)

    def is_deed(frame: Frame) -> bool:
        roles = {argument.relation: argument.participant for argument in frame.arguments}
        if roles.get(SUBJECT) not in accused:
            return False
        done_to = participants[roles[OBJECT]] if OBJECT in roles else None
        return done_to is not None and (done_to.kind is not Kind.ACT or frame.has(Cue.FROM_ACCUSER))

    return [replace(f, cues=f.cues | Cue.ALLEGED.value) if is_deed(f) else f for f in frames]
