"""The manual says what the product does."""

import re
from pathlib import Path

import pytest

from broadsheet.cli.commands import COMMANDS
from broadsheet.settings import Settings
from storage.news_views import NEWS_VIEWS

DOCS = Path(__file__).parents[2] / "docs"
SQL = (DOCS / "sql.md").read_text()
QUERIES = re.findall(r"```sql\n(.*?)```", SQL + (DOCS / "nights.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("query", QUERIES)
def test_each_worked_query_finds_rows_in_the_demo(published, query):
    assert published.rows(query)


@pytest.mark.parametrize("view", NEWS_VIEWS, ids=lambda view: view.name)
def test_each_view_is_listed_with_its_columns(view):
    assert f"| `news.{view.name}` | `{', '.join(c.name for c in view.columns)}` |" in SQL


def test_each_command_and_setting_is_described():
    page = (DOCS / "commands.md").read_text()
    settings = [*Settings.__struct_fields__, *Settings().discovery.__struct_fields__]
    names = [f"`broadsheet {command}" for command in COMMANDS]
    names += [f"`{name}" for name in settings if name != "discovery"]
    assert [name for name in names if name not in page] == []
