"""Number an article's participants, and turn a clause's mentions into arguments."""

from dataclasses import replace

from discovery.english.lexicon import is_common_word, lexicon
from discovery.entities import attributes
from discovery.entities.chain import Chain
from discovery.entities.coreference import Chains
from discovery.entities.document import Document
from discovery.entities.mentions import Form, Mention
from discovery.features.reading import OBJECT, SETTING, SUBJECT, THEME, Argument, Participant
from discovery.records import Kind

CORE_RELATIONS = (SUBJECT, OBJECT, THEME)


def _participant(chain: Chain) -> Participant:
    best, is_named = chain.best, chain.is_named
    quantity = None if is_named else best.quantity
    described = (mention for mention in (best, *chain.mentions) if mention.form is Form.COMMON)
    # "The Israeli strike" is Israel's.
    country = lexicon().demonyms.get(best.text) if best.head.dep == "amod" else None
    return Participant(
        value=country or best.text,
        kind=chain.kind,
        is_named=is_named,
        is_plural=best.is_plural and not is_named,
        aliases=tuple(dict.fromkeys(name.text for name in chain.of_form(Form.NAME))),
        nouns=tuple(dict.fromkeys(mention.head.lemma for mention in described)),
        mentions=len(chain.mentions),
        first_sentence=min(mention.head.sentence.index for mention in chain.mentions),
        number=quantity.number if quantity else None,
        unit=quantity.unit if quantity else None,
        qualifier=quantity.qualifier if quantity else None,
    )


class Participants:
    """`found` has every named thing, and each other one that has become an argument."""

    def __init__(self, document: Document, chains: Chains) -> None:
        self._document = document
        self._chains = chains
        self._numbers: dict[Chain, int] = {}
        self.found: list[Participant] = []
        for chain in chains.all():
            if chain.is_named:
                self._number(chain)

    def _number(self, chain: Chain) -> int:
        if chain not in self._numbers:
            self._numbers[chain] = len(self.found)
            self.found.append(_participant(chain))
        return self._numbers[chain]

    def _argument(self, relation: str, mention: Mention) -> Argument:
        number = self._number(self._chains.of(mention))
        return Argument(relation, number, mention.head.sentence.index, mention.start, mention.end)

    def _position(self, mention: Mention) -> list[Argument]:
        """In "as chief of Acme" the noun names a post, not a person."""
        if mention.kind is not Kind.PERSON and not mention.text[0].isupper():
            return []
        # "Identified as Ann Lee" gives a name, not a post.
        if (
            mention.form is Form.NAME
            and not is_common_word(mention.head.lower)
            and mention.kind is Kind.PERSON
        ):
            return []
        post = replace(mention, form=Form.COMMON, kind=Kind.POSITION, quantity=None)
        body = attributes.affiliation(self._document, post)
        return [self._argument("as", post), *([self._argument("as.of", body)] if body else [])]

    def arguments(self, relation: str, mention: Mention) -> list[Argument]:
        """The argument and its attributes; nothing for a pronoun that was not resolved."""
        chain = self._chains.of(mention)
        if relation == "as" and mention.form is not Form.QUANTITY:
            return self._position(mention)
        if chain.best.form is Form.PRONOUN:
            return []
        found = [self._argument(relation, mention)]
        if relation in CORE_RELATIONS:
            known = {"age": chain.age, "of": chain.affiliation}
            found += [self._argument(f"{relation}.{name}", m) for name, m in known.items() if m]
        return found

    def setting(self) -> Argument | None:
        """The town or country that the text names most, where one stands out."""
        places = []
        for chain in self._chains.all():
            names = [m for m in chain.of_form(Form.NAME) if m.head.sentence.label(m.head) == "GPE"]
            located = [m for m in names if m.head.head.lower == "in" or m.head.dep == "compound"]
            if located and chain.kind is Kind.PLACE and not located[0].head.sentence.is_run_on:
                places.append((len(names), located[0]))
        places.sort(key=lambda place: -place[0])
        stands_out = len(places) == 1 or (len(places) > 1 and places[0][0] > places[1][0])
        return self._argument(SETTING, places[0][1]) if stands_out else None
