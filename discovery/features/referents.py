"""The mentions that a phrase stands for."""

from discovery.english.verbs import VAGUE
from discovery.entities.attributes import descriptions
from discovery.entities.document import Document
from discovery.entities.mentions import Form, Mention, phrase_end
from discovery.entities.quotes import with_paired_quotes
from discovery.features.arguments import shares_object_with
from discovery.parsing.tree import Token
from discovery.records import Kind

# In tokens after the gerund.
_LONGEST_ACT = 12


def _noun_end(noun: Token) -> Token:
    """The end of "Ann Lee", "the head of Acme" or "religion and politics"."""
    partner = noun.child("conj")
    is_near = partner and partner.i <= noun.i + 3 and noun.neighbour(1) != ","
    if partner and is_near and partner.is_noun and not partner.object_of("of"):
        noun = partner
    last, sentence = phrase_end(noun), noun.sentence
    return sentence.tokens[sentence.names[last.i][1] - 1] if last.i in sentence.names else last


def _act(gerund: Token) -> Mention | None:
    """Take "for taking bribes" up to the end of what completes the verb."""
    # "Shooting and killing Lee", "trying to flee", "having Lee killed"
    verb = shares_object_with(gerund) or gerund
    verb = verb.child("xcomp") or (verb.lemma in VAGUE and verb.child("ccomp")) or verb
    completion = (
        verb.child("dobj", "attr", "acomp")
        or verb.child("prt")
        or verb.object_of("to", "with", "under", "in", "into")
        or verb
    )
    is_empty = completion is gerund and gerund.lemma in VAGUE
    if is_empty or not gerund.i <= completion.i <= gerund.i + _LONGEST_ACT:
        return None
    start = gerund.sentence.tokens[gerund.i - 1] if gerund.neighbour(-1) == "not" else gerund
    first, last = with_paired_quotes(start, _noun_end(completion))
    return Mention(gerund, first.start, last.end, Form.COMMON, Kind.ACT)


def _is_title_of(document: Document, noun: Mention, later: list[Mention]) -> bool:
    """ "Historian and author Ann Lee" is one person."""
    head = noun.head
    is_bare = not (noun.is_plural or noun.quantity or head.child("det", "poss"))
    if not (is_bare and noun.form is Form.COMMON and noun.kind is Kind.PERSON):
        return False
    name = next((mention for mention in later if mention.form is Form.NAME), None)
    titles = descriptions(document, name) if name and name.kind is Kind.PERSON else []
    return any(name and title.start < name.start for title in titles)


def _adds_nothing(conjunct: Mention, before: Mention) -> bool:
    """As "and others" does, or a verb that the act before it has taken in."""
    head = conjunct.head
    is_rest = head.lower == "others" or head.has_word(("other",), "amod")
    is_vague = is_rest and not conjunct.quantity and conjunct.text == head.word
    return is_vague or (head.is_verb and head.end <= before.end)


def mentions_of(document: Document, token: Token | None) -> list[Mention]:
    """The things that a phrase names, one for each conjunct."""
    if token is None:
        return []
    found: list[Mention] = []
    for conjunct in document.referent(token).conjuncts():
        referent = document.referent(conjunct)
        mention = _act(referent) if referent.tag == "VBG" else document.mention(referent)
        if mention and not (found and _adds_nothing(mention, found[-1])):
            found.append(mention)
    if len(found) == 1:
        return found
    return [m for i, m in enumerate(found) if not _is_title_of(document, m, found[i + 1 : i + 4])]
