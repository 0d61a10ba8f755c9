"""Readings, from the real parser and made-up reports. All news is invented."""

import re
from datetime import UTC, datetime, timedelta, timezone

import msgspec
import pytest

from discovery import analysis
from discovery.reader.reports import Argument, Report, Span, Standing
from discovery.reading.read import reading_of
from discovery.reading.records import Reading
from discovery.records import Article, Kind
from discovery.settings import PROFILES, DiscoverySettings
from discovery.vectors import unpacked
from tests.discovery.hand_readings import direction

WEDNESDAY = datetime(2024, 3, 13, 12, tzinfo=UTC)
MARKED = re.compile(r"([\[<{])(.*?)[\]>}]")


@pytest.fixture(scope="module")
def parser(model):
    return analysis.Parser(model, DiscoverySettings())


@pytest.fixture(scope="module")
def read(parser):
    """The text marks one report: <trigger>, [argument] and {date}."""

    def read(text, title="", status="happened", published=WEDNESDAY, report=0.99, argument=0.99):
        plain = {"title": MARKED.sub(r"\2", title), "text": MARKED.sub(r"\2", text)}
        article, whole = Article(**plain, published_at=published), "\n".join(plain.values())
        (parse,) = parser.parse([article])
        starts = [whole.index(sentence.verbatim) for sentence in parse.sentences]
        spans = {mark: [] for mark in "[<{"}
        for before, match in enumerate(MARKED.finditer(f"{title}\n{text}")):
            place, words = match.start() - 2 * before, match[2]
            at = max(n for n, start in enumerate(starts) if start <= place)
            start = place - starts[at]
            spans[match[1]].append(Span(at, start, start + len(words), words))
        arguments = [Argument(span, [], direction(span.text), argument) for span in spans["["]]
        date = next(iter(spans["{"]), None)
        found = Report(spans["<"], report, direction("kind"), Standing(status), date, arguments)
        return reading_of(article, parse, [found])

    return read


def cast(reading):
    (statement,) = reading.statements
    return [reading.participants[argument.participant] for argument in statement.arguments]


def test_a_report_is_stored_with_its_places_and_vectors(read):
    reading = read("It rained all day. [Velmar Group] <bought> [Ostrand Foods] for [$40 million].")
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(reading), type=Reading) == reading
    (statement,) = reading.statements
    assert (statement.trigger, statement.status) == ("buy", "happened")
    cuts = [reading.sentences[each.sentence][each.start : each.end] for each in statement.arguments]
    assert cuts == [who.value for who in cast(reading)]
    assert cuts == ["Velmar Group", "Ostrand Foods", "$40 million"]
    vectors = unpacked([statement.kind, *(each.role for each in statement.arguments)])
    assert all(v @ direction(name) > 0.99 for v, name in zip(vectors, ["kind", *cuts], strict=True))


@pytest.mark.parametrize(
    "options", [{"status": "background"}, {"report": 0.01}, {"argument": 0.01}]
)
def test_undated_background_and_the_unlikely_are_left_out(read, options):
    assert read("[Velmar] <bought> [Ostrand] on Monday.", **options).statements == ()


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("[$1.2 billion]", (Kind.MONEY, 1.2e9, "$", None)),
        ("[at least 12] people", (Kind.COUNT, 12, None, "at least")),
        ("at least [12] people", (Kind.COUNT, 12, None, "at least")),
        ("[eight years in prison]", (Kind.DURATION, 8, "year", None)),
        ("[three men]", (Kind.PERSON, 3, None, None)),
        ("a [34-year-old man]", (Kind.PERSON, None, None, None)),
    ],
)
def test_amounts_and_counted_people(read, phrase, expected):
    (who,) = cast(read(f"The report <mentioned> {phrase} on Monday."))
    assert (who.kind, who.number, who.unit, who.qualifier) == expected


@pytest.mark.parametrize(
    ("text", "value", "is_named"),
    [
        ("Ana Okoro is a nurse. [Okoro] <resigned> on Monday.", "Ana Okoro", True),
        ("The [Bank of Avon] <closed> on Monday.", "Bank of Avon", True),
        ("[Leeds police] <closed> the road on Monday.", "Leeds police", False),
        ("The [chairman] Ann Lee <resigned> on Monday.", "chairman", False),
    ],
)
def test_names_and_descriptions(read, text, value, is_named):
    (who,) = cast(read(text))
    assert (who.value, who.is_named) == (value, is_named)


def test_a_husband_and_wife_are_two_people(read):
    husband, wife = cast(read("[Mr Okoro] <sued> [Mrs Okoro] on Monday."))
    assert husband != wife


