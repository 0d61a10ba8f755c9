"""Gather an article's mentions into its participants (3.4)."""

import re
from collections.abc import Iterator
from dataclasses import replace

from discovery.english.lexicon import lexicon
from discovery.english.words import word_set
from discovery.entities import attributes
from discovery.entities.chain import Chain
from discovery.entities.document import Document
from discovery.entities.introductions import introductions, only_speaks
from discovery.entities.mentions import THIRD_PERSON, Form, Mention
from discovery.entities.names import FullNames, abbreviates, name_words
from discovery.parsing.parse import Link
from discovery.parsing.tree import SUBJECT_DEPS
from discovery.records import Kind

_ANY_FIRM = word_set("company firm business bank")
_ANY_BODY = _ANY_FIRM | word_set("group club team agency organization organisation")
_PUBLIC_BODIES = word_set("department police office court ministry council commission government")
_ANY_TOWN = word_set("city town village district island")
_ANY_CHILD = word_set("child toddler baby infant teen teenager youngster")
_IN_BRACKETS = re.compile(r"""\s?\((?:the )?["“]?([A-Z][A-Za-z&.-]{0,10}[A-Z]\.?)["”]?\)""")
_LOOK_BACK = 80


def _is_part(short: Mention, full: Mention) -> bool:
    """Whether the longer name is something else: "the Senate", "the Senate Finance Group"."""
    few, many = name_words(short.text), name_words(full.text)
    if full.kind is Kind.PERSON or short.text.isupper() or few[-1:] == many[-1:]:
        return False
    is_ordinary = len(few) == 1 and few[0] in lexicon().nouns
    # A name is given in full before it is shortened: "Acme" and then "Acme Pro" are two.
    sentence = short.head.sentence
    comes_first = not sentence.is_headline and sentence.index < full.head.sentence.index
    return (is_ordinary and len(many) > 2) or (comes_first and short.kind is not Kind.PLACE)


def _bracketed(name: Mention) -> Mention | None:
    """The "FTC" of "Federal Trade Commission (FTC)"."""
    found = _IN_BRACKETS.match(name.head.sentence.verbatim, name.end)
    return replace(name, aside=found[1]) if found and abbreviates(found[1], name.text) else None


def _repeats(mention: Mention, earlier: Mention) -> bool:
    """Whether a description says again, in more or fewer words, what another sentence said."""
    is_child = mention.head.lemma in _ANY_CHILD and earlier.head.lemma in ("boy", "girl")
    if earlier.form is not Form.COMMON or not (
        is_child or earlier.head.lemma == mention.head.lemma
    ):
        return False
    if earlier.is_plural != mention.is_plural or earlier.head.sentence is mention.head.sentence:
        return False
    if len({m.quantity.number for m in (mention, earlier) if m.quantity}) > 1:
        return False
    now, then = set(name_words(mention.text)), set(name_words(earlier.text))
    return (
        (is_child and len(now) == 1)
        or now <= then
        or then <= now
        or earlier.head.sentence.is_headline
    )


