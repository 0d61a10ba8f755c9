"""Gather an article's mentions into its participants (3.4)."""

from discovery.english.lexicon import lexicon
from discovery.english.words import word_set
from discovery.entities import attributes
from discovery.entities.chain import Chain
from discovery.entities.document import Document
from discovery.entities.introductions import introductions
from discovery.entities.mentions import Form, Mention
from discovery.entities.names import is_short_for, name_words
from discovery.parsing.parse import Link
from discovery.parsing.tree import SUBJECT_DEPS
from discovery.records import Kind

_ANY_BODY = word_set("company firm group club team bank agency organization organisation business")
_ANY_TOWN = word_set("city town village district island")
_LOOK_BACK = 80


def _is_part(short: str, full: str, kind: Kind) -> bool:
    """ "The Senate" is not "the Senate Finance Committee", though "Acme" is "Acme Holdings"."""
    words = name_words(short)
    ordinary = len(words) == 1 and words[0] in lexicon().nouns and not short.isupper()
    return (
        kind is not Kind.PERSON
        and ordinary
        and name_words(full)[-1] != words[0]
        and len(name_words(full)) > 2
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
            anaphor, antecedent = (
                document.mention(document.token(end)) for end in (link.anaphor, link.antecedent)
            )
            # "They" may be several named things, of which a link can give only one.
            if (
                antecedent
                and antecedent.head.child("conj")
                and anaphor
                and anaphor.head.lower in ("they", "them", "their")
            ):
                continue
            if anaphor and antecedent and not self.of(anaphor).is_named:
                self._join(antecedent, anaphor)
        for chain in self.all():
            self._note_attributes(chain)
        for at, mention in enumerate(mentions):
            if mention.form is Form.COMMON and not self.of(mention).is_named:
                self._join_description(mention, mentions[:at])
        for named, unnamed in introductions(self.all()):
            self._join(named.best, unnamed.best)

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

    def _join_names(self, names: list[Mention]) -> None:
        """Longest first, so that a surname that two people share joins neither."""
        fullest: list[tuple[str, Mention]] = []
        for name in sorted(
            names, key=lambda m: (m.head.sentence.is_headline, -len(name_words(m.text)))
        ):
            text = name.text
            same = [m for full, m in fullest if name_words(full) == name_words(text)]
            fits = same or [
                m
                for full, m in fullest
                if is_short_for(text, full, m.kind) and not _is_part(text, full, m.kind)
            ]
            # Ann Lee is not the Ann Lee Foundation.
            if name.kind is Kind.PERSON and " " in text and not same:
                fits = [m for m in fits if m.kind is Kind.PERSON]
            if name.head.sentence.is_headline and not fits:
                # Headlines run titles and names together: "Top Seed Marković".
                fits = [
                    m
                    for full, m in fullest
                    if m.kind is Kind.PERSON and name_words(text)[-2:] == name_words(full)
                ]
            if len(fits) == 1:
                self._join(fits[0], name)
            else:
                fullest.append((text, name))
                self.of(name)

    def _join_apposition(self, mention: Mention) -> None:
        self.of(mention)
        if mention.form is Form.NAME:
            for description in attributes.descriptions(self._document, mention):
                if not description.is_plural:
                    self._join(mention, description)
        elif mention.form in (Form.COMMON, Form.PRONOUN) and not mention.is_plural:
            name = self._document.name_beside(mention)
            if name and not self.of(mention).is_named:
                self._join(name, mention)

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

    def _join_description(self, mention: Mention, earlier: list[Mention]) -> None:
        """Resolve "the singer", "the company" or "the 34-year-old", and tie in the headline."""
        head, chain = mention.head, self.of(mention)
        definite = head.has_word(("the",), "det")
        if mention.kind is Kind.ACT:
            return
        before = [
            m for m in reversed(earlier[-_LOOK_BACK:]) if definite or m.head.sentence.is_headline
        ]
        modifiers = set(name_words(mention.text))
        same_noun = (
            m
            for m in before
            if m.form is Form.COMMON
            and m.head.lemma == head.lemma
            and m.is_plural == mention.is_plural
            and self.of(m).agrees_with(chain)
            and (m.head.sentence is not head.sentence)
            and (
                modifiers <= set(name_words(m.text))
                or set(name_words(m.text)) <= modifiers
                or m.head.sentence.is_headline
            )
            and not (
                m.quantity and mention.quantity and m.quantity.number != mention.quantity.number
            )
        )
        found = next(same_noun, None)
        stands_in = head.lemma in _ANY_BODY or (chain.age and mention.kind is Kind.PERSON)
        if not found and definite and stands_in and not mention.is_plural:
            subjects = (
                m
                for m in before
                if m.head.dep in SUBJECT_DEPS
                and self.of(m).is_named
                and self.of(m).agrees_with(chain)
            )
            if not any(self._document.name(child) for child in head.children):
                found = next(subjects, None)
        if not found and definite and head.lemma in _ANY_TOWN and mention.text == head.word:
            places = [m for m in before if m.form is Form.NAME and self.of(m).kind is Kind.PLACE]
            found = places[0] if len({self.of(m) for m in places}) == 1 else None
        if found:
            self._join(found, mention)
