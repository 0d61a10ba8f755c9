"""An article's sentences with their mentions."""

from functools import cached_property

from discovery.english.words import word_set
from discovery.entities.mentions import Form, Mention, SentenceMentions
from discovery.parsing.headlines import find_headline_passives
from discovery.parsing.parse import Parse
from discovery.parsing.repair import repair
from discovery.parsing.tree import Sentence, Token
from discovery.records import Kind

NOMINAL_DEPS = word_set("nsubj nsubjpass dobj pobj dative attr oprd appos poss conj ROOT")
_NAMING_VERBS = word_set("identify name call know dub")
# "The town of Suzu" is Suzu, but "the coast of Peru" is not Peru.
_NAMED_WITH_OF = word_set(
    "city town village hamlet township borough community port resort municipality district county "
    "province state region territory island country nation"
)


class Document:
    def __init__(self, parse: Parse) -> None:
        self.sentences = [Sentence(i, parsed) for i, parsed in enumerate(parse.sentences)]
        for sentence in self.sentences:
            repair(sentence)
        find_headline_passives(self.sentences)
        self._names_beside: dict[Token, Mention | None] = {}
        self._mentions = [SentenceMentions(sentence) for sentence in self.sentences]

    def token(self, position: tuple[int, int]) -> Token:
        return self.sentences[position[0]].tokens[position[1]]

    def mention(self, token: Token) -> Mention | None:
        return self._mentions[token.sentence.index].at(token)

    def amount(self, token: Token) -> Mention | None:
        return self._mentions[token.sentence.index].amount(token)

    def name(self, token: Token | None) -> Mention | None:
        mention = token and self.mention(token)
        return mention if mention and mention.form is Form.NAME else None

    @cached_property
    def mentions(self) -> list[Mention]:
        """Every noun phrase, and every name that modifies one, in order."""
        found = (
            self.mention(token) if token.dep in NOMINAL_DEPS else self.name(token)
            for sentence in self.sentences
            for token in sentence.tokens
            if token.dep in NOMINAL_DEPS
            or token.tag.startswith("NNP")
            or sentence.label(token) == "PERSON"
        )
        return [mention for mention in dict.fromkeys(found) if mention]

    def name_beside(self, described: Mention) -> Mention | None:
        """The name in "his wife, Ann Lee", "a man identified as Bo Li" or "the town of Suzu"."""
        if described.head not in self._names_beside:
            self._names_beside[described.head] = self._find_name_beside(described)
        return self._names_beside[described.head]

    def _find_name_beside(self, described: Mention) -> Mention | None:
        head = described.head
        candidates: list[Token | None] = [*head.children_by("appos")]
        for verb in head.children_by("acl", "relcl"):
            if verb.lemma in _NAMING_VERBS and verb.tag == "VBN":
                candidates += [verb.object_of("as"), verb.child("oprd")]
        if head.lower in _NAMED_WITH_OF and not head.has_word(("a", "capital"), "det", "compound"):
            candidates.append(head.object_of("of"))
        verb = head.head
        if head.dep == "dobj" and verb.lemma == "identify":
            candidates.append(verb.object_of("as") or head.object_of("as"))
        elif described.kind is Kind.PERSON and not verb.child("neg", "oprd"):
            if head.dep == "nsubjpass" and verb.lemma in ("identify", "name"):
                candidates.append(verb.object_of("as"))
            elif head.dep == "nsubj" and verb.lemma == "be" and not verb.child("aux"):
                name = self.name(verb.child("attr"))
                if name and name.kind is Kind.PERSON and not name.head.child("det", "poss"):
                    return name
        names = (name for name in map(self.name, candidates) if name)
        return next(
            (n for n in names if (n.kind is Kind.PLACE) <= (described.kind is not Kind.PERSON)),
            None,
        )
