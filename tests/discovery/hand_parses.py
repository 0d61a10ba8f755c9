"""Parses written by hand, so that rules are tested without a model."""

from itertools import accumulate, groupby

from discovery.analysis import read
from discovery.parsing.parse import Parse, ParsedSentence
from discovery.records import Article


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


def reading_of(*specs):
    """One spec a sentence; # opens a headline."""
    sentences = [parsed(spec.removeprefix("#"), spec.startswith("#")) for spec in specs]
    return read(Article(text=""), Parse(sentences))


def arguments_of(predicate, *specs):
    """The relations and values in the last frame of a predicate, or None if it has no frame."""
    reading = reading_of(*specs)
    frames = [frame for frame in reading.frames if str(frame.predicate) == predicate]
    if not frames:
        return None
    return {(a.relation, reading.participants[a.participant].value) for a in frames[-1].arguments}
