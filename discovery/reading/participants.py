"""What the reader's spans stand for: a name, an amount or a description."""

import dataclasses
import re

from msgspec.structs import replace

from discovery.english.lexicon import noun_class
from discovery.entities.chain import Chain
from discovery.entities.coreference import Chains
from discovery.entities.document import Document
from discovery.entities.full_names import full_name
from discovery.entities.mentions import Form
from discovery.entities.name_spans import CALENDAR, CLASS_KINDS
from discovery.entities.names import NameWords, is_acronym, name_words, title_of
from discovery.entities.personal_names import is_title
from discovery.entities.quantities import Quantity, find_quantities, one_of, ordinal
from discovery.entities.shapes import country_of, is_office, kind_by_shape
from discovery.parsing.tree import Token, top_of
from discovery.reader.reports import Span
from discovery.reading.records import Participant
from discovery.records import Article, Kind

# Only so sure an argument takes the name that coreference offers for its description.
_SURE_ENOUGH_TO_NAME = 0.8
_LONGEST_JOINING_WORD = 3
_LONGEST_NAME = 3
_PROSE_SEARCHED = 3000
_THOUSANDS = re.compile(r"\d[\d.]+[KMB]")
# What may stand before an amount and leave it one: "a suspended eight-month term".
_MODIFIER_TAGS = ("DT", "JJ", "RB", "VBN")


def _named(chain: Chain) -> Participant:
    return Participant(
        value=chain.best.text,
        kind=chain.kind,
        is_named=True,
        aliases=tuple(dict.fromkeys(name.text for name in chain.of_form(Form.NAME))),
        nouns=tuple(dict.fromkeys(each.head.lemma for each in chain.of_form(Form.COMMON))),
        mentions=len(chain.mentions),
        first_sentence=min(mention.head.sentence.index for mention in chain.mentions),
        is_personal=chain.is_personal,
    )


def _is_capitalised(words: list[Token]) -> bool:
    """As "Bank of Avon" and "iPhone 15" are, and "Leeds police" is not."""
    # The "kyun" of "Sun-kyun" is no word of its own.
    whole = [each.word for each in words if each.neighbour(-1) != "-" or each is words[0]]
    last = next((word for word in reversed(whole) if word != "-"), "")
    return not last.islower() and all(
        not word.islower() or len(word) <= _LONGEST_JOINING_WORD for word in whole
    )


def _is_short_for(name: str, whole: Participant) -> bool:
    """As "Lee" and "Ann" are for Ann Lee, and "Ann Lee" is not for a headline's "Ann Lee Quits"."""
    own, words = name_words(name), name_words(whole.value)
    is_given_name = len(own) == 1 and len(words) <= _LONGEST_NAME and not is_acronym(name)
    return whole.kind is Kind.PERSON and (is_given_name or words[-len(own) :] == own)


def _is_of_age(description: Span, chain: Chain) -> bool:
    """No 39-year-old is somebody whom the text also calls a 28-year-old."""
    texts = description.text, *(each.text for each in chain.mentions), chain.age and chain.age.text
    found = (each for text in texts if text for each in find_quantities(text))
    return len({each.number for each in found if each.kind is Kind.AGE}) < 2


