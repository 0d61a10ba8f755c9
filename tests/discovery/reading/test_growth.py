"""Reading takes work in proportion to the text, whatever its shape. All names are invented."""

import msgspec
import pytest

from discovery.reader.reports import Argument, Report, Span, Standing
from discovery.reading.read import reading_of
from discovery.records import Article
from tests.discovery.hand_parses import parse_of
from tests.discovery.hand_readings import direction
from tests.discovery.work import lines_run


def surname(n):
    return "Lee" + "".join(chr(97 + int(digit)) for digit in f"{n:04}")


def chain(opening, item, count, first_dep, dep, first_head, closing=""):
    """Each item hangs on the one before. In `item`, {0}, {1}... are its own tokens' places."""
    start, width = len(opening.split()), len(item.split())
    items = (
        item.format(
            *range(at, at + width),
            name=surname(n),
            link=f"{dep}/{at - width}" if n else f"{first_dep}/{first_head}",
        )
        for n, at in enumerate(range(start, start + count * width, width))
    )
    return [" ".join([opening, *items, closing])]


HIRED = "Acme/NNP/nsubj/1/ORG hired/VBD/ROOT/1"
NAME = "{name}/NNP/{link}/PERSON ,/,/punct/{0}"
SHAPES = {
    "objects": lambda n: chain(HIRED, NAME, n, "dobj", "conj", 1),
    "subjects": lambda n: chain(
        "", "{name}/NNP/{link}/PERSON and/CC/cc/{0}", n, "nsubj", "conj", 2 * n,
        f"resigned/VBD/ROOT/{2 * n}",
    ),
    "appositions": lambda n: chain(HIRED, NAME, n, "dobj", "appos", 1),
    "described names": lambda n: chain(
        HIRED, NAME + " a/DT/det/{3} teacher/NN/appos/{0} ,/,/punct/{0}", n, "dobj", "conj", 1
    ),
    "names with a pronoun": lambda n: chain(
        HIRED, NAME + " his/PRP$/poss/{3} friend/NN/appos/{0} ,/,/punct/{0}", n, "dobj", "conj", 1
    ),
    "names that all hang on the first": lambda n: chain(
        f"{HIRED} Okoro/NNP/dobj/1/PERSON ,/,/punct/2",
        "{name}/NNP/conj/2/PERSON ,/,/punct/2", n, "", "", 0,
    ),
    "one endless name": lambda n: chain(HIRED, "{name}/NNP/{link}/PERSON", n, "dobj", "appos", 1),
    "clauses without a break": lambda n: chain(
        HIRED,
        "sued/VBD/{link} {name}/NNP/dobj/{0}/PERSON in/IN/prep/{0} 2019/CD/pobj/{2}/DATE",
        n, "conj", "conj", 1,
    ),
    "one person's pronouns": lambda n: [
        "Okoro/NNP/nsubj/1/PERSON resigned/VBD/ROOT/1",
        *["He/PRP/nsubj/1 sued/VBD/ROOT/1 Acme/NNP/dobj/1/ORG"] * n,
    ],
    "one description": lambda n: ["The/DT/det/1 man/NN/nsubj/2 resigned/VBD/ROOT/2"] * n,
    "a new name a sentence": lambda n: [
        f"Ann/NNP/compound/1/PERSON {surname(i)}/NNP/nsubj/2/PERSON sold/VBD/ROOT/2 "
        "her/PRP$/poss/4 car/NN/dobj/2"
        for i in range(n)
    ],
}  # fmt: skip


def read(parse):
    """With one report, whose arguments are the last sentence's last three nouns."""
    at, last = len(parse.sentences) - 1, parse.sentences[-1]
    tokens = zip(last.words.split(), last.tags.split(), last.starts, strict=True)
    spans = [(tag, Span(at, start, start + len(word), word)) for word, tag, start in tokens]
    nouns, verbs = ([span for tag, span in spans if tag.startswith(own)] for own in ("NN", "VB"))
    arguments = [Argument(span, [], direction("who"), 0.99) for span in nouns[-3:]]
    report = Report(verbs[:1], 0.99, direction("kind"), Standing.HAPPENED, None, arguments)
    return reading_of(Article(text=""), parse, [report])


def cost(specs):
    parse = parse_of(*specs)
    return lines_run(read, parse), len(msgspec.msgpack.encode(read(parse)))


@pytest.mark.parametrize("shape", SHAPES)
def test_four_times_the_text_takes_about_four_times_the_work(shape):
    small, large = cost(SHAPES[shape](125)), cost(SHAPES[shape](500))
    assert large[0] < 5 * small[0]
    assert large[1] < 5 * small[1]


@pytest.mark.parametrize("shape", SHAPES)
def test_no_shape_overflows_the_stack(shape):
    assert read(parse_of(*SHAPES[shape](2000))).statements
