"""Whether a verb is passive, also where "is" or "was" is left out."""

from discovery.english.inflection import participle
from discovery.english.lexicon import NounClass, lexicon, noun_class
from discovery.english.words import COLLECTIVES
from discovery.parsing.tree import Token

# Shares of a verb's uses that have an object.
_OFTEN, _MOSTLY, _NEARLY_ALWAYS, _ALWAYS = 0.5, 0.7, 0.95, 0.99
_COMPLETIONS = ("dobj", "dative", "ccomp", "xcomp", "acomp", "prt", "aux")


def _transitive_share(verb: Token) -> float:
    entry = lexicon().verbs.get(verb.lemma)
    return entry.transitive_share if entry else 0


def is_passive(verb: Token) -> bool:
    if verb.child("nsubjpass", "auxpass", "agent"):
        return True
    if verb.tag not in ("VBN", "VBD") or verb.child("nsubj", "aux"):
        return False
    if verb.dep == "conj":
        return not verb.child("dobj") and is_passive(verb.head)
    # "A study presented on Friday", but not "the jet crashed on Friday".
    if verb.tag == "VBD" and (verb.dep != "acl" or _transitive_share(verb) < _OFTEN):
        return False
    return verb.dep in ("acl", "advcl", "amod") and not verb.child("dobj")


def _misses_object(verb: Token, share: float) -> bool:
    """Whether a possible participle has a subject, but not the object that it usually takes."""
    if verb.tag not in ("VBD", "VBN") or _transitive_share(verb) < share or verb.dep == "relcl":
        return False
    following = verb.sentence.tokens[verb.i + 1 : verb.i + 2]
    # The object may be there but misparsed, or shared: "rescued and fed six pups".
    if any(token.tag not in ("IN", "TO", "RB", ".", ",", ":") for token in following):
        return False
    is_participle = verb.tag == "VBN" or verb.lower == participle(verb.lemma)
    return is_participle and not verb.child(*_COMPLETIONS)


def _lacks_article(noun: Token) -> bool:
    # At the start of a sentence, "Man" is often taken for a name.
    is_common = noun.tag == "NN" or (noun.i == 0 and not noun.sentence.label(noun))
    is_one_person = noun_class(noun.lower) is NounClass.PERSON and noun.lower not in COLLECTIVES
    is_bare = not noun.child("det", "poss", "nummod", "appos")
    return is_common and noun.lower == noun.lemma and is_one_person and is_bare


def drops_auxiliary(verb: Token) -> bool:
    """Of a verb with no object. Headlines drop "is", so "Man fined" looks like "Man resigned"."""
    if verb.sentence.is_headline:
        return verb.tag in ("VBD", "VBN") and not verb.child("aux")
    subject = verb.child("nsubj")
    if subject is None:
        # "Player suspended, charged with fraud"
        return verb.dep == "conj" and _misses_object(verb, _MOSTLY) and drops_auxiliary(verb.head)
    # So do captions and teasers in the text, and "with one killed" or "had him jailed".
    links = {child.lower for child in verb.children if child.dep == "mark" or child.tag == "WRB"}
    is_finite = verb.dep == "ROOT" or links - {"with"}
    if _lacks_article(subject) or (verb.tag == "VBN" and not is_finite):
        return _misses_object(verb, _MOSTLY)
    # "A man accused of fraud, told police": the parser has missed the main verb.
    has_main_verb = verb.child("conj") and not verb.child("cc")
    is_fragment = verb.sentence.is_run_on or verb.tag == "VBN" or verb.dep.startswith("csubj")
    return bool(has_main_verb or is_fragment) and _misses_object(verb, _NEARLY_ALWAYS)


def has_doubtful_voice(verb: Token) -> bool:
    """Grammar cannot tell "Lee sentenced to prison." from "Lee consented to a search."."""
    return verb.child("nsubj") is not None and _misses_object(verb, _ALWAYS)


def may_be_given_a_title(verb: Token) -> bool:
    """A headline's "Lee named coach" is passive, but has the grammar of "Lee stabbed coach"."""
    subject, title = verb.child("nsubj"), verb.child("dobj")
    if not (subject and title and verb.sentence.is_headline and drops_auxiliary(verb)):
        return False
    is_bare = title.tag in ("NN", "NNP") and not title.has_word(("his", "her"), "poss")
    is_title = is_bare and noun_class(title.lemma) is NounClass.PERSON
    return is_title and verb.sentence.label(subject) == "PERSON"
