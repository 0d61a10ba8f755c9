"""Join "A man was arrested" to "John Doe, 34, ...", where only one reading is left."""

from collections.abc import Iterator

from discovery.english.verbs import REPORTING
from discovery.english.words import COLLECTIVES
from discovery.entities.chain import Chain
from discovery.entities.mentions import THIRD_PERSON, Form, Mention
from discovery.entities.personal_names import is_title
from discovery.parsing.tree import SUBJECT_DEPS, Token
from discovery.records import Kind

# Nouns that by their meaning stand for the one to whom something was done.
_UNDERGOERS = frozenset({"victim", "deceased", *THIRD_PERSON})
# In a larger cast any match may be chance.
_MOST_PEOPLE = 20


def _nouns(chain: Chain) -> set[str]:
    return {mention.head.lemma for mention in chain.of_form(Form.COMMON)}


def only_speaks(chain: Chain) -> bool:
    def speaks(mention: Mention) -> bool:
        head = mention.head
        says = head.dep in SUBJECT_DEPS and head.head.lemma in REPORTING
        return says or head.dep in ("appos", "compound") or head.head.head.lower == "according"

    return not chain.age and all(map(speaks, chain.mentions))


def _meet(first: Chain, second: Chain) -> bool:
    """Two phrases of one clause, or of one list, are two people."""

    def clauses(chain: Chain) -> set[object]:
        return {m.head.verb_above() or m.head.sentence for m in chain.mentions}

    return bool(clauses(first) & clauses(second))


def _undergoes(mention: Mention) -> bool:
    head = mention.head
    # What is done to someone for a reason is done to a culprit, not to a victim.
    if any(
        p.lower == "for" or p.neighbour(1) == "connection" for p in head.head.children_by("prep")
    ):
        return False
    alone = head.dep == "nsubj" and not head.head.child("dobj", "ccomp")
    return alone or head.dep in ("nsubjpass", "dobj")


def _is_identified(head: Token) -> bool:
    verb = head.head
    is_equated = verb.lemma == "be" and any(c.tag == "NNP" for c in verb.children_by("attr"))
    verbs = (verb, verb.head, *head.children_by("acl", "relcl"))
    return is_equated or any(word.lemma == "identify" for word in verbs)


def _is_identified_as(unnamed: Chain, named: Chain, all_unnamed: list[Chain]) -> bool:
    """Whether "the victim was identified as Ann Lee" is about this person."""
    identified = [
        mention.head
        for mention in named.mentions
        if mention.form is not Form.NAME and _is_identified(mention.head)
    ]
    if not identified or identified[0].position < unnamed.best.head.position:
        return False
    nouns = {head.lemma for head in identified}
    first_undergoer = next((c for c in all_unnamed if any(map(_undergoes, c.mentions))), None)
    return bool(nouns & _nouns(unnamed)) or (nouns <= _UNDERGOERS and first_undergoer is unnamed)


def _takes_over(unnamed: Chain, named: Chain, all_unnamed: list[Chain]) -> bool:
    """Whether a new name is the subject of the sentence after the one that has the description."""
    name = min((m.head for m in named.of_form(Form.NAME)), key=lambda head: head.position)
    description = unnamed.best.head
    # With no age to go by, the name may be a witness's, or a byline run into the text.
    verb = name.head
    is_main = verb.dep == "ROOT" or (verb.dep == "ccomp" and verb.i < verb.head.i)
    doubtful = verb.lemma in REPORTING or name.sentence.is_run_on or not is_main
    is_new = (
        name.dep in SUBJECT_DEPS and not name.sentence.is_headline and (named.age or not doubtful)
    )
    follows = 0 < name.sentence.index - description.sentence.index <= 1 + bool(named.age)
    # A name with a title of its own and no age is more often a judge or a spokesperson.
    has_own_title = (_nouns(named) or any(map(is_title, name.children))) and not named.age
    is_known = description.has_word(("the",), "det") or description.child("poss")
    if not (is_new and follows) or has_own_title or is_known:
        return False
    alone = sum(c.best.head.sentence is description.sentence for c in all_unnamed) == 1
    if description.dep in SUBJECT_DEPS and description.head.lemma not in REPORTING:
        return alone or description.head.dep == "ROOT"
    return alone and description.dep == "dobj"


def introductions(chains: list[Chain]) -> Iterator[tuple[Chain, Chain]]:
    """Pairs of a named person and an unnamed one who are the same."""
    people = [chain for chain in chains if chain.kind is Kind.PERSON and not chain.best.is_plural]
    all_unnamed = [chain for chain in people if chain.best.form is Form.COMMON]
    all_named = [chain for chain in people if chain.is_named and not only_speaks(chain)]
    if max(len(all_unnamed), len(all_named)) > _MOST_PEOPLE:
        return
    for unnamed in all_unnamed:
        if unnamed.best.head.lemma in COLLECTIVES:
            continue
        fits = [named for named in all_named if unnamed.agrees_with(named)]
        in_headline = unnamed.best.head.sentence.is_headline
        for found in (
            [named for named in fits if unnamed.age and named.age],
            [named for named in fits if in_headline and _nouns(unnamed) & _nouns(named)],
            [named for named in fits if _is_identified_as(unnamed, named, all_unnamed)],
            [named for named in fits if _takes_over(unnamed, named, all_unnamed)],
        ):
            if len(found) == 1 and not _meet(unnamed, found[0]):
                yield found[0], unnamed
                break
