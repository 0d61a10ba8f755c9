"""Mend what the parser makes of headline grammar."""

from discovery.english.lexicon import base_verb, lexicon, singular
from discovery.english.verbs import NEGATING
from discovery.english.words import FUNCTION_WORDS
from discovery.parsing.tree import Sentence, Token

_IN_NOUN_PHRASE = ("NN", "JJ", "CD", "DT", "PO", "HY", "$", "PR")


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


def find_headline_verb(sentence: Sentence) -> None:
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


def _words(noun: Token) -> set[str]:
    return {word.lower for word in (noun, *noun.children_by("compound", "appos"))}


def find_headline_passives(sentences: list[Sentence]) -> None:
    """ "Lee named coach" reads like "Lee hired coach", unless the text has "Lee was named"."""
    verbs = [
        token
        for sentence in sentences
        if sentence.is_headline
        for token in sentence.tokens
        if token.tag in ("VBD", "VBN") and token.child("dobj") and not token.child("aux")
    ]
    for verb in verbs:
        subject, thing = verb.child("nsubj"), verb.child("dobj")
        body = (token for s in sentences if not s.is_headline for token in s.tokens)
        for twin in (token for token in body if token.lemma == verb.lemma):
            undergoer = twin.child("nsubjpass")
            if subject and thing and undergoer and subject.lower in _words(undergoer):
                subject.attach(verb, "nsubjpass")
                thing.attach(verb, "dobj" if twin.child("dobj") else "oprd")
                break
