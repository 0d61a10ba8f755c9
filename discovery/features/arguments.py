"""The subject and object of a verb, whatever the construction (3.5.1)."""

from discovery.english.words import word_set
from discovery.features.voice import is_passive
from discovery.parsing.tree import SUBJECT_DEPS, Token

_RELATIVES = word_set("who whom which that")
LOCATIVES = word_set("in at near on outside off across inside along throughout around")
# "Convicted him of stealing": the one who stole is the object, not the subject.
_OBJECT_CONTROL = word_set("of for with from over into")


def _antecedent(token: Token, verb: Token) -> Token:
    while verb.dep in ("conj", "xcomp", "ccomp"):
        verb = verb.head
    if token.lower not in _RELATIVES or verb.dep != "relcl":
        return token
    noun = verb.head
    # "Ann and Bo, who sued"
    while noun.dep == "conj" and noun.tag == noun.head.tag == "NNP" and noun.head.dep == "nsubj":
        noun = noun.head
    return noun


def _owner(noun: Token) -> Token | None:
    """Whose plan it is, in "Acme's plan to" and "Acme has a plan to"."""
    if owner := noun.child("poss"):
        return owner
    governor = (
        noun.head.head
        if noun.dep == "pobj" and noun.head.lower in ("in", "into", "to", "on")
        else noun.head
    )
    return surface_subject(governor) if governor.is_verb and noun.dep in ("dobj", "pobj") else None


def _gerund_subject(gerund: Token) -> Token | None:
    preposition, host = gerund.head, gerund.head.head
    verb = host if host.is_verb else host.verb_above()
    # Anyone may be the rescuer in "criticised the delay in rescuing Lee".
    if verb is None or (host.is_noun and preposition.lower in ("in", "on", "about", "to")):
        return host.child("poss")
    thing, subject = verb.child("dobj"), surface_subject(verb)
    if thing and preposition.lower in _OBJECT_CONTROL:
        return thing
    # So may either party in "police held Lee after ramming a car".
    has_rival = thing and thing.sentence.label(thing) == "PERSON" and preposition.lower == "after"
    is_settled = gerund.neighbour(1) in ("him", "her")
    is_common = subject and subject.tag in ("NN", "NNS")
    return None if has_rival and is_common and not is_settled else subject


def _is_cut_off(verb: Token) -> bool:
    """Whether another clause stands between a participle and the verb that it was hung on."""
    between = verb.sentence.tokens[verb.head.i + 1 : verb.i]
    return verb.tag in ("VBG", "VBN") and any(
        token.dep in SUBJECT_DEPS and token.head.dep != "parataxis" for token in between
    )


def surface_subject(verb: Token) -> Token | None:
    """The grammatical subject, borrowed from the clause above where the verb has none."""
    if own := verb.child("nsubj", "nsubjpass"):
        return _antecedent(own, verb)
    head = verb.head
    if verb.dep == "ROOT" or verb.child("expl", "csubj"):
        return None
    if verb.dep in ("acl", "relcl"):
        infinitive = verb.has_word(("to",), "aux")
        if infinitive and verb.sentence.is_headline and head.dep == "ROOT" and head.tag == "NNP":
            return head
        return _owner(head) if infinitive else head if verb.dep == "acl" else None
    if verb.dep == "xcomp":
        return head.child("dobj") or surface_subject(head)
    if verb.dep == "pcomp":
        return _gerund_subject(verb)
    if verb.dep == "advcl" and _is_cut_off(verb):
        return None
    if verb.dep == "conj" and not head.is_verb:
        return None
    return surface_subject(head) if verb.dep in ("conj", "advcl", "acomp", "oprd") else None


def direct_object(verb: Token) -> Token | None:
    if own := verb.child("dobj"):
        return _antecedent(own, verb)
    if is_passive(verb):
        return None
    if (state := verb.child("ccomp")) and state.tag == "JJ":
        return state.child("nsubj")
    later = shares_object_with(verb)
    return later.child("dobj") if later else None


def shares_object_with(verb: Token) -> Token | None:
    """The second verb of "arrested and charged Lee"."""
    later = verb.child("conj")
    is_next = later and later.is_verb and later.i == verb.i + 2 and not later.child("nsubj")
    return later if later and is_next and later.child("dobj") else None
