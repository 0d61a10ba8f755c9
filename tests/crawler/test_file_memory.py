"""Small files that unpack to a great deal are read, or refused, in little memory."""

import gzip
import subprocess
import sys
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlsxwriter

# In a process of its own, since the workbook reader allocates outside Python. A child's peak
# starts at its parent's, so the reading is left to a child of this small one.
READ = """
import os, resource, sys
if os.fork():
    os.wait()
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    sys.exit(print(peak // (2**20 if sys.platform == "darwin" else 2**10)))
from pathlib import Path
from crawler.errors import InputError
from crawler.files import Problem, read_articles
try:
    for item in read_articles([Path(sys.argv[1])]):
        print(item.reason if isinstance(item, Problem) else f"{item.text} {item.published_at}")
except InputError:
    pass
"""
OPEN_DOCUMENT = """<office:document-content
    xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
    xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
    xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
    ><office:body><office:spreadsheet><table:table table:name="News">{}</table:table
    ></office:spreadsheet></office:body></office:document-content>"""


def read_in_little_memory(path):
    *found, megabytes = subprocess.check_output(
        [sys.executable, "-c", READ, path], text=True
    ).splitlines()
    assert int(megabytes) < 200
    return found


@pytest.mark.parametrize(
    ("name", "before", "after", "expected"),
    [
        ("a.csv", "text\na\n", "\nb", ["a None", "too long", "b None"]),
        ("a.csv", 'text\n"a\n', "\nb", ["broken row", "too long", "b None"]),
        ("a.csv", "", "", ["too long"]),
        ("a.txt", "", "", ["too long"]),
        ("a.jsonl", "", '\n{"text": "b"}', ["too long", "b None"]),
        ("a.json", '[{"text": "', '"}]', ["too long"]),
        ("a.xlsx", "", "", ["too large"]),
    ],
)
def test_one_huge_line(tmp_path, name, before, after, expected):
    megabytes = 510 if name == "a.json" else 210
    pieces = [gzip.compress(piece.encode()) for piece in (before, "x" * 10**6, after)]
    (path := tmp_path / f"{name}.gz").write_bytes(pieces[0] + pieces[1] * megabytes + pieces[2])
    assert read_in_little_memory(path) == expected


def test_a_workbook_with_a_cell_in_its_far_corner(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(1, 0, ["text", "date"])
        sheet.write(2, 0, "a")
        sheet.write(2, 1, datetime(2024, 3, 4), book.add_format({"num_format": "dd/mm/yyyy"}))
        sheet.write("XFD1048576", "stray")
    found = read_in_little_memory(tmp_path / "a.xlsx")
    assert found == ["a 2024-03-04 00:00:00+00:00", "empty text"]


@pytest.mark.parametrize(("stray", "expected"), [("", "a None"), ("stray", "too large")])
def test_an_open_document_with_a_far_cell_and_without(tmp_path, stray, expected):
    def row(text, before=""):
        cell = f'<table:table-cell office:value-type="string"><text:p>{text}</text:p>'
        return f"<table:table-row>{before}{cell}</table:table-cell></table:table-row>"

    gap = '<table:table-cell table:number-columns-repeated="25"/>'
    blank = f'<table:table-row table:number-rows-repeated="1000000">{gap}</table:table-row>'
    rows = row("text") + row("a") + blank + (stray and row(stray, gap))
    with ZipFile(tmp_path / "a.ods", "w", ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", OPEN_DOCUMENT.format(rows))
    assert read_in_little_memory(tmp_path / "a.ods") == [expected]
