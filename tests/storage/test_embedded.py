import os
import re
import shutil
import signal
import socket
import stat

import psycopg
import pytest

from broadsheet.home import Home
from storage import conda
from storage.embedded import programs, server
from storage.errors import StorageError


def ask(url, query):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(query)
        return cursor.fetchall() if cursor.description else None


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("homes") / f"Zoë's $news \"{'long ' * 25}")
    ask(home.url(), "CREATE TABLE kept AS SELECT 1 AS n")
    yield home
    home.server.stop()


def test_only_the_owner_of_the_folder_can_log_in(home):
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(re.sub(r":\w+@", ":wrong@", home.url()))
    assert stat.S_IMODE((home.folder / "postgres").stat().st_mode) == 0o700
    query = "SELECT current_setting('listen_addresses'), current_setting('is_superuser')"
    assert ask(home.url(), query) == [("127.0.0.1", "off")]


def test_the_url_outlasts_a_restart(home):
    url = home.url()
    assert (home.server.stop(), home.server.stop()) == (True, False)
    assert home.url() == url


def test_a_copy_of_a_stopped_home_runs_beside_the_original(home, tmp_path):
    home.server.stop()
    copy = Home(shutil.copytree(home.folder, tmp_path / "copy"))
    original = home.url()
    try:
        ask(copy.url(), "UPDATE kept SET n = 2")
        assert (ask(original, "TABLE kept"), ask(copy.url(), "TABLE kept")) == ([(1,)], [(2,)])
    finally:
        copy.server.stop()


def test_a_port_taken_while_the_server_starts_is_given_up(home, monkeypatch):
    url, run = home.url(), programs.run
    port = int((home.folder / "postgres/port").read_text())
    home.server.stop()
    rivals = []

    def run_behind_a_rival(*arguments):
        if not rivals:
            rivals.append(socket.create_server(("127.0.0.1", port)))
        return run(*arguments)

    monkeypatch.setattr(programs, "run", run_behind_a_rival)
    moved = home.url()
    rivals[0].close()
    assert moved != url
    assert ask(moved, "TABLE kept") == [(1,)]


def test_a_crashed_server_starts_again_with_its_data(home):
    home.url()
    pid = int((home.folder / "postgres/data/postmaster.pid").read_text().split()[0])
    os.kill(pid, signal.SIGKILL)
    assert ask(home.url(), "TABLE kept") == [(1,)]


def test_a_failed_fetch_says_what_to_do_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(conda, "CHANNEL", (tmp_path / "no-channel").as_uri())
    with pytest.raises(StorageError, match=r"^Cannot fetch thing .* or bring your own\.$"):
        conda.data("thing", tmp_path / "thing", "bring your own")
    assert not (tmp_path / "thing").exists()


def test_a_demand_for_tls_that_is_meant_for_another_server_does_not_apply(home, monkeypatch):
    home.url()
    monkeypatch.setenv("PGSSLMODE", "require")
    monkeypatch.setattr(server, "_PATIENCE_SECONDS", 20)
    assert ask(home.url(), "TABLE kept") == [(1,)]


@pytest.mark.parametrize(
    ("marker", "message"), [("17\n", "made by PostgreSQL 17"), ("", "damaged")]
)
def test_a_data_folder_of_another_version_is_refused_untouched(tmp_path, marker, message):
    (data := tmp_path / "postgres" / "data").mkdir(parents=True)
    (data / "PG_VERSION").write_text(marker)
    with pytest.raises(StorageError, match=message):
        Home(tmp_path).url()
    assert [(file.name, file.read_text()) for file in data.iterdir()] == [("PG_VERSION", marker)]
