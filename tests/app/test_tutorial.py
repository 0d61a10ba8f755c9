"""The tutorial's commands run, and its counts are the demo's."""

import re
import shlex
from pathlib import Path

import pytest

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text()


@pytest.mark.parametrize("query", re.findall(r"```sql\n(.*?)\n```", TUTORIAL, re.DOTALL))
def test_each_query_gives_the_count_written_under_it(published, query):
    assert published.rows(query) == [(int(query.rpartition("-- ")[2]),)]


def test_a_question_with_no_table_ends_as_a_watched_one(published, copy_of, tmp_path, monkeypatch):
    broadsheet, part = copy_of(published), TUTORIAL.partition("## A question that has no table")[2]
    monkeypatch.chdir(tmp_path)
    printed = ""
    for language, block in re.findall(r"```(sh|text)\n(.*?)```", part, re.DOTALL):
        for name, content in re.findall(r"cat > (\S+) <<'END'\n(.*?)END\n", block, re.DOTALL):
            Path(name).write_text(content)
        for command in re.findall(r"^broadsheet (.*)", block, re.MULTILINE):
            printed = broadsheet.ok(*shlex.split(command))
        if language == "text":
            assert [line for line in block.splitlines() if line not in printed] == [], printed
    assert printed.count("<entry>") == 1
