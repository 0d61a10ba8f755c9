import csv
import io
import json
import subprocess
import sys
from datetime import UTC, datetime

import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from crawler.dates import parse_time
from crawler.errors import InputError, Refused
from crawler.files import Problem, read_articles
from crawler.files.opening import open_text
from crawler.records import Limits
from discovery.records import Article
from tests.crawler.sites import prose, story

DAY = datetime(2024, 3, 25, tzinfo=UTC)
ARTICLE = Article(title="Café shuts", text="It shut; “sadly”, too.", published_at=DAY)
ROW = {"title": ARTICLE.title, "text": ARTICLE.text, "published": "2024-03-25"}
LINE = json.dumps(ROW)
CSV = 'Headline,Body,Date\nCafé shuts,"It shut; “sadly”, too.",25/03/2024\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((f"a.jsonl{suffix}", LINE) for suffix in ("", ".gz", ".bz2", ".xz", ".zst")),
        ("a.JSONL", f"\ufeff\r\n{LINE}\r\n\r\n"),
        ("a.jsonl", LINE.replace("\\u00e9", "e\\u0301\\u0000")),
        ("a.json", LINE + "\n"),
        ("a.json", json.dumps(ROW, indent=1)),
        ("a.jsonl", f"[\n{LINE}\n]"),
        ("a.jsonl", LINE + ","),
        ("a.json", json.dumps([ROW], indent=2)),
        ("a.json", json.dumps({"status": "ok", "articles": [ROW]}, indent=2)),
        ("a.json", LINE.replace('"text"', '"maintext"').replace("published", "date_publish")),
        (
            "a.json",
            json.dumps(
                {**ROW, "text": None, "body": {"sections": [{"paragraphs": [ARTICLE.text]}]}}
            ),
        ),
        ("a.csv", CSV),
        ("a.csv.gz", CSV.encode("utf-8-sig")),
        ("a.csv", f"Story\n,,\n{CSV},,\n\n"),
        ("a.csv", 'sep=;\nTEXT;Publish Date;title\n"It shut; “sadly”, too.";25.3.24;Café shuts'),
        ("a.txt", f"Notes\n\ntitle\ttext\tdate\n{ARTICLE.title}\t{ARTICLE.text}\t2024-03-25"),
        ("a.txt", CSV),
        ("a.json", json.dumps({"title": "A feed", "data": {"hits": [{"_source": ROW}]}})),
        ("a.json", json.dumps({"content": [ROW], "page": 1})),
        ("a.json", json.dumps([{"articles": [ROW]}])),
        ("a.json", json.dumps({"article": ROW})),
        ("a.json", json.dumps({"0": ROW})),
        ("a.json", json.dumps({name: [value] for name, value in ROW.items()})),
        ("a.json", json.dumps({"columns": [*ROW], "index": [0], "data": [[*ROW.values()]]})),
        ("a.json", json.dumps({**ROW, "text": [{"heading": "", "text": ARTICLE.text}]})),
        ("a.json", json.dumps({"text": ARTICLE.text, "meta": ROW, "author": {"id": 1}})),
        ("a.json", json.dumps({**ROW, "comments": [{"title": "No", "text": "I disagree."}]})),
        ("a.csv", CSV.replace("Date", "Filed")),
        ("a.csv", CSV.replace("Body", "fields.bodyText")),
        ("a.tsv", f"title\ttext\tdate\r\nCafé shuts\t{ARTICLE.text}\t45376"),
    ],
)
def test_every_spelling_gives_the_same_article(read, name, content):
    assert read(name, content) == [ARTICLE]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be", "utf-8"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", CSV),
        ("a.txt", ARTICLE.text),
        ("a.jsonl", json.dumps(ROW, ensure_ascii=False)),
        ("a.json", json.dumps([ROW], ensure_ascii=False, indent=1)),
    ],
)
def test_every_reader_takes_the_same_encodings(read, name, text, encoding):
    mark = "" if encoding == "cp1252" else "\ufeff"
    assert read(name, f"{mark}{text}".encode(encoding)) == read(name, text) != []


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_first_accent_may_come_late(read, encoding):
    content = "text\n" + f"{'Plain. ' * 1000}\n" * 300 + "Nestlé"
    assert read("a.csv.gz", content.encode(encoding))[-1] == Article(text="Nestlé")


