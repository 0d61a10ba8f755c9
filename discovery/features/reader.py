"""Turn an article's parse into its reading."""

from datetime import date

from msgspec.structs import replace

from discovery.english.lexicon import lexicon
from discovery.english.verbs import ACCUSING
from discovery.english.words import FUNCTION_WORDS
from discovery.entities import attributes
from discovery.entities.coreference import Chain, Chains
from discovery.entities.document import Document
from discovery.entities.mentions import Form, Mention
from discovery.entities.pronouns import rule_links
from discovery.features import status
from discovery.features.dates import SentenceDates
from discovery.features.predicates import Clause, clauses
from discovery.features.reading import OBJECT, SETTING, SUBJECT, THEME, Argument, Cue, Frame, Participant, Reading
from discovery.parsing.parse import Parse
from discovery.parsing.repair import repair
from discovery.records import Article, DateBasis, DatePrecision, EventDate, Kind, Status

_MOST_FILLERS = 24


def _participant(chain: Chain) -> Participant:
    best = chain.best
    quantity = best.quantity if not chain.is_named else None
    return Participant(
        value=lexicon().demonyms.get(best.text, best.text) if best.head.dep == "amod" else best.text,
        kind=chain.kind,
        is_named=chain.is_named,
        is_plural=best.is_plural and not chain.is_named,
        aliases=tuple(dict.fromkeys(m.text for m in chain.of_form(Form.NAME))),
        nouns=tuple(dict.fromkeys(m.head.lemma for m in [best, *chain.mentions] if m.form is Form.COMMON)),
        mentions=len(chain.mentions),
        first_sentence=min(m.head.sentence.index for m in chain.mentions),
        number=quantity and quantity.number,
        unit=quantity and quantity.unit,
        qualifier=quantity and quantity.qualifier,
    )


