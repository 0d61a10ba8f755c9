"""Parses written out in full, so that rules are tested without a model."""

from itertools import accumulate, groupby

from discovery.entities.coreference import Chains
from discovery.entities.document import Document
from discovery.entities.pronouns import rule_links
from discovery.parsing.parse import Parse, ParsedSentence


def parsed(spec, is_headline=False):
    """Each token is word/tag/relation/index of its head, and a word of a name adds /label.

    A word that starts with ~ follows the one before with no space.
    """
    rows = [[*token.split("/"), ""][:5] for token in spec.split()]
    marked, tags, deps, heads, labels = zip(*rows, strict=True)
    words = [word.removeprefix("~") for word in marked]
    pieces = [word[1:] if word[0] == "~" else f" {word}" for word in marked]
    ends = accumulate(map(len, pieces))
    runs = [(label, list(run)) for label, run in groupby(range(len(rows)), labels.__getitem__)]
    return ParsedSentence(
        verbatim="".join(pieces)[1:],
        is_headline=is_headline,
        words=" ".join(words),
        tags=" ".join(tags),
        deps=" ".join(deps),
        heads=[int(head) for head in heads],
        starts=[end - len(word) - 1 for end, word in zip(ends, words, strict=True)],
        names=[(run[0], run[-1] + 1, label) for label, run in runs if label],
    )


def parse_of(*specs):
    """One spec a sentence; # opens a headline."""
    return Parse([parsed(spec.removeprefix("#"), spec.startswith("#")) for spec in specs])


def chain_at(sentence, word, *specs):
    """The chain of the mention that has this word of that sentence."""
    document = Document(parse_of(*specs))
    token = next(each for each in document.sentences[sentence].tokens if each.word == word)
    return Chains(document, rule_links(document)).of(document.mention(token))
