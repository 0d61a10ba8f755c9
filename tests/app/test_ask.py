"""Tables on request. All news is invented."""

import pyarrow as pa
import pytest

import broadsheet as api
from broadsheet.home import Home
from broadsheet.steps import ask
from broadsheet.steps.analyse import method_of
from discovery.asking.marks import Mark, Verdict, mentions_in
from tests import findings
from tests.app import breaches
from tests.app.test_nights import assert_consistent

QUESTION = "ask", "data breach", "--columns", "victim,records"
SAVED = "SELECT row_id, victim FROM discovered.breaches ORDER BY victim"


@pytest.fixture(scope="module")
def first_night(new_command):
    return breaches.run(new_command(), breaches.FIRST)


@pytest.fixture
def news(first_night, copy_of):
    return copy_of(first_night)


def mark(command, verdicts):
    home, question = Home(command.home, command.url), ask.question_of("data breach", QUESTION[3:])
    with home.connect() as connection:
        answer = ask.ask(connection, method_of(home), question)
        with connection.begin():
            for row in answer.rows:
                if verdict := verdicts.get(row.cells[0].value):
                    ask.mark(
                        connection, question, Mark(verdict, mentions_in(row, question.columns))
                    )


def test_first_rows_come_from_the_newest_stories_and_the_answer_from_all(news, monkeypatch):
    home, question = Home(news.home, news.url), ask.question_of("data breach", QUESTION[3:])
    monkeypatch.setattr(ask, "FIRST_STORIES", 1)
    first = []
    with home.connect() as connection:
        whole = ask.ask(connection, method_of(home), question, first.append)
    (glimpse,) = first
    assert glimpse.passed_over
    assert len(glimpse.rows) < len(whole.rows)
    assert (whole.passed_over, whole.unread) == (0, [])


def test_columns_are_filled_from_stored_reports_and_from_deep_passages(first_night):
    done = first_night(*QUESTION)
    before_reading = done.stderr.partition("Reading passages")[0]
    assert ("Embry Hotels" in before_reading, "Garrow" in before_reading) == (True, False)
    rows = {row["victim"]: row for row in first_night.json(*QUESTION)}
    assert sorted(rows) == breaches.VICTIMS
    assert (rows["Belmar Bank"]["records"], rows["Garrow Insurance"]["records"]) == (2e6, None)
    assert all(victim in row["evidence_sentence"] for victim, row in rows.items())
    proposed = first_night.json("ask", "data breaches")
    assert set(breaches.VICTIMS) <= {value for row in proposed for value in row.values()}
    assert first_night.json("tables") == []


def test_no_two_fields_of_an_answer_share_a_name():
    men = findings.cell("victim", "two men", number=2)
    found = findings.table("raid", [findings.row(1, men, victim_count="few", url="x")])
    names = [name for _, name, _ in ask.fields_of(found.columns, found.rows)]
    assert names == ["victim", "victim_count_2", "victim_count", "url_person"]


def test_python_gets_the_same_rows_with_their_types(first_night, monkeypatch):
    monkeypatch.setattr("broadsheet.api.client.apart", lambda work, _: work())
    shown = first_night.json(*QUESTION)
    client = api.connect(first_night.home, database_url=first_night.url)
    table = client.ask("data breach", ["victim", "records"], progress=False)
    assert table.column_names == list(shown[0])
    assert table["records"].to_pylist() == [row["records"] for row in shown]
    assert (table["records"].type, table["event_date"].type) == (pa.float64(), pa.date32())


def test_words_that_fit_nothing_give_an_empty_result_and_say_so(first_night):
    done = first_night("ask", "volcanic eruption", "--format", "json")
    assert (done.returncode, done.stdout, "No report fits" in done.stderr) == (0, "[]\n", True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["the", "?"], "Name a kind of event"),
        (["breach", "--columns", "a;b"], "cannot name a column"),
        (["breach", "--columns", "date"], "has event_date already"),
        (["breach", "--save", "select"], "cannot name a table"),
        (["eruption", "--save", "eruptions"], "Name them"),
        (["--forget", "breaches"], "was saved from a question"),
        (["breach", "--list"], "Give either"),
    ],
)
def test_what_cannot_be_asked_is_refused(first_night, arguments, said):
    done = first_night("ask", *arguments)
    assert (done.returncode, said in done.stderr) == (1, True)


def test_a_saved_table_is_kept_up_corrected_and_forgotten(news):
    mark(news, {"Castor Air": Verdict.WRONG_VALUE})
    news.ok(*QUESTION, "--save", "breaches")
    saved = news.rows(SAVED)
    assert [victim for _, victim in saved] == [v for v in breaches.VICTIMS if v != "Castor Air"]
    assert "is taken" in news("ask", "flood", "--save", "breaches").stderr

    news.ok("correct", "reject-row", saved[0][0])
    breaches.run(news, breaches.LATER, 20)
    night = news.rows(SAVED)
    assert (night[:-1], night[-1][1]) == (saved[1:], "Orwin Foods")
    assert news.rows("SELECT 1 FROM discovered.breaches WHERE victim_id IS NULL") == []
    news.ok("discover", "--rebuild")
    assert news.rows(SAVED) == night
    assert_consistent(news)

    news.ok("correct", "rename-table", "breaches", "leaks")
    assert [each["table_name"] for each in news.json("ask", "--list")] == ["leaks"]
    news.ok("ask", "--forget", "leaks")
    assert news.rows(SAVED) == news.json("ask", "--list") == []
    news.ok("ask", "data breach", "--columns", "victim,attacker", "--save", "breaches")
    assert news.rows(SAVED) == night
    assert {"records", "attacker"} <= news.json("show", "breaches")[0].keys()


def test_a_purge_erases_the_passages_that_were_read(news):
    news.ok(*QUESTION)
    stored = """SELECT DISTINCT article_id FROM broadsheet_private.passages
        WHERE position('Garrow' in reading) > 0"""
    ((article,),) = news.rows(stored)
    news.ok("correct", "remove-article", article)
    assert "Garrow" not in news.ok(*QUESTION)
    news.ok("correct", "purge", article)
    assert news.rows(stored) == []


def test_marked_rows_train_an_extractor(news, tmp_path):
    training = "extractor", "train", "leaks", "--judged", "breaches", "--method", "glacier-light"
    news.ok(*QUESTION, "--save", "breaches")
    assert "Mark or review more" in news(*training).stderr
    mark(news, dict.fromkeys(breaches.VICTIMS, Verdict.RIGHT))
    news.ok(*training, "--role", "victim")
    (tmp_path / "new.txt").write_text(
        "Kendal Motors disclosed a data breach affecting 700 drivers."
    )
    found = news.json("extractor", "apply", "leaks", tmp_path / "new.txt")
    assert [(each["role"], each["value"]) for each in found] == [("victim", "Kendal Motors")]
