"""An article as extractors see it: the noun phrases that could fill a role."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import TypeVar, cast

from discovery.english.lexicon import NounClass, noun_class
from discovery.english.words import FUNCTION_WORDS
from discovery.entities.chain import Chain
from discovery.entities.coreference import Chains
from discovery.entities.document import NOMINAL_DEPS, Document
from discovery.entities.mentions import Form, Mention
from discovery.entities.name_spans import CLASS_KINDS
from discovery.entities.pronouns import rule_links
from discovery.extractors.classes import semantic_classes
from discovery.extractors.heads import head_word
from discovery.extractors.patterns import patterns
from discovery.parsing.parse import Parse
from discovery.parsing.tree import Token
from discovery.records import Kind

Result = TypeVar("Result")

_ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "pobj")
# The parser ends "XR-2016-1019" at its second hyphen.
_REST_OF_A_CODE = re.compile(r"(?:-\d+)+\b")
_END_OF_AN_ASIDE = re.compile(r"[^()]*\)\s*")
_NAME_CLASSES = {Kind.PERSON: "person", Kind.ORGANIZATION: "group", Kind.PLACE: "place"}


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    """`start` and `end` are offsets in the sentence whose index in the parse is `sentence`."""

    mention: Mention
    sentence: int
    start: int
    end: int
    head: str
    patterns: list[str]
    classes: tuple[str, ...]

    @property
    def token(self) -> Token:
        return self.mention.head

    @property
    def value(self) -> str:
        """As the article writes it."""
        return self.token.sentence.verbatim[self.start : self.end]


def _classes(mention: Mention) -> tuple[str, ...]:
    if mention.form is Form.QUANTITY:
        return ("quantity",)
    of_noun = semantic_classes(mention.head.lemma)
    if mention.form is not Form.NAME:
        return of_noun
    broad = _NAME_CLASSES.get(mention.kind, "thing")
    # "Harbour Bank" is a bank, but "Ann Baker" is no baker.
    return of_noun if of_noun[:1] == (broad,) and broad != "person" else (broad,)


def _bare_word(token: Token) -> Mention | None:
    """A noun that the tagger took for something else: "the wounded", "a dynamite charge"."""
    if token.is_noun or not token.word.isalpha() or token.lower in FUNCTION_WORDS:
        return None
    kind = CLASS_KINDS.get(noun_class(token.lower) or NounClass.ABSTRACT)
    is_modifier = token.dep in ("amod", "compound", "nmod") and token.word.islower()
    if (token.dep in _ARGUMENTS) or (is_modifier and kind):
        return Mention(token, token.start, token.end, Form.COMMON, kind or Kind.THING)
    return None


def _mention(document: Document, token: Token) -> Mention | None:
    may_head = token.dep in NOMINAL_DEPS or token.is_noun or token.tag == "CD"
    if (may_head or token.sentence.label(token) in ("PERSON", "ORG")) and (
        mention := document.mention(token)
    ):
        return None if mention.form is Form.PRONOUN else mention
    return _bare_word(token)


def _phrase(mention: Mention) -> Phrase:
    sentence = mention.head.sentence
    code = _REST_OF_A_CODE.match(sentence.text, mention.end)
    start, end = mention.start, code.end() if code else mention.end
    if aside := _END_OF_AN_ASIDE.match(sentence.text, start, mention.head.start):
        start = aside.end()
    head = head_word(sentence.verbatim[start:end])
    return Phrase(
        mention, sentence.index, start, end, head, patterns(mention.head), _classes(mention)
    )


class Text:
    """Build one for each parse and keep it: what is worked out here serves every model."""

    def __init__(self, parse: Parse) -> None:
        self.document = Document(parse)
        self.sentences = self.document.sentences
        self._links = parse.links
        self.remembered: dict[object, object] = {}
        self.phrases: list[Phrase] = []
        for sentence in self.sentences:
            found = (_mention(self.document, token) for token in sentence.tokens)
            by_span = {(p.start, p.end): p for p in map(_phrase, filter(None, found)) if p.head}
            self.phrases += by_span.values()

    @cached_property
    def _chains(self) -> Chains:
        links = rule_links(self.document) if self._links is None else self._links
        return Chains(self.document, links)

    def chain(self, phrase: Phrase) -> Chain:
        """All mentions of the phrase's entity in the article."""
        return self._chains.of(phrase.mention)

    @cached_property
    def by_sentence(self) -> list[list[Phrase]]:
        grouped: list[list[Phrase]] = [[] for _ in self.sentences]
        for phrase in self.phrases:
            grouped[phrase.sentence].append(phrase)
        return grouped


def per_text(work: Callable[[Text], Result]) -> Callable[[Text], Result]:
    """Do the work once for each text, and keep the result for as long as the text lives."""

    @wraps(work)
    def remembered(text: Text) -> Result:
        if work not in text.remembered:
            text.remembered[work] = work(text)
        return cast(Result, text.remembered[work])

    return remembered
