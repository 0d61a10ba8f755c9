"""Which sentences are read, and in what form. All news is invented."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from discovery.cleaning.casing import CaseModel, needs_recasing
from discovery.cleaning.headline import headline_spans
from discovery.cleaning.lead import lead
from discovery.records import Article

NEWS = "Velmar bought a factory in Leeds on Monday."
MORE = "The price was not made public."


def readable(text, title="", words=100):
    return [" ".join(s.readable.split()) for s in lead(Article(title=title, text=text), words)]


@pytest.mark.parametrize(
    "preamble",
    [
        "LEEDS (Wire) - ",
        "LEEDS, England, March 4 (Wire) — ",
        "New Delhi: ",
        "New Delhi [India], June 2 (Wire): ",
        "Copy Link Share on Facebook Share on X ",
        "Updated March 4, 2024 ",
        "Home News 10:32 AM EST ",
        "By Ana Okoro, 30 minutes ago ",
        "3 min read ",
        "Key Takeaways ",
        "Summary ",
        "Advertisement ",
        "[Ana B. Okoro] ",
        "{p}",
        r"\u003cbr\u003e",
        "![A factory](https://news.example/a.png) ",
        "Photo by Ana Okoro for the paper.\n",
        "Subscribe to our newsletter today. ",
    ],
)
def test_what_stands_before_the_first_sentence_is_dropped(preamble):
    assert readable(preamble + NEWS) == [NEWS]


@pytest.mark.parametrize(
    "sentence",
    [
        "Dr. Okoro met Sen. J. Varga of Acme Inc. in the U.S. on Jan. 5.",
        "The talks with the WHO - a long affair - ended on Monday.",
        "December 2023 was the warmest month on record.",
        "Details of the sale were not made public.",
        "Velmar won the Serie A title on Sunday.",
        "The fire began at 10:30 Monday in a shed.",
    ],
)
def test_a_whole_sentence_stays_whole(sentence):
    assert readable(f"{sentence} {MORE}") == [sentence, MORE]


@pytest.mark.parametrize("gap", [" ", "", "\n\n", "<br>", "{/p}{p}", r"\n"])
def test_sentences_part_at_any_gap(gap):
    assert readable(NEWS + gap + MORE) == [NEWS, MORE]


@pytest.mark.parametrize("first", ["For years", "One of them said that", "The mayor said that"])
def test_a_heading_does_not_run_into_its_sentence(first):
    sentence = f"{first} the mill stood empty."
    assert readable(f"Northern Business Weekly {sentence}") == [sentence]


def test_a_repeated_headline_is_read_once():
    title = "Factory is sold in Leeds"
    assert readable(f"{title} {NEWS}", title) == [title, NEWS]


def test_wrapped_lines_are_one_sentence():
    assert readable("Velmar said that it had bought a factory from\nOrbis in Leeds.") == [
        "Velmar said that it had bought a factory from Orbis in Leeds."
    ]


def test_asides_are_hidden_from_the_parser_but_ages_are_not():
    assert readable("Ana Okoro (34) left Velmar (NYSE: VLM) on Monday.") == [
        "Ana Okoro (34) left Velmar on Monday."
    ]


def test_past_the_limit_only_introductions_are_read():
    introduction = "Police later named him as Tom Varga, 34, of Leeds."
    assert readable(f"{NEWS} {MORE} {introduction}", words=8) == [NEWS, introduction]


@pytest.mark.parametrize(
    ("title", "clauses"),
    [
        ("Velmar buys a mill in Leeds | The Daily Example", ["Velmar buys a mill in Leeds"]),
        ("Business - Velmar buys a mill in Leeds", ["Velmar buys a mill in Leeds"]),
        ("Police: Man robs bank; two are hurt", ["Man robs bank", "two are hurt"]),
        ("", []),
    ],
)
def test_headline_clauses(title, clauses):
    assert [title[start:end] for start, end in headline_spans(title)] == clauses


def test_title_case_follows_the_spelling_of_the_text():
    text = "The sale gives Bright Water a mill, the FTC said."
    assert (
        readable(text, "FTC Lets Bright Water Buy A Mill")[0] == "FTC lets Bright Water buy a mill"
    )


def test_upper_case_text_is_recased():
    assert readable('REBELS ATTACKED A BRIDGE IN SAN SALVADOR ON MONDAY, "OKORO SAID."') == [
        'Rebels attacked a bridge in San Salvador on Monday, "Okoro said."'
    ]


def test_upper_case_names_and_acronyms():
    restored = CaseModel([]).restore(
        "THEN I MET VICTOR OKORO OF THE FBI AND THE FMLN IN SAN BREZHKO"
    )
    assert restored == "Then I met Victor Okoro of the FBI and the FMLN in San Brezhko"


def test_ordinary_case_is_left_alone():
    assert needs_recasing("Velmar Buys Mill in Leeds")
    assert not needs_recasing("Velmar buys mill in Leeds")


@pytest.mark.parametrize("unit", [".", "!", " ", "A", "AAA ", "(", "[A ", "1", "a.", "\n", "By "])
def test_a_long_run_of_one_thing_hides_no_later_sentence(unit):
    assert readable(f"{unit * 20_000}\n\n{NEWS}", words=5000)[-1] == NEWS


PIECES = [
    NEWS, MORE, NEWS.upper(), NEWS.title(), "LEEDS (Wire) - ", " ", "\n", "\r\n", ". ", "(", ")",
    "[Ana Okoro] ", "<p>", r"\n", "&amp;", "İstanbul ", "STRAßE ", "ǅ", "“", "\xa0", " | ", ": ",
]  # fmt: skip
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts, texts)
def test_every_sentence_is_verbatim_and_keeps_its_length(title, text):
    for sentence in lead(Article(title=title, text=text), 100):
        assert sentence.verbatim in (title if sentence.is_headline else text)
        assert len(sentence.readable) == len(sentence.verbatim)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(texts, texts)
def test_recasing_keeps_every_offset(known, sentence):
    restored = CaseModel([known]).restore(sentence)
    assert [c.upper().casefold() for c in restored] == [c.upper().casefold() for c in sentence]


def test_upper_case_surnames_titles_and_derived_words():
    restored = CaseModel([]).restore("MR INOCENCIO ARIAS CANNOT LEAD THE LARGEST ANTIDRUG UNIT")
    assert restored == "Mr Inocencio Arias cannot lead the largest antidrug unit"


@pytest.mark.parametrize("dateline", ["", "SAN SALVADOR, 3 JAN 90 (WIRE) -- ", "BOGOTA -- "])
@pytest.mark.parametrize(
    "sentence",
    [
        "Rebels attacked the town -- the second raid this year -- on Monday.",
        "The mayor said: the bridge will be rebuilt this year.",
    ],
)
def test_upper_case_text_loses_its_dateline_and_no_more(dateline, sentence):
    assert readable(dateline + sentence.upper()) == [sentence]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The mill was sold, he told PTI.", MORE),
        ("The mill was sold in 2021.", MORE),
        ("The mill was sold on Monday.", "IMD has issued a warning."),
    ],
)
def test_sentences_part_without_a_space_after_capitals_and_digits(first, second):
    assert readable(first + second) == [first, second]


def test_escaped_marks_reach_the_parser():
    text = "Lee&apos;s firm didn&#39;t buy the &quot;old&quot; mill&nbsp;in Leeds."
    assert readable(text) == ["Lee 's firm did n't buy the \"old\" mill in Leeds."]


@pytest.mark.parametrize("gap", [", ", ",", " and "])
def test_a_list_of_500_names_never_reaches_the_parser(gap):
    names = gap.join(["Okoro"] * 500)
    assert readable(f"The firm has hired {names} this year. {MORE}", words=5000) == [MORE]


def test_later_sentences_are_read_for_a_new_number_on_the_same_matter():
    filler = " ".join(f"Shoppers in aisle {letter} liked the new shelves." for letter in "ABCDEF")
    price = "Velmar paid $40 million for the Leeds factory."
    elsewhere = "Tickets for the concert cost $25 each."
    year = "Velmar first saw the Leeds factory during the 2019 talks."
    article = Article(text=f"{NEWS} {filler} {elsewhere} {year} {price}")

    def later(quantities):
        return [s.verbatim for s in lead(article, 20, quantities) if s not in lead(article, 20)]

    assert later(0) == []
    assert later(2) == [price]


def test_a_short_sentence_of_two_names_and_a_verb_is_news():
    text = "Velmar Group sued Ostrand Foods."
    assert [sentence.verbatim for sentence in lead(Article(text=text), 100)] == [text]
