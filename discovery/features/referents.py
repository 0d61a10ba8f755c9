"""The mentions that a phrase stands for."""

from discovery.entities.document import Document
from discovery.entities.mentions import Form, Mention
from discovery.parsing.tree import Token
from discovery.records import Kind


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
