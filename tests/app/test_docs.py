"""The manual says what the product does."""

import re
import shlex
from argparse import _SubParsersAction
from pathlib import Path

import msgspec
import pytest

from broadsheet.cli.arguments import build_parser, parse_arguments
from broadsheet.settings import Settings
from storage.views.news import NEWS_VIEWS

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(DOCS.glob("*.md"))]
COMMANDS = (DOCS / "commands.md").read_text()
SQL = (DOCS / "sql.md").read_text()
QUERIES = re.findall(r"```sql\n(.*?)```", SQL + (DOCS / "nights.md").read_text(), re.DOTALL)


@pytest.mark.parametrize("query", QUERIES)
def test_each_worked_query_finds_rows_in_the_demo(published, query):
    assert published.rows(query)


@pytest.mark.parametrize("view", NEWS_VIEWS, ids=lambda view: view.name)
def test_each_view_is_listed_with_its_columns(view):
    assert f"| `news.{view.name}` | `{', '.join(c.name for c in view.columns)}` |" in SQL


def commands_of(parser, words=()):
    """Each command, or command and action, with its parser."""
    groups = [action for action in parser._actions if isinstance(action, _SubParsersAction)]
    if not groups:
        return {" ".join(words): parser}
    below = (commands_of(own, (*words, name)) for name, own in groups[0].choices.items())
    return {name: own for found in below for name, own in found.items()}


def told_of(command):
    """The command's rows in the table of commands, and the pages that they link."""
    rows = "\n".join(re.findall(rf"^\| `broadsheet {command}\b.*", COMMANDS, re.MULTILINE))
    linked = set(re.findall(r"\((\w+\.md)\)", rows))
    return rows + "".join((DOCS / page).read_text() for page in linked)


@pytest.mark.parametrize(("name", "parser"), commands_of(build_parser()).items())
def test_each_command_is_described_with_its_options(name, parser):
    command, *action = name.split()
    told = told_of(command)
    options = [option for own in parser._actions for option in own.option_strings]
    words = {command, *action, *options} - {"-h", "--help"}
    assert [
        w for w in words if not re.search(rf"(`|broadsheet |`\w[^`]* \[?){w}(?![\w-])", told)
    ] == []
    assert [own.dest for own in parser._actions if not own.help] == []


def test_each_setting_has_a_row_and_each_row_is_a_setting():
    own = msgspec.to_builtins(Settings())
    keys = set()
    for key, value in (own.pop("discovery") | own).items():
        keys |= {f"{key}.{inner}" for inner in value} if isinstance(value, dict) else {key}
    section = COMMANDS.partition("## Settings")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `([\w.]+)`", section, re.MULTILINE)) == keys


def test_each_variable_has_a_row():
    sources = [*ROOT.glob("broadsheet/**/*.py"), *ROOT.glob("dags/*.py")]
    read = {name for path in sources for name in re.findall(r"BROADSHEET_\w+", path.read_text())}
    assert set(re.findall(r"^\| `(BROADSHEET_\w+)`", COMMANDS, re.MULTILINE)) == read


def test_the_examples_are_commands_that_exist():
    blocks = (b for page in PAGES for b in re.findall(r"```sh\n(.*?)```", page.read_text(), re.S))
    script = "".join(blocks).replace("\\\n", "")
    examples = re.findall(r"^(?:\w+=\S* )*broadsheet (.*)", script, re.MULTILINE)
    assert examples
    for example in examples:
        parse_arguments(shlex.split(re.split(" [>|&]+ ", example)[0], comments=True))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], path
