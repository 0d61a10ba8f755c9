"""The subject, object and other arguments of a verb, whatever the construction (3.5.1)."""

from collections.abc import Iterator

from discovery.english.lexicon import lexicon
from discovery.english.words import word_set
from discovery.entities.attributes import as_age
from discovery.entities.document import Document
from discovery.entities.mentions import Form, Mention
from discovery.features.clause import Filler
from discovery.features.reading import EXTENT, MODIFIER
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import Kind

_RELATIVES = word_set("who whom which that")
LOCATIVES = word_set("in at near on outside off across inside along throughout around")
# These lead to another event or a circumstance, not to a participant.
_CIRCUMSTANCES = word_set(
    "after before during following amid despite since until according like unlike than without "
    "including due because ahead per via through under within upon while prior instead regarding "
    "beyond behind among except given based compared throughout up out down along"
)
# "Convicted him of stealing": the one who stole is the object, not the subject.
_OBJECT_CONTROL = word_set("of for with from over into")
_ELSEWHERE = word_set("after before since despite amid following from to including like")
_LIFT_DEPTH = 2


def is_passive(verb: Token) -> bool:
    if verb.child("nsubjpass", "auxpass", "agent"):
        return True
    if verb.tag not in ("VBN", "VBD") or verb.child("nsubj", "aux"):
        return False
    if verb.dep == "conj":
        return not verb.child("dobj") and is_passive(verb.head)
    if verb.tag == "VBD":
        # "A study presented on Friday", but not "the jet crashed on Friday".
        entry = lexicon().verbs.get(verb.lemma)
        if verb.dep != "acl" or not entry or entry.transitive_share < 0.5:
            return False
    return verb.dep in ("acl", "advcl", "amod") and not verb.child("dobj")


def _antecedent(token: Token, verb: Token) -> Token:
    while verb.dep in ("conj", "xcomp", "ccomp"):
        verb = verb.head
    if token.lower not in _RELATIVES or verb.dep != "relcl":
        return token
    noun = verb.head
    # "Ann and Bo, who sued"
    while noun.dep == "conj" and noun.tag == noun.head.tag == "NNP" and noun.head.dep == "nsubj":
        noun = noun.head
    return noun


def _owner(noun: Token) -> Token | None:
    """Whose plan it is, in "Acme's plan to" and "Acme has a plan to"."""
    if owner := noun.child("poss"):
        return owner
    governor = (
        noun.head.head
        if noun.dep == "pobj" and noun.head.lower in ("in", "into", "to", "on")
        else noun.head
    )
    return surface_subject(governor) if governor.is_verb and noun.dep in ("dobj", "pobj") else None


def _gerund_subject(gerund: Token) -> Token | None:
    preposition, host = gerund.head, gerund.head.head
    verb = host if host.is_verb else host.verb_above()
    # Anyone may be the rescuer in "criticised the delay in rescuing Lee".
    if verb is None or (host.is_noun and preposition.lower in ("in", "on", "about", "to")):
        return host.child("poss")
    thing, subject = verb.child("dobj"), surface_subject(verb)
    if thing and preposition.lower in _OBJECT_CONTROL:
        return thing
    # So may either party in "police held Lee after ramming a car".
    has_rival = thing and thing.sentence.label(thing) == "PERSON" and preposition.lower == "after"
    is_settled = gerund.neighbour(1) in ("him", "her")
    is_common = subject and subject.tag in ("NN", "NNS")
    return None if has_rival and is_common and not is_settled else subject


def _is_cut_off(verb: Token) -> bool:
    """Whether another clause stands between a participle and the verb that it was hung on."""
    between = verb.sentence.tokens[verb.head.i + 1 : verb.i]
    return verb.tag in ("VBG", "VBN") and any(
        token.dep in SUBJECT_DEPS and token.head.dep != "parataxis" for token in between
    )


def surface_subject(verb: Token) -> Token | None:
    """The grammatical subject, borrowed from the clause above where the verb has none."""
    if own := verb.child("nsubj", "nsubjpass"):
        return _antecedent(own, verb)
    head = verb.head
    if verb.dep == "ROOT" or verb.child("expl", "csubj"):
        return None
    if verb.dep in ("acl", "relcl"):
        infinitive = verb.has_word(("to",), "aux")
        if infinitive and verb.sentence.is_headline and head.dep == "ROOT" and head.tag == "NNP":
            return head
        return _owner(head) if infinitive else head if verb.dep == "acl" else None
    if verb.dep == "xcomp":
        return head.child("dobj") or surface_subject(head)
    if verb.dep == "pcomp":
        return _gerund_subject(verb)
    if verb.dep == "advcl" and _is_cut_off(verb):
        return None
    if verb.dep == "conj" and not head.is_verb:
        return None
    return surface_subject(head) if verb.dep in ("conj", "advcl", "acomp", "oprd") else None