@settings(max_examples=200)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")))
def test_utf8_is_never_taken_for_something_else(tmp_path_factory, text):
    path = tmp_path_factory.mktemp("text") / "a.csv"
    path.write_text(text := f"id,text\n1,It said: {text}", encoding="utf-8")
    with open_text(path) as file:
        assert file.read() == text


def test_a_bad_byte_costs_only_its_own_row(read):
    first, problem, last = read("a.csv", "text\né\n".encode() + b"caf\xe9\n" + "ñ".encode())
    assert (first.text, problem.line, problem.reason, last.text) == ("é", 3, "not UTF-8", "ñ")


def test_a_saved_page_has_a_time_limit(tmp_path):
    (tmp_path / "a.html").write_text(story(1, text=prose(1, sentences=20_000)))
    with pytest.raises(InputError, match="too slow to parse"):
        list(read_articles([tmp_path], limits=Limits(page_seconds=0.001)))


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("a.parquet", {"published": [DAY], "other": [[1]]}),
        ("a.parquet.gzip", {}),
        ("a.parquet", {"published": pyarrow.array([1711324800_000000007], "timestamp[ns]")}),
        ("a.parquet", {"text": [ARTICLE.text.encode()]}),
        ("a.parquet", {"id": [7.0]}),
    ],
)
def test_parquet(tmp_path, name, columns):
    table = pyarrow.table({key: [value] for key, value in ROW.items()} | {"id": [7]} | columns)
    pyarrow.parquet.write_table(table, tmp_path / name, compression="gzip")
    assert list(read_articles([tmp_path / name])) == [replace(ARTICLE, external_id="7")]


def test_a_workbook_with_notes_a_title_and_real_dates(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"remove_timezone": True}) as book:
        book.add_worksheet("Read me").write(0, 0, "Collected in May")
        sheet = book.add_worksheet("News")
        sheet.write(0, 0, "Story")
        sheet.write_row(2, 1, ["ID", "Headline", "Body", "Date"])
        sheet.write_row(3, 1, [7, ARTICLE.title, ARTICLE.text])
        sheet.write(3, 4, DAY, book.add_format({"num_format": "dd/mm/yyyy"}))
        sheet.write_row(5, 1, [8, "No text"])
    (tmp_path / "~$a.xlsx").write_text("Excel's lock")
    article, problem = read_articles([tmp_path])
    assert article == replace(ARTICLE, external_id="7")
    assert (problem.line, problem.reason) == (6, "empty text")
    with pytest.raises(InputError, match="name it with --field text=NAME"):
        list(read_articles([tmp_path], {"text": "wording"}))


def test_pages_keep_their_order_and_a_bad_one_costs_only_itself(tmp_path):
    for number in range(40):
        (tmp_path / f"{number:02}.html").write_text(story(number, DAY))
    (tmp_path / "20.html.gz").write_text("not packed")
    items = list(read_articles([tmp_path]))
    assert items.pop(21).reason == "unreadable file"
    assert [article.title for article in items] == [f"Report {number}" for number in range(40)]


def test_an_archive_that_is_cut_short_keeps_its_whole_pages(tmp_path):
    with (tmp_path / "a.warc").open("wb") as file:
        writer = WARCWriter(file, gzip=False)
        http = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
        for number in range(4):
            url, body = f"https://times.example/{number}", io.BytesIO(story(number, DAY).encode())
            writer.write_record(writer.create_warc_record(url, "response", body, http_headers=http))
        file.truncate(file.tell() - 100)
    *articles, problem = read_articles([tmp_path / "a.warc"])
    assert [article.title for article in articles] == ["Report 0", "Report 1", "Report 2"]
    assert (problem.line, problem.reason) == (4, "unreadable file")


def test_a_tab_separated_text_may_open_with_a_quotation(read):
    text = '"It shut," she said.'
    assert read("a.tsv", f"id\ttext\n1\t{text}\n") == [Article(external_id="1", text=text)]


def test_a_stray_quote_costs_only_its_own_row(read):
    problem, *rest = read("a.csv", 'text,id\n"open,1\nplain,2\n"quoted",3\n')
    assert (problem.line, problem.reason) == (2, "broken row")
    assert [article.text for article in rest] == ["plain", "quoted"]