class Participants:
    """Numbers an article's participants. `found` has the reader's, and every other name."""

    def __init__(self, document: Document, chains: Chains, article: Article) -> None:
        self._document, self._chains, self._article = document, chains, article
        self._numbers: dict[Participant, int] = {}
        self._by_name: dict[tuple[NameWords, str], Participant] = {}

    @property
    def found(self) -> tuple[Participant, ...]:
        for chain in self._chains.all():
            if chain.is_named:
                self.of_chain(chain)
        return tuple(self._numbers)

    def of_chain(self, chain: Chain) -> int:
        return self._number(_named(chain))

    def of_span(self, span: Span, probability: float) -> tuple[int, bool]:
        """Also tell whether coreference supplied its name."""
        words = self._document.sentences[span.sentence].between(span.start, span.end)
        amount = self._amount(span, words)
        # The recogniser takes "700K" for a name, but "3M" is one.
        is_plain = amount and (amount.unit or _THOUSANDS.fullmatch(span.text))
        is_whole = is_plain and len(words) <= 2
        if specific := (None if is_whole else self._name(span, words)) or amount:
            return self._number(specific), False
        head = top_of(words)
        mention = self._document.mention(head)
        if mention and mention.form is Form.COMMON and probability >= _SURE_ENOUGH_TO_NAME:
            chain = self._chains.of(mention)
            if chain.is_named and self._stands_for(head, chain) and _is_of_age(span, chain):
                return self.of_chain(chain), True
        kind = CLASS_KINDS.get(noun_class(head.lemma), Kind.ACT) if head.is_noun else Kind.ACT
        described = Participant(span.text, kind, False, nouns=(head.lemma,))
        if (count := self._quantity(span, words)) and count.kind is Kind.COUNT:
            described = replace(described, number=count.number, qualifier=count.qualifier)
        return self._number(described), False

    def _number(self, participant: Participant) -> int:
        if participant.is_named:
            key = name_words(participant.value), title_of(participant.value)
            if key not in self._by_name:
                self._by_name[key] = self._completed(participant)
            participant = self._by_name[key]
        return self._numbers.setdefault(participant, len(self._numbers))

    def _completed(self, named: Participant) -> Participant:
        """With the kind that its words show, or the full name that only the later text gives."""
        name, article = named.value, self._article
        if kind := kind_by_shape(name, named.is_personal):
            return replace(named, kind=kind, is_personal=kind is Kind.PERSON)
        if not named.is_personal and country_of(name):
            return replace(named, kind=Kind.PLACE)
        is_lone = named.kind is Kind.PERSON and " " not in name and not is_office(name)
        full = full_name(name, article.title, article.text) if is_lone else None
        # Whatever follows a body's name would look like a surname.
        if full and (named.is_personal or full.endswith(name)):
            whole = replace(named, value=full, aliases=(full, *named.aliases))
            return self._by_name.setdefault((name_words(full), ""), whole)
        return named

    def _stands_for(self, head: Token, chain: Chain) -> bool:
        """A noun in the sentence of the name, as in "chairman Ann Lee", is meant as it stands."""
        names = chain.of_form(Form.NAME)
        is_new = head.has_word(("a", "an", "the"), "det") or head.sentence.is_headline
        return is_new and all(name.head.sentence is not head.sentence for name in names)

    def _name(self, span: Span, words: list[Token]) -> Participant | None:
        names = filter(None, map(self._document.name, (top_of(words), *reversed(words))))
        if not _is_capitalised(words):
            return None
        if not (name := next(names, None)):
            return self._unrecognised(span, words[-1])
        chain, own = _named(self._chains.of(name)), set(name_words(span.text))
        is_part = own < set(name_words(chain.value))
        is_short = _is_short_for(span.text, chain) if is_part else is_acronym(span.text)
        if is_short and own == set(name_words(name.text)):
            return chain
        # The reader knows better than the recogniser where a name ends.
        aliases = chain.aliases if own == set(name_words(chain.value)) else ()
        return replace(chain, value=span.text, aliases=tuple(dict.fromkeys([span.text, *aliases])))

    def _unrecognised(self, span: Span, last: Token) -> Participant | None:
        """A word with a capital in the midst of prose, such as "Arsenal", unless it is a title."""
        if (
            not span.text.istitle()
            or not span.text.isalpha()
            or (is_title(last) and last.tag in ("NN", "NNP"))
        ):
            return None
        in_prose = re.compile(rf"\b[a-z]+ {span.text}\b(?! [A-Z])")
        if last.lower in CALENDAR or not in_prose.search(self._article.text, 0, _PROSE_SEARCHED):
            return None
        kind = Kind.ORGANIZATION
        return Participant(span.text, kind, True, (span.text,), first_sentence=span.sentence)

    def _quantity(self, span: Span, words: list[Token]) -> Quantity | None:
        """The one that the span starts with. Its unit or qualifier may stand outside the span."""
        if rank := ordinal(span.text, words[-1].neighbour(1)):
            return dataclasses.replace(rank, start=span.start, end=span.end)
        plain = (at for at, word in enumerate(words) if not word.tag.startswith(_MODIFIER_TAGS))
        for at, word in enumerate(words[: max(2, next(plain, 0) + 1)]):
            amount = self._document.amount(word)
            if amount and amount.quantity and (at < 2 or amount.kind is not Kind.AGE):
                return amount.quantity
        alone = words[0].sentence.text[span.start : span.end].rjust(span.end)
        own = next(find_quantities(alone), None)
        return own if own and own.start <= words[:2][-1].start else one_of(span.text)

    def _amount(self, span: Span, words: list[Token]) -> Participant | None:
        """ "Eight years in prison" is one, but "three men" and "a 34-year-old man" are people."""
        if not (found := self._quantity(span, words)):
            return None
        goes_on = any(word.start >= found.end and word.word.isalpha() for word in words)
        if goes_on and found.kind in (Kind.COUNT, Kind.AGE):
            return None
        amount = {"number": found.number, "unit": found.unit, "qualifier": found.qualifier}
        return replace(Participant(span.text, found.kind, False), **amount)
