"""Mend the parser's systematic errors on news text."""

from discovery.english.lexicon import NounClass, base_verb, lexicon, noun_class, singular
from discovery.english.verbs import NEGATING
from discovery.english.words import FUNCTION_WORDS
from discovery.parsing.tree import Sentence, Token

_IN_NOUN_PHRASE = ("NN", "JJ", "CD", "DT", "PO", "HY", "$", "PR")
_DEEPEST = 40


def _could_be_verb(token: Token) -> bool:
    """Whether a word in a headline is likelier a verb in the present tense than a plural."""
    if not (token.word.islower() and token.word.endswith("s")) or token.lower in FUNCTION_WORDS:
        return False
    verb = lexicon().verbs.get(base_verb(token.lower))
    plural = lexicon().nouns.get(singular(token.lower))
    return (
        verb is not None
        and base_verb(token.lower) != token.lower
        and (plural is None or 3 * verb.uses >= plural.uses)
    )


def _phrase(tokens: list[Token]) -> list[Token]:
    """The noun phrase that these tokens start with."""
    length = next(
        (i for i, t in enumerate(tokens) if not t.tag.startswith(_IN_NOUN_PHRASE)), len(tokens)
    )
    while length and not tokens[length - 1].tag.startswith(("NN", "CD")):
        length -= 1
    return tokens[:length]


def _hang(phrase: list[Token], verb: Token, dep: str) -> None:
    head = phrase[-1]
    head.attach(verb, dep)
    for token in phrase[:-1]:
        if token.head not in phrase or token.head.i <= token.i:
            token.attach(
                head, {"CD": "nummod", "JJ": "amod", "DT": "det"}.get(token.tag, "compound")
            )


def _find_headline_verb(sentence: Sentence) -> None:
    """In "Acme sues Globex over patents" the parser often sees nothing but nouns."""
    tokens = sentence.tokens
    opening = _phrase(tokens)
    for verb in opening[1:]:
        before, after = tokens[: verb.i], tokens[verb.i + 1 :]
        if after and after[0].tag == "VBP" and base_verb(verb.lower) in NEGATING:
            # In "Acme scraps plan to close", "plan" is no verb.
            after[0].retag("NN" if _could_be_verb(verb) else "VBP")
        thing = _phrase(after)
        stray = any(t.tag in ("VBZ", "VBP", "VBD", "MD") and t.dep == "ROOT" for t in after)
        if (
            not (_could_be_verb(verb) and before[-1].tag in ("NN", "NNP", "NNPS") and after)
            or stray
        ):
            continue
        verb.retag("VBZ")
        verb.attach(verb, "ROOT")
        _hang(before, verb, "nsubj")
        if thing:
            _hang(thing, verb, "dobj")
        clause = [*before, verb, *thing]
        for token in after[len(thing) :]:
            if token.dep == "xcomp" and token.head in thing:
                token.attach(thing[-1], "acl")
            elif token.dep == "ROOT" or token.head in clause:
                owner = (
                    thing[-1] if thing and (token.lower == "of" or token.dep == "conj") else verb
                )
                token.attach(owner, "advcl" if token.is_verb else token.dep.replace("ROOT", "dep"))
        return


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
        _find_headline_verb(sentence)
    for token in sentence.tokens:
        if token.tag in ("VBD", "VBN") and not token.child("dobj", "nsubjpass"):
            _find_late_object(token)
            _find_named_object(token)
        if token.tag == "VBG":
            _undo_false_gerund(token)
        if token.is_verb:
            _join_subjects(token)
            _undo_false_clause(token)
