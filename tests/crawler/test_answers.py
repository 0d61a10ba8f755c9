import lzma

import pytest
import xlsxwriter

from crawler.errors import InputError
from crawler.files.answers import read_answers

EXPECTED = [("7", "buyer", ("Café Müller", "Müller")), ("7", "price", ("4000",))]
CLEAN = "article,role,value\n7,buyer,Café Müller | Müller\n7,price,4000\n"


def read(path):
    return [(a.article, a.role, a.mentions) for a in read_answers(path) if a.role]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "My answers\n\nNote,Value,Role,Article ID\nx, Café Müller | Müller ,Buyer,7\n,,,\n"
        ",4000,price,\n,,seller,8\n".encode(),
    ],
    ids=["clean", "excel", "european", "unicode-text", "by-hand"],
)
def test_a_spreadsheet_however_it_is_saved(tmp_path, saved):
    (tmp_path / "answers.csv").write_bytes(saved)
    assert read(tmp_path / "answers.csv") == EXPECTED


def test_a_workbook_with_notes_merged_cells_and_numbers(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "answers.xlsx") as book:
        book.add_worksheet("Read me").write(0, 0, "Labelled in May")
        sheet = book.add_worksheet("Answers")
        sheet.write_row(2, 1, ["Article", "Role", "Value"])
        sheet.merge_range(3, 1, 4, 1, 7)
        sheet.write_row(3, 2, ["buyer", "Café Müller | Müller"])
        sheet.write_row(4, 2, ["price", 4000])
    assert read(tmp_path / "answers.xlsx") == EXPECTED
    assert read_answers(tmp_path / "answers.xlsx")[1].place.endswith("sheet Answers, row 5")


def test_json_lines_with_optional_answers(tmp_path):
    line = (
        '{"id": 7, "story": "s", "optional": {"price": [["4000"]]}, '
        '"events": [{"type": "sale", "roles": {"buyer": [["Café Müller", "Müller"]]}}]}\n'
    )
    path = tmp_path / "answers.jsonl.xz"
    path.write_bytes(lzma.compress(line.encode()))
    assert read(path) == EXPECTED
    assert [answer.is_optional for answer in read_answers(path) if answer.role] == [False, True]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,buyer\n7,Acme\n", "headings article, role and value"),
        ("a.csv", "id,role,value\n7,buyer,Acme\n8,,Globex\n", "row 3: 'Globex' lacks"),
        ("a.jsonl", '{"id": 7, "events": []}\n{"id": 8}\n', "line 2: .*`events`"),
        ("a.xlsx", "id,role,value\n", "cannot be read"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_answers(tmp_path / name)


def test_the_nuls_of_a_fixed_width_export_make_no_new_role(tmp_path):
    (path := tmp_path / "answers.csv").write_text("article,role,value\na1,buyer\0,Acme\0")
    assert [(a.role, a.mentions) for a in read_answers(path)] == [("buyer", ("Acme",))]