def test_a_folder_of_pages_and_texts(tmp_path):
    (tmp_path / "one_files").mkdir()
    for name in ("one.html", "one_files/frame.html", ".hidden.html"):
        (tmp_path / name).write_text(story(1, DAY))
    (tmp_path / "photo.png").write_bytes(b"")
    (tmp_path / "v1.2.txt").write_text("\nPlain. \n\n")
    page, problem, text = read_articles([tmp_path], {"text": "ignored"})
    body = prose(1).replace("\n", "\n\n")
    assert page == Article(external_id="one", title="Report 1", text=body, published_at=DAY)
    assert (problem.reason, text) == ("unknown format", Article(external_id="v1.2", text="Plain."))


def test_bad_lines_are_counted_and_stop_nothing(read):
    lines = ["{", "7", '{"text": " "}', "[" * 100_000, json.dumps({"text": "x" * 25_000_000}),
             '{"text": "a", "date": "soon"}', '{"text": "b\\ud800"}', LINE]  # fmt: skip
    items = read("a.jsonl", "\n".join(lines))
    assert [(p.line, p.reason, p.kept) for p in items if isinstance(p, Problem)] == [
        (1, "broken JSON", False),
        (2, "not an object", False),
        (3, "empty text", False),
        (4, "broken JSON", False),
        (5, "too long", False),
        (6, "bad date", True),
        (7, "bad characters", True),
    ]
    kept = [item for item in items if isinstance(item, Article)]
    assert kept == [Article(text="a"), Article(text="b\ufffd"), ARTICLE]


def test_other_dates_settle_day_and_month_or_a_message_says_that_none_do(read):
    assert read("a.csv", "text,date\na,01/02/2024\nb,13/02/2024")[0].published_at.month == 2
    assert read("a.csv", "text,date\na,01/02/2024\nb,02/13/2024")[0].published_at.month == 1
    problem, article = read("a.csv", "text,date\na,01/02/2024")
    assert "line 2" in str(problem) and "day and month cannot be told apart" in str(problem)
    assert article == Article(text="a")


def test_a_named_field(read):
    assert read("a.csv", "Words,body\na,b", {"text": "words"}) == [Article(text="a")]
    with pytest.raises(InputError, match="found Words; name it with --field text=NAME"):
        read("a.csv", "Words\na")
    with pytest.raises(InputError, match="no field 'txet'"):
        read("a.csv", CSV, {"txet": "Body"})


def test_missing_and_useless_files_are_errors(read, tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_articles([tmp_path / "none.csv"])
    with pytest.raises(InputError, match=r"No usable article in .*a\.jsonl: it is empty"):
        read("a.jsonl", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2024-03-25 10:00", "2024-03-25T10:00:00+00:00"),
        ("Mon, 25 Mar 2024 10:00:00 EDT", "2024-03-25T10:00:00-04:00"),
        ("March 25th, 2024 10:00 pm GMT+1", "2024-03-25T22:00:00+01:00"),
        ("2024/03/04", "2024-03-04T00:00:00+00:00"),
        ("202403041015", "2024-03-04T10:15:00+00:00"),
        ("4 March 2024, Monday 2nd Edition", "2024-03-04T00:00:00+00:00"),
        ("March 4, 2024 10:15 PM EST, Updated", "2024-03-04T22:15:00-05:00"),
        ("03.04.2024", "2024-04-03T00:00:00+00:00"),
        ("20240325", "2024-03-25T00:00:00+00:00"),
        (1711360800000, "2024-03-25T10:00:00+00:00"),
    ],
)
def test_date_spellings(text, expected):
    assert parse_time(text).isoformat() == expected


@pytest.mark.parametrize("text", ["2024", "March 2024", "25 March", "10:00", "1970-01-01", 0, True])
def test_no_part_of_a_date_is_invented(text):
    with pytest.raises(Refused, match="bad date"):
        parse_time(text)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text('ab ,;"\t\n|é', min_size=1).filter(str.strip), st.sampled_from(",;\t"))
def test_any_text_survives_a_spreadsheet(tmp_path_factory, text, delimiter):
    path = tmp_path_factory.mktemp("csv") / "a.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=delimiter).writerows([["id", "text"], ["1", text]])
    assert list(read_articles([path])) == [Article(external_id="1", text=text.strip())]


def test_importing_is_light():
    heavy = "{'scrapy', 'trafilatura', 'pyarrow'} & set(sys.modules)"
    code = f"import sys, crawler.files, crawler.crawling; print({heavy})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