def direct_object(verb: Token) -> Token | None:
    if own := verb.child("dobj"):
        return _antecedent(own, verb)
    if is_passive(verb):
        return None
    if (state := verb.child("ccomp")) and state.tag == "JJ":
        return state.child("nsubj")
    # "Police arrested and charged Lee"
    later = verb.child("conj")
    if later and later.is_verb and later.i == verb.i + 2 and not later.child("nsubj"):
        return later.child("dobj")
    return None


def mentions_of(document: Document, token: Token | None) -> list[Mention]:
    """The things that a phrase names, one for each conjunct."""
    if token is None:
        return []
    found = []
    for conjunct in document.referent(token).conjuncts():
        referent = document.referent(conjunct)
        mention = _act(referent) if referent.tag == "VBG" else document.mention(referent)
        if mention:
            found.append(mention)
    return found


def _act(gerund: Token) -> Mention | None:
    """Take "for taking bribes" up to the end of the verb's object."""
    start = gerund.sentence.tokens[gerund.i - 1] if gerund.neighbour(-1) == "not" else gerund
    # "For trying to flee"
    inner = gerund.child("xcomp") or gerund
    last = (
        inner.child("dobj")
        or inner.child("prt")
        or inner.object_of("to", "with", "under", "in")
        or inner
    )
    if not gerund.i <= last.i <= gerund.i + 8:
        return None
    if last.i in gerund.sentence.names:
        last = gerund.sentence.tokens[gerund.sentence.names[last.i][1] - 1]
    return Mention(gerund, start.start, last.end, Form.COMMON, Kind.ACT)


def prepositional(document: Document, head: Token, depth: int = 0) -> Iterator[Filler]:
    """The phrases on a word, then those that the parser hung on its phrases."""
    nouns: list[Token] = []
    for preposition in head.children_by("prep", "dative"):
        inner = preposition.child("prep") if preposition.lower in ("out", "up") else None
        noun = (inner or preposition).child("pobj", "pcomp")
        relation = "from" if inner and inner.lower == "of" else preposition.lower
        if noun is None or relation in _CIRCUMSTANCES:
            continue
        if relation == "of" and depth and not (noun.tag == "VBG" and head.dep == "dobj"):
            continue
        for mention in mentions_of(document, noun):
            age = as_age(mention) if relation in ("at", "aged") and not depth else None
            if not depth or _belongs_higher(relation, mention, head, document):
                yield relation, age or mention
        nouns += dict.fromkeys([noun, document.referent(noun)])
    if depth < _LIFT_DEPTH:
        for noun in nouns:
            if not noun.is_verb:
                yield from prepositional(document, noun, depth + 1)


def _belongs_higher(relation: str, filler: Mention, host: Token, document: Document) -> bool:
    if filler.kind is Kind.PLACE:
        return relation in LOCATIVES
    if filler.kind in (Kind.MONEY, Kind.DURATION, Kind.SCORE):
        return True
    hosted_by = document.mention(host)
    if hosted_by and hosted_by.kind is Kind.ACT and host.dep != "dobj":
        return False
    return (
        relation in ("as", "over")
        or (relation == "for" and filler.kind is Kind.ACT)
        or (host.dep == "dobj" and relation in ("to", "from", "against", "with", "of"))
    )


def amounts_on(document: Document, head: Token) -> Iterator[Filler]:
    """Amounts that modify a word directly: "a $5m deal", "won 3-0", "a quake measuring 4.2"."""
    seen = set()
    for child in head.children:
        words = [child]
        if child.dep in ("amod", "acl", "compound", "nmod", "advcl") and not head.is_verb:
            words += child.children_by("npadvmod", "dobj", "nummod", "pobj")
        elif child.dep in ("nsubj", "nsubjpass", "dobj", "prep", "conj", "ccomp"):
            continue
        for amount in filter(None, map(document.amount, words)):
            if amount.kind not in (Kind.COUNT, Kind.AGE) and amount.start not in seen:
                seen.add(amount.start)
                if not (amount.kind is Kind.DURATION and _dates_something(amount)):
                    yield EXTENT if head.is_verb else MODIFIER, amount


def below(document: Document, verb: Token) -> Iterator[Filler]:
    """Prices, scores and places anywhere in a verb's own clause, however the parser hung them."""
    pending = list(verb.children)
    for token in pending:
        if (
            token.is_verb
            or token.dep == "conj"
            or (token.dep == "prep" and token.lower in _ELSEWHERE)
        ):
            continue
        pending += token.children
        amount = document.amount(token) if token.i > verb.i else None
        if amount and amount.kind in (Kind.MONEY, Kind.SCORE) and token.head.dep != "prep":
            yield EXTENT, amount
        elif token.dep == "pobj" and token.head.lower in ("in", "near"):
            name = document.name(document.referent(token))
            if name and name.kind is Kind.PLACE:
                yield "in", name


def _dates_something(duration: Mention) -> bool:
    following = duration.head.sentence.text[duration.end :].split()[:1]
    return following in (["ago"], ["after"], ["before"], ["later"], ["earlier"], ["into"])
