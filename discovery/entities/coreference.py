"""Gather an article's mentions into its participants (3.4)."""

from collections.abc import Iterator

from discovery.english.words import word_set
from discovery.entities import attributes
from discovery.entities.aliases import same_names
from discovery.entities.chain import Chain
from discovery.entities.document import Document
from discovery.entities.introductions import introductions, only_speaks
from discovery.entities.mentions import THIRD_PERSON, Form, Mention
from discovery.entities.names import name_words
from discovery.parsing.parse import Link
from discovery.parsing.tree import SUBJECT_DEPS
from discovery.records import Kind

_ANY_FIRM = word_set("company firm business bank")
_ANY_BODY = _ANY_FIRM | word_set("group club team agency organization organisation")
_PUBLIC_BODIES = word_set("department police office court ministry council commission government")
_ANY_TOWN = word_set("city town village district island")
_ANY_CHILD = word_set("child toddler baby infant teen teenager youngster")
_LOOK_BACK = 80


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
        mentions = document.mentions
        for full, name in same_names([m for m in mentions if m.form is Form.NAME]):
            self._join(full, name)
        for mention in mentions:
            self._join_apposition(mention)
        for link in links:
            self._join_link(link)
        for chain in self.all():
            self._note_age(chain)
        for at, mention in enumerate(mentions):
            if mention.form is Form.COMMON and mention.kind is not Kind.ACT:
                earlier = mentions[max(0, at - _LOOK_BACK) : at][::-1]
                if antecedent := next(self._antecedents(mention, earlier), None):
                    self._join(antecedent, mention)
        for named, unnamed in introductions(self.all()):
            self._describe(named.best, unnamed.best)

    def of(self, mention: Mention) -> Chain:
        if mention not in self._chain_of:
            self._chain_of[mention] = Chain(mention)
        return self._chain_of[mention]

    def all(self) -> list[Chain]:
        return list(dict.fromkeys(self._chain_of.values()))

    def _join(self, first: Mention, second: Mention) -> None:
        kept, gone = self.of(first), self.of(second)
        if kept is not gone:
            kept.absorb(gone)
            self._chain_of.update(dict.fromkeys(gone.mentions, kept))

    def _describe(self, known: Mention, description: Mention) -> None:
        """A description that has a name already takes no other."""
        if not self.of(description).is_named:
            self._join(known, description)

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

    def _note_age(self, chain: Chain) -> None:
        for mention in chain.mentions:
            if mention.form is Form.NAME or mention.kind is Kind.PERSON:
                chain.age = chain.age or attributes.age(self._document, mention)
        if chain.kind is not Kind.PERSON:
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
            # "The mayor of Avon" is not Avon.
            if (owner := self._document.name(head.object_of("of"))) and self.of(owner) is other:
                continue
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
