"""Mend the parser's systematic errors on news text."""

from discovery.english.lexicon import NounClass, lexicon, noun_class
from discovery.parsing.headlines import find_headline_verb
from discovery.parsing.tree import Sentence, Token

_DEEPEST = 40


def _is_time(token: Token) -> bool:
    label = token.sentence.label(token)
    return label in ("DATE", "TIME") or noun_class(token.lemma) in (
        NounClass.TIME,
        NounClass.QUANTITY,
    )


def _find_late_object(verb: Token) -> None:
    """In "detained on Friday two priests" the object is taken for part of the date."""
    day = verb.object_of("on")
    if day and _is_time(day) and day.head.i == verb.i + 1:
        strays = [*day.children_by("appos"), *verb.children_by("npadvmod", "dep")]
        for noun in strays:
            if noun.i > day.i and noun.is_noun and not _is_time(noun):
                noun.attach(verb, "dobj")
                return


def _join_subjects(verb: Token) -> None:
    """With a comma missing, "The president, Ann Lee said" gets two subjects."""
    subjects = verb.children_by("nsubj", "nsubjpass")
    if len(subjects) == 2 and subjects[1].tag == "NNP" and subjects[0].is_noun:
        subjects[1].attach(subjects[0], "appos")
    elif len(subjects) == 2 and _only_modifies(*subjects):
        subjects[0].attach(subjects[1], "nmod")


def _only_modifies(name: Token, noun: Token) -> bool:
    """Whether a name and a common noun run on as one phrase: "Avon Fire 65 helicopter crew"."""
    between = name.sentence.tokens[name.i + 1 : noun.i]
    runs_on = all(token.tag in ("JJ", "NN", "CD", "HYPH") for token in between)
    return name.tag == "NNP" and noun.tag in ("NN", "NNS") and name.i < noun.i and runs_on


def _undo_false_apposition(noun: Token) -> None:
    """Neither a headline's "Avon former mayor" nor "an Avon, Ohio, woman" is called Avon."""
    name, sentence = noun.head, noun.sentence
    is_resident = (
        sentence.label(name) == "GPE"
        and noun.tag == "NN"
        and name.i < noun.i
        and noun_class(noun.lemma) is NounClass.PERSON
        and not noun.child("det", "poss", "prep")
        and any(sentence.label(region) == "GPE" for region in name.children_by("appos"))
    )
    if is_resident or (sentence.is_headline and _only_modifies(name, noun)):
        noun.attach(noun if name.head is name else name.head, name.dep)
        name.attach(noun, "nmod")


def _undo_false_clause(token: Token) -> None:
    """In "bought the security startup Acme", a word that is no verb is taken for one."""
    verb, subject = token.head, token.child("nsubj")
    if token.dep != "ccomp" or not subject or token.lemma in lexicon().verbs or verb.child("dobj"):
        return
    token.retag("NN")
    token.attach(verb, "dobj")
    for child in list(token.children):
        if child is subject:
            child.attach(token, "compound")
        elif child.dep == "dobj":
            child.attach(token, "appos")
        else:
            child.attach(verb, child.dep)


def _find_named_object(verb: Token) -> None:
    """In "named Ann Lee as chair" the name is taken for the title."""
    name = verb.child("oprd")
    if name and name.tag == "NNP" and verb.object_of("as") and verb.child("nsubj"):
        name.attach(verb, "dobj")


def _undo_false_gerund(token: Token) -> None:
    """Nobody shoots a death in "the shooting death", or hunts one in "in hunting accident"."""
    noun = token.child("dobj")
    if not noun or noun.i != token.i + 1 or noun.tag != "NN" or token.child("aux"):
        return
    is_compound = token.lower in lexicon().nouns and noun_class(noun.lemma) is NounClass.EVENT
    if is_compound and token.neighbour(-1) in ("in", "a", "the"):
        noun.attach(noun if token.head is token else token.head, token.dep.replace("pcomp", "pobj"))
        for child in list(token.children):
            child.attach(noun, child.dep)
        token.retag("NN")
        token.attach(noun, "compound")


def _cut_deep_branches(sentence: Sentence) -> None:
    """Rules walk up the tree from each word, which is quadratic in a list of hundreds."""
    pending = [(token, 0) for token in sentence.tokens if token.head is token]
    for token, depth in pending:
        if depth == _DEEPEST:
            token.attach(token, "dep")
        pending += [(child, depth % _DEEPEST + 1) for child in token.children]


def repair(sentence: Sentence) -> None:
    if len(sentence.tokens) > _DEEPEST:
        _cut_deep_branches(sentence)
    if sentence.is_headline:
        find_headline_verb(sentence)
    for token in sentence.tokens:
        if token.tag in ("VBD", "VBN") and not token.child("dobj", "nsubjpass"):
            _find_late_object(token)
            _find_named_object(token)
        if token.dep == "appos":
            _undo_false_apposition(token)
        if token.tag == "VBG":
            _undo_false_gerund(token)
        if token.is_verb:
            _join_subjects(token)
            _undo_false_clause(token)