class Chains:
    def __init__(self, document: Document, links: list[Link]) -> None:
        self._document = document
        self._chain_of: dict[Mention, Chain] = {}
        mentions = document.mentions()
        self._join_names([m for m in mentions if m.form is Form.NAME])
        for mention in mentions:
            self._join_apposition(mention)
        for link in links:
            self._join_link(link)
        for chain in self.all():
            self._note_attributes(chain)
        for at, mention in enumerate(mentions):
            if mention.form is Form.COMMON and mention.kind is not Kind.ACT:
                earlier = mentions[max(0, at - _LOOK_BACK) : at][::-1]
                if antecedent := next(self._antecedents(mention, earlier), None):
                    self._join(antecedent, mention)
        for named, unnamed in introductions(self.all()):
            self._describe(named.best, unnamed.best)

    def of(self, mention: Mention) -> Chain:
        if mention not in self._chain_of:
            self._chain_of[mention] = Chain([mention])
        return self._chain_of[mention]

    def all(self) -> list[Chain]:
        return list(dict.fromkeys(self._chain_of.values()))

    def _join(self, first: Mention, second: Mention) -> None:
        kept, gone = self.of(first), self.of(second)
        if kept is not gone:
            kept.mentions += gone.mentions
            kept.age = kept.age or gone.age
            kept.affiliation = kept.affiliation or gone.affiliation
            self._chain_of.update(dict.fromkeys(gone.mentions, kept))

    def _describe(self, known: Mention, description: Mention) -> None:
        """A description that has a name already takes no other."""
        if not self.of(description).is_named:
            self._join(known, description)

    def _join_names(self, names: list[Mention]) -> None:
        """Longest first, so that a surname that two people share joins neither."""
        full_names: FullNames[Mention] = FullNames()
        for name in sorted(
            names, key=lambda m: (m.head.sentence.is_headline, -len(name_words(m.text)))
        ):
            text = name.text
            full = full_names.exactly(text)
            if not full:
                fits = [m for m in full_names.longer(text, name.kind) if not _is_part(name, m)]
                full = fits[0] if len(fits) == 1 else None
            if not full and name.head.sentence.is_headline:
                # Headlines run titles and names together: "Top Seed Ana Marković".
                ending = full_names.exactly(" ".join(text.split()[-2:]))
                full = ending if ending and ending.kind is Kind.PERSON else None
            self._join(full or name, name)
            if not full:
                full_names.add(text, name.kind, name)
            if alias := _bracketed(name):
                self._join(name, alias)
                full_names.add(alias.text, name.kind, name)

    def _join_apposition(self, mention: Mention) -> None:
        self.of(mention)
        if mention.form is Form.NAME:
            for description in attributes.descriptions(self._document, mention):
                if not description.is_plural:
                    self._describe(mention, description)
        elif mention.form is not Form.QUANTITY:
            name = self._document.name_beside(mention)
            if name and not mention.is_plural:
                self._describe(name, mention)

    def _join_link(self, link: Link) -> None:
        anaphor = self._document.mention(self._document.token(link.anaphor))
        antecedent = self._document.mention(self._document.token(link.antecedent))
        if not anaphor or not antecedent:
            return
        # "They" may be several named things, of which a link can give only one.
        if THIRD_PERSON.get(anaphor.head.lower) != "they" or not antecedent.head.child("conj"):
            self._describe(antecedent, anaphor)

    def _note_attributes(self, chain: Chain) -> None:
        for mention in chain.mentions:
            if mention.form is Form.NAME or mention.kind is Kind.PERSON:
                chain.age = chain.age or attributes.age(self._document, mention)
        if chain.kind is Kind.PERSON:
            found = (
                attributes.affiliation(self._document, m)
                for m in chain.mentions
                if m.form is not Form.PRONOUN
            )
            chain.affiliation = next((body for body in found if body), None)
        else:
            chain.age = None

    def _antecedents(self, mention: Mention, earlier: list[Mention]) -> Iterator[Mention]:
        """What "the singer", "the company" or "the 34-year-old" may be, the likeliest first."""
        head, chain = mention.head, self.of(mention)
        definite = head.has_word(("the",), "det")
        # "The girl, Ana Okoro," gives her name to "a girl", unless that one has her own.
        if chain.is_named and not (definite and mention.kind is Kind.PERSON):
            return
        for m in earlier:
            if not _repeats(mention, m):
                continue
            # The headline's "man" is the first man of the text; "a man" after that is another.
            other = self.of(m)
            if (definite or other.is_headline_only) and other.agrees_with(chain):
                if chain.is_named and other.is_named:
                    return
                yield m
        if chain.is_named or not definite or mention.is_plural:
            return
        stands_in = head.lemma in _ANY_BODY or (chain.age and mention.kind is Kind.PERSON)
        if stands_in and not any(map(self._document.name, head.children)):
            yield from (m for m in earlier if m.head.dep in SUBJECT_DEPS and self._fits(mention, m))
        if head.lemma in _ANY_TOWN and mention.text == head.word:
            places = [m for m in earlier if m.form is Form.NAME and self.of(m).kind is Kind.PLACE]
            if len({self.of(m) for m in places}) == 1:
                yield places[0]

    def _fits(self, description: Mention, subject: Mention) -> bool:
        """A spokesman is not "the 34-year-old", nor a court "the company"."""
        named = self.of(subject)
        if not named.is_named or not named.agrees_with(self.of(description)):
            return False
        if description.kind is Kind.PERSON:
            return not only_speaks(named)
        is_public = not _PUBLIC_BODIES.isdisjoint(name_words(named.best.text))
        return not (is_public and description.head.lemma in _ANY_FIRM)
