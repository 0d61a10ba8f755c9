import csv
import io
import json
import os
import shutil
import subprocess
import sys

import pytest

from broadsheet.cli import main
from broadsheet.home import Home, cache_folder
from broadsheet.values import as_json
from storage.database import open_connection
from storage.embedded import programs
from tests.reading_once import reading_once


class _LastConnection:
    """Tests make thousands of queries, and a new connection costs more than most."""

    url = connection = None

    def to(self, url):
        if url != self.url:
            self.close()
            self.url, self.connection = url, open_connection(url)
            self.connection.autocommit = True
        return self.connection

    def close(self):
        if self.connection:
            self.connection.close()
        self.url = self.connection = None


_last = _LastConnection()


class Command:
    """`broadsheet` on a home and a database of its own, run in this process or started as one."""

    def __init__(self, home, database_url):
        self.home, self.url = home, database_url
        # An empty list is an error, so no test can fall through to the built-in outlets.
        (home / "sources.toml").touch()
        self.environment = {"BROADSHEET_HOME": str(home), "BROADSHEET_DATABASE_URL": database_url}

    def __call__(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        with pytest.MonkeyPatch.context() as patch:
            for name, value in self.environment.items():
                patch.setenv(name, value)
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            status = main([str(argument) for argument in arguments])
        return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())

    def ok(self, *arguments):
        done = self(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, *arguments):
        return subprocess.Popen(
            [sys.executable, "-m", "broadsheet", *map(str, arguments)],
            env=os.environ | self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def json(self, *arguments):
        return json.loads(self.ok(*arguments, "--format", "json"))

    def csv(self, *arguments):
        return list(csv.reader(io.StringIO(self.ok(*arguments, "--format", "csv"))))

    def rows(self, query):
        """With the values that `broadsheet sql --format json` prints."""
        url = Home(self.home, self.environment["BROADSHEET_DATABASE_URL"]).url()
        return [tuple(json.loads(as_json(list(row)))) for row in _last.to(url).execute(query)]

    def facts(self):
        """The published values, each row's with its articles, whatever their ids and tables."""
        return self.rows("""
            SELECT array_agg(DISTINCT value) AS cells, array_agg(DISTINCT title) AS titles, status
            FROM news.facts JOIN news.cells USING (row_id) JOIN news.evidence USING (cell_id)
            JOIN news.articles USING (article_id)
            WHERE published GROUP BY row_id, status ORDER BY 1, 2, 3""")


@pytest.fixture(scope="module", autouse=True)
def _reading_once(readings):
    with reading_once(readings):
        yield


@pytest.fixture(scope="session")
def new_command(tmp_path_factory, new_database, migrated):
    """Gives a command whose database is a copy of `like`, or else holds only the schema."""

    def new(like=migrated):
        _last.close()
        return Command(tmp_path_factory.mktemp("home"), new_database(like))

    yield new
    _last.close()


@pytest.fixture
def broadsheet(new_command):
    return new_command()


@pytest.fixture(scope="session")
def published(new_command, readings):
    """A home that has run on the demo's news. Tests must leave its tables as they are."""
    from broadsheet.cli.jobs import DEMO_NEWS

    command = new_command()
    with reading_once(readings):
        command.summary = command.ok("run", DEMO_NEWS)
    return command


@pytest.fixture
def client_tools(monkeypatch):
    monkeypatch.setenv("PATH", f"{programs.binaries(cache_folder())}:{os.environ['PATH']}")


@pytest.fixture(scope="session")
def copy_of(new_command):
    """Gives a command with the settings and the database of another, which stays as it is."""

    def copy(original):
        command = new_command(original.url)
        for settings in original.home.glob("settings.toml"):
            shutil.copy(settings, command.home)
        return command

    return copy