@pytest.mark.parametrize(
    ("probability", "expected"), [(0.99, ("Mara Quist", True)), (0.4, ("teacher", False))]
)
def test_only_a_sure_description_takes_its_name_and_is_marked(read, probability, expected):
    text = "Mara Quist, a teacher, lives in Leeds. The [teacher] <resigned> on Monday."
    reading = read(text, argument=probability)
    assert (cast(reading)[0].value, reading.statements[0].arguments[0].is_resolved) == expected


@pytest.mark.parametrize(
    ("text", "wordings"),
    [
        ("[Acme] <bought> [Globex] for [$5 million].", ["[_] buy", "buy [_]", "buy for [_]"]),
        ("[Globex] was <bought> by [Acme].", ["buy [_]", "[_] buy"]),
        ("[Acme] agreed to <buy> [Globex] and [Initech].", ["[_] buy", "buy [_]", "buy [_]"]),
        ("[Acme] <laid> off staff. They live in [Leeds].", ["[_] lay off", "lay off: [_]"]),
    ],
)
def test_wordings_are_in_the_active_voice(read, text, wordings):
    arguments = read(text).statements[0].arguments
    assert [each.wordings for each in arguments] == [(wording,) for wording in wordings]


def test_the_text_is_quoted_before_the_headline(read):
    reading = read("Velmar has <acquired> [Ostrand Foods].", title="Velmar <buys> a rival")
    assert (reading.headline_clauses, reading.statements[0].sentence) == (1, 1)


@pytest.mark.parametrize(
    ("text", "status", "expected"),
    [
        ("[Acme] <closed> the plant {on Friday}.", "happened", "2024-03-08"),
        ("[Acme] will <close> the plant {on Friday}.", "planned", "2024-03-15"),
        ("[Acme] said on Tuesday that it <closed> the plant {in 2019}.", "happened", "2019-01-01"),
        ("[Acme] said on Tuesday that it <closed> the plant.", "happened", None),
        ("[Acme] said {on Tuesday} that it had <closed> the plant.", "happened", None),
        ("[Acme] agreed {in February} to <close> the plant.", "planned", None),
        ("[Acme] agreed to <buy> Globex {on Tuesday}.", "planned", None),
        ("[Acme] said it would <close> the plant {in May}.", "planned", "2024-05-01"),
        ("{In 2018} [Acme] <sued> Globex.", "background", "2018-01-01"),
        ("[Acme] <closed> the plant {in 2031}.", "happened", None),
    ],
)
def test_the_reports_own_date_is_resolved_by_its_status(read, text, status, expected):
    found = read(text, status=status).statements[0].date
    assert (found and str(found.day)) == expected


@pytest.mark.parametrize("words", ["last summer", "in the 1990s", "three years earlier"])
def test_an_old_event_never_takes_the_day_of_the_article(read, words):
    assert read(f"[Acme] <closed> the plant {{{words}}}.").statements == ()


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("[Acme] <closed> the plant {on March 1, 2024}.", "happened"),
        ("[Acme] was to <close> the plant {on March 1, 2024}.", "uncertain"),
        ("[Acme] will <close> the plant {in March 2024}.", "planned"),
    ],
)
def test_what_lies_in_the_past_is_no_plan(read, text, status):
    assert read(text, status="planned").statements[0].status == status


@pytest.mark.parametrize(
    ("published", "expected"),
    [(datetime(2024, 3, 12, 22, tzinfo=timezone(timedelta(hours=-8))), "2024-03-11"), (None, None)],
)
def test_yesterday_is_the_outlets_own(read, published, expected):
    found = read("[Acme] <closed> the plant {yesterday}.", published=published).statements[0].date
    assert (found and str(found.day)) == expected


def for_the_thesis(parser, text):
    article = Article(text=text)
    return analysis.read(article, parser.parse([article])[0], None, PROFILES["thesis"])


def test_the_thesis_needs_no_reader_and_keeps_paths_of_several_steps(parser):
    reading = for_the_thesis(parser, "Police arrested the brother of Ann Lee. She was not hurt.")
    paths = {path for each in reading.mentions for path in each.wordings}
    assert {reading.participants[each.participant].value for each in reading.mentions} == {
        "Ann Lee"
    }
    assert {"[_] pobj:of prep:brother", "[_] pobj:of prep:brother object:arrest"} <= paths
    assert "[_] object:not hurt" in paths
    assert {"arrest", "brother"} <= set(reading.topic_words)


@pytest.mark.parametrize("text", ["", "...", "It rained all day and we stayed at home."])
def test_text_without_names_gives_an_empty_reading(parser, text):
    reading = for_the_thesis(parser, text)
    assert (reading.participants, reading.statements, reading.mentions) == ((), (), ())