class _Reader:
    def __init__(self, parse: Parse, today: date | None) -> None:
        self.document = Document(parse)
        for sentence in self.document.sentences:
            repair(sentence)
        links = rule_links(self.document) if parse.links is None else parse.links
        self._chains = Chains(self.document, links)
        self._today = today
        self.participants: list[Participant] = []
        self._index: dict[Chain | tuple[int, int], int] = {}
        for chain in self._chains.all():
            if chain.is_named:
                self._number(chain, chain)

    def _number(self, key: Chain | tuple[int, int], chain: Chain) -> int:
        if key not in self._index:
            self._index[key] = len(self.participants)
            self.participants.append(_participant(chain))
        return self._index[key]

    def _argument(self, relation: str, mention: Mention, chain: Chain) -> Argument:
        sentence = mention.head.sentence.index
        return Argument(relation, self._number(chain, chain), sentence, mention.start, mention.end)

    def _arguments(self, relation: str, mention: Mention) -> list[Argument]:
        chain = self._chains.of(mention)
        if relation == "as" and mention.form is not Form.QUANTITY:
            if mention.kind is not Kind.PERSON and not mention.text[0].isupper():
                return []
            post = Mention(mention.head, mention.start, mention.end, Form.COMMON, Kind.POSITION)
            body = attributes.affiliation(self.document, post)
            found = [self._argument(relation, post, Chain([post]))]
            return found + ([self._argument("as.of", body, self._chains.of(body))] if body else [])
        if chain.best.form is Form.PRONOUN:
            return []
        found = [self._argument(relation, mention, chain)]
        if relation in (SUBJECT, OBJECT, THEME):
            for name, attribute in (("age", chain.age), ("of", chain.affiliation)):
                if attribute:
                    holder = Chain([attribute]) if name == "age" else self._chains.of(attribute)
                    found.append(self._argument(f"{relation}.{name}", attribute, holder))
        return found

    def _frame(self, clause: Clause, dates: SentenceDates, cues: int) -> Frame:
        found: list[Argument] = []
        seen = set()
        for relation, mention in clause.fillers[:_MOST_FILLERS]:
            # One participant never fills two columns.
            chain = self._chains.of(mention)
            if (mention.start, mention.end) in seen or (chain in seen and relation != "as"):
                continue
            seen |= {chain, (mention.start, mention.end)}
            own = self._arguments(relation, mention)
            found += own
            if mention.form is Form.PRONOUN:
                cues |= Cue.PRONOUN if own else Cue.INCOMPLETE
        stated = status.status(clause.token)
        return Frame(
            predicate=clause.predicate,
            arguments=tuple(found),
            sentence=clause.token.sentence.index,
            start=clause.token.start,
            status=stated,
            date=dates.of(clause.token, self._today, ahead=stated is Status.PLANNED),
            cues=int(cues | clause.cues | status.cues(clause.token)),
        )

    def frames(self) -> list[Frame]:
        sentences = self.document.sentences
        first = next((sentence for sentence in sentences if not sentence.is_headline), None)
        found = []
        for sentence in sentences:
            cues = Cue.HEADLINE if sentence.is_headline else Cue.FIRST_SENTENCE * (sentence is first)
            dates = SentenceDates(sentence)
            for clause in clauses(self.document, sentence.tokens):
                clause.fillers.sort(key=lambda filler: filler[0] not in (SUBJECT, OBJECT, THEME))
                if clause.fillers and (frame := self._frame(clause, dates, cues)).arguments:
                    found.append(frame)
        return self._with_doubts(found)

    def _with_doubts(self, frames: list[Frame]) -> list[Frame]:
        """What an accused person is said to have done to someone is part of the accusation."""
        accused = {
            argument.participant
            for frame in frames
            for argument in frame.arguments
            if (argument.relation == SUBJECT and frame.cues & Cue.ALLEGED.value)
            or (argument.relation in (OBJECT, THEME) and frame.predicate.verb in ACCUSING)
        } | {i for i, p in enumerate(self.participants) if not ACCUSING.isdisjoint(p.nouns)}
        people = {i for i in accused if self.participants[i].kind is Kind.PERSON}

        def doubted(frame: Frame) -> bool:
            roles = {argument.relation: argument.participant for argument in frame.arguments}
            return roles.get(SUBJECT) in people and OBJECT in roles and not (frame.predicate.complement and self.participants[roles[OBJECT]].kind is Kind.ACT)

        return [replace(f, cues=f.cues | Cue.ALLEGED.value) if doubted(f) else f for f in frames]

    def setting(self) -> Argument | None:
        """The place that the text names most, where one stands out."""
        places = [c for c in self._chains.all() if c.is_named and c.kind is Kind.PLACE]
        found = []
        for chain in places:
            names = [m for m in chain.of_form(Form.NAME) if m.head.sentence.label(m.head) == "GPE"]
            located = [m for m in names if m.head.head.lower == "in" or m.head.dep == "compound"]
            if located and not located[0].head.sentence.is_run_on:
                found.append((len(names), located[0], chain))
        found.sort(key=lambda place: -place[0])
        if not found or (len(found) > 1 and found[0][0] == found[1][0]):
            return None
        return self._argument(SETTING, found[0][1], found[0][2])


def _topic_words(document: Document) -> tuple[str, ...]:
    """The global features (3.5.2): nouns, verbs and adjectives outside names."""
    words = (
        token.lemma
        for sentence in document.sentences
        for token in sentence.tokens
        if token.tag[:2] in ("NN", "VB", "JJ") and token.word.islower() and token.word.isalpha()
    )
    return tuple(word for word in dict.fromkeys(words) if word not in FUNCTION_WORDS)


def read_parse(article: Article, parse: Parse) -> Reading:
    today = article.published_at.date() if article.published_at else None
    reader = _Reader(parse, today)
    frames, setting = reader.frames(), reader.setting()
    return Reading(
        published_at=article.published_at,
        publication=today and EventDate(today, DatePrecision.DAY, DateBasis.PUBLICATION),
        sentences=tuple(sentence.verbatim for sentence in parse.sentences),
        participants=tuple(reader.participants),
        frames=tuple(frames),
        setting=setting,
        topic_words=_topic_words(reader.document),
    )
