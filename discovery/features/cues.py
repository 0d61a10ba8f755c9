"""The marks of how a predicate stands in its sentence."""

from discovery.english.verbs import ACCUSERS, ACCUSING, REPORTING
from discovery.english.words import word_set
from discovery.features.reading import Cue
from discovery.parsing.tree import Token

_SAME_CLAUSE = ("conj", "xcomp", "acomp", "ccomp", "nsubj", "nsubjpass", "dobj")
_BEFORE = word_set("previously once formerly originally")


def _is_subordinate(token: Token) -> bool:
    """What a speaker is said to say counts as a main clause."""
    while token.dep in _SAME_CLAUSE:
        if token.dep == "ccomp" and token.i > token.head.i and token.head.lemma not in REPORTING:
            break
        token = token.head
    return token.dep != "ROOT"


def _is_alleged(predicate: Token) -> bool:
    """As in "allegedly stole", "accused of stealing", "charged with stealing"."""
    above = predicate.head
    if predicate.dep == "pcomp" and above.lower == "with" and above.head.tag in ("VBN", "VBD"):
        return True
    governors = (above.lemma, above.head.lemma, above.head.head.lemma)
    embedded = predicate.dep in ("pcomp", "ccomp", "xcomp") and not ACCUSING.isdisjoint(governors)
    return embedded or predicate.has_word(ACCUSING, "advmod", "amod")


def _is_from_accuser(predicate: Token) -> bool:
    for token in (predicate, *predicate.ancestors()):
        says = token is not predicate and token.lemma in REPORTING
        source = token.child("nsubj") if says else token.source()
        if source and (source.lemma in ACCUSERS or source.has_word(ACCUSERS, "compound")):
            return True
    return False


def cues(predicate: Token) -> int:
    sentence = predicate.sentence
    auxiliaries = {child.lower for child in predicate.children_by("aux", "auxpass")}
    present_passive = predicate.tag == "VBN" and auxiliaries in ({"is"}, {"are"})
    present = predicate.tag in ("VBZ", "VBP") or present_passive
    # "Said it had bought" is only reported speech for "has bought".
    is_reported = any(above.lemma in REPORTING for above in predicate.ancestors())
    is_pluperfect = "had" in auxiliaries and (_is_subordinate(predicate) or not is_reported)
    found = (
        (Cue.SUBORDINATE, _is_subordinate(predicate)),
        (Cue.ALLEGED, _is_alleged(predicate)),
        (Cue.FROM_ACCUSER, _is_from_accuser(predicate)),
        (Cue.QUOTED, sentence.text.count('"', 0, predicate.start) % 2 == 1),
        (Cue.HABITUAL, present and not sentence.is_headline),
        (Cue.EARLIER, is_pluperfect or predicate.has_word(_BEFORE, "advmod")),
        (Cue.PURPOSE, predicate.dep == "advcl" and "to" in auxiliaries),
        (Cue.PROGRESSIVE, predicate.tag == "VBG"),
        (Cue.REDUCED, predicate.dep == "acl"),
        (Cue.RUN_ON, sentence.is_run_on),
    )
    return sum(cue for cue, holds in found if holds)
