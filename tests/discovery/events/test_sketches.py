import os
import subprocess
import sys

import msgspec
import pytest

from discovery.events.codes import KIND_MASK, WordKind, term
from discovery.events.sketches import Sketch, codes


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Huánuco", "Huanuco"),
        ("ACQUIRES", "acquired"),
        ("12,500", "12500"),
        ("three", "3"),
        ("U.N.", "UN"),
        ("March 5", "5th Mar"),
        ("SEPT 9", "September 9"),
    ],
)
def test_spellings_of_one_word_are_one_term(one, other):
    assert term(one) == term(other)


@pytest.mark.parametrize(("one", "other"), [("4.5", "45"), ("March 5", "March 15"), ("US", "us")])
def test_different_words_are_different_terms(one, other):
    assert term(one) != term(other)


def test_names_are_told_from_other_capitals(report):
    text = "Police said Baker sank the boat. Zelmora police agreed."
    kinds = codes(report("Police Hold Baker", text).headline) & KIND_MASK
    assert kinds.tolist() == [WordKind.CAPITAL, WordKind.CAPITAL, WordKind.NAME]
    assert codes(report("", text).text)[7] & KIND_MASK == WordKind.NAME


def test_site_name_and_markup_are_left_out(report):
    plain = report("Ferry runs aground off Skerrow", "The ferry hit a reef.")
    dressed = report(
        "Ferry runs aground off Skerrow | Isle Post",
        "The <b>ferry</b> hit a [reef](https://isle.example/reefs).",
    )
    assert dressed == plain


@pytest.mark.parametrize("piece", ["word ", "x", "1,", "A.", "\n", "地震 ", "\ud800\0", "ǅ²ⅷ "])
def test_a_huge_or_odd_text_gives_a_small_sketch_that_can_be_stored(report, piece):
    sketch = report(piece * 500_000, piece * 500_000)
    stored = msgspec.msgpack.encode(sketch)
    assert len(stored) < 12_000
    assert msgspec.msgpack.decode(stored, type=Sketch) == sketch


def test_sketches_are_the_same_in_another_process(report):
    text = "Orvane Marine bought 12 ferries on March 5."
    script = (
        "from discovery.events.sketches import sketch; from discovery.records import Article;"
        f"print(sketch(Article(text={text!r})).text.hex())"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == report("", text).text.hex()


def test_a_subject_before_a_colon_stays_in_the_headline(report):
    assert report("Orvane: profit falls again", "") != report("Tessaly: profit falls again", "")


def test_the_settings_load_without_numpy():
    script = "import sys, discovery.events.settings; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
