"""Files as spreadsheets, archives and APIs write them. All their news is invented."""

from pathlib import Path

import pytest

from crawler.errors import InputError
from crawler.files import Problem, read_articles

FILES = Path(__file__).parent / "invented_files"
FROM_EXCEL = [
    ("Acme buys Bolt", "2024-03-04", "Acme bought Bolt for $5 million."),
    ("Café deal", "2024-03-05", "Nestlé bought Bolt’s café arm for £5 million."),
    ("Quake", "2024-03-06", "“It shook,” said a resident of Palu."),
]
DEAL = ("Acme buys Bolt", "2024-03-04", "Acme bought Bolt.")
UNDATED = [("A", "None", "Acme bought Bolt."), ("B", "None", "Quake struck.")]
EXPECTED = {
    **dict.fromkeys(["cp1252.csv", "utf16.csv", "unicode-text.txt", "tabdelim.txt"], FROM_EXCEL),
    **{name: [DEAL] for name in ["guardian.csv", "guardian.json", "gdelt-text.json"]},
    **dict.fromkeys(["pandas-default.json", "two-lists.json"], UNDATED),
    "wordpress.json": [("Acme’s deal", "2024-03-04", "Acme bought Bolt & Co.")],
    "factiva-snap.csv": [
        (*DEAL[:2], "Acme bought Bolt for $5 million on Monday.\n\nAnalysts were surprised.")
    ],
    "lexis.csv": [DEAL, *((letter, "2024-03-04", letter) for letter in "bcd")],
    "usdots.csv": [("", "2024-03-04", "x"), ("", "2024-03-25", "x")],
    "amb.csv": ["ambiguous date", ("", "None", "x")] * 2,
    "dates-misread.csv": [("", *DEAL[1:]), "ambiguous date", ("", "None", "Acme bought Cog.")],
}


@pytest.mark.parametrize("name", EXPECTED)
def test_every_article_has_its_title_date_and_text(name):
    assert [
        i.reason if isinstance(i, Problem) else (i.title, str(i.published_at)[:10], i.text)
        for i in read_articles([FILES / name])
    ] == EXPECTED[name]


def test_an_archives_download_is_not_taken_for_one_article():
    with pytest.raises(InputError, match=r"several articles \(the file holds 2"):
        list(read_articles([FILES / "nexis.txt"]))


def test_a_table_with_unknown_headings_is_not_taken_for_one_article(read):
    content = "Kop\tWording\nA\tAcme bought Bolt."
    with pytest.raises(InputError, match="name it with --field text=NAME"):
        read("a.txt", content)
    assert read("a.txt", content, {"text": "wording"})[0].text == "Acme bought Bolt."


@pytest.mark.parametrize(
    "text",
    ["Story\n\nIt shut.", "He gave a title, date, story, and nothing more than that.", "\tA\n\tB"],
)
def test_prose_is_not_taken_for_a_table(read, text):
    assert [article.text for article in read("a.txt", text)] == [text.strip()]


def test_a_snippet_that_the_body_has_is_not_repeated(read):
    assert read("a.csv", "snippet,body\nIt shut...,It shut today.")[0].text == "It shut today."


def test_rendered_html_keeps_its_paragraphs_and_loses_its_scripts(read):
    markup = "<p>One<b>!</b>\\u0001</p><script>x()</script><ul><li>Two</li><li>Three</li></ul>"
    (article,) = read("a.json", f'{{"content": {{"rendered": "{markup}"}}}}')
    assert article.text == "One!\n\nTwo\n\nThree"
