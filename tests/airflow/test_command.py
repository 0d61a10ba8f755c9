"""`broadsheet airflow`, with a real scheduler."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest

from broadsheet.cli import main
from broadsheet.errors import SettingsError
from broadsheet.home import Home
from broadsheet.local_airflow import installation
from broadsheet.local_airflow.keeper import members
from tests.airflow.newsroom import OUTLETS, Newsroom, march, published_on, rows, stored_by_day

COMMAND = [sys.executable, "-m", "broadsheet", "airflow"]


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = Home(tmp_path / "a home")
    home.folder.mkdir()
    # An empty list is an error, so no test can fall through to the built-in outlets.
    home.sources_file.touch()
    monkeypatch.setenv("BROADSHEET_HOME", str(home.folder))
    monkeypatch.delenv("BROADSHEET_DATABASE_URL", raising=False)
    yield home
    home.server.stop()


def wait_for(condition, pause=0.3):
    deadline = time.monotonic() + 900
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(pause)
    return found


def ask(url, body=None, token=None):
    headers = {"Content-Type": "application/json"}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(url, body and json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)


def listening(processes):
    found = set()
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            found |= {c.laddr for c in process.net_connections() if c.status == "LISTEN"}
    return found


def test_it_runs_the_latest_night_and_a_backfill_then_stops_cleanly(home, model, capsys):
    with Newsroom(OUTLETS[1:]) as sites:
        sites.subscribe(home, *OUTLETS[1:])
        server = subprocess.Popen([*COMMAND, "--port", "0"], stdout=subprocess.PIPE, text=True)
        try:
            url, port = re.search(r"(http://127.0.0.1:(\d+))/", server.stdout.readline()).groups()
            dates = ["--from-date", "2024-03-05", "--to-date", "2024-03-05"]
            create = ["backfill", "create", "--dag-id", "broadsheet_nightly", *dates]
            subprocess.run([*COMMAND, *create], check=True)

            with pytest.raises(HTTPError, match="401"):
                ask(f"{url}/api/v2/dags")
            password = json.loads((home.folder / "airflow/passwords.json").read_text())["admin"]
            login = {"username": "admin", "password": password}
            token = ask(f"{url}/auth/token", login)["access_token"]
            dags = ask(f"{url}/api/v2/dags", token=token)["dags"]
            assert {dag["dag_id"] for dag in dags} == {"broadsheet_backfill", "broadsheet_nightly"}

            def ended():
                runs = ask(f"{url}/api/v2/dags/~/dagRuns", token=token)["dag_runs"]
                going = any(run["state"] in ("queued", "running") for run in runs)
                return not going and sorted((run["run_type"], run["state"]) for run in runs)

            assert wait_for(ended, 2) == [("backfill", "success"), ("scheduled", "success")]
            assert main(["airflow", "--port", "0"]) == 1
            assert "already running" in capsys.readouterr().err
            assert main(["db", "stop"]) == 1
            assert "Stop `broadsheet airflow` first" in capsys.readouterr().err
            processes = psutil.Process(server.pid).children(recursive=True)
            assert listening(processes) == {("127.0.0.1", int(port))}
        finally:
            server.terminate()
            server.communicate()
        served = sites.pages_served()

    assert server.returncode == main(["db", "stop"]) == 0
    assert [p for p in processes if p.is_running() and p.status() != psutil.STATUS_ZOMBIE] == []
    assert stored_by_day(home.url()) == published_on(5, 17)
    assert len(served) == len(set(served))
    finished = "SELECT first_day FROM news.runs WHERE kind = 'backfill' AND finished_at IS NOT NULL"
    assert rows(home.url(), finished) == [(march(5),)]
    for name in ("", "keys.json", "passwords.json"):
        assert (home.folder / "airflow" / name).stat().st_mode & 0o077 == 0


def test_no_process_outlives_a_killed_starter(tmp_path):
    """The server leaves behind a task in a process group of its own, as Airflow's do."""
    server = "import subprocess; subprocess.Popen(['sleep', '900'], process_group=0).wait()"
    code = (
        "import os, sys, time; from broadsheet.local_airflow.keeper import kept\n"
        "with kept([sys.executable, '-c', sys.argv[1]], os.environ, sys.argv[2]) as keeper:\n"
        "    print(keeper.pid, flush=True); time.sleep(900)"
    )
    command = [sys.executable, "-c", code, server, tmp_path / "log"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as starter:
        session = int(starter.stdout.readline())
        wait_for(lambda: len({os.getpgid(p.pid) for p in members(session)}) == 2)
        starter.kill()
    wait_for(lambda: not members(session))


def test_it_says_how_to_install_airflow(home, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "airflow", None)
    assert main(["airflow"]) == 1
    assert "pip install '.[airflow]'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"), [([], "has no source"), (["standalone"], "Leave out `standalone`")]
)
def test_it_refuses_before_it_creates_anything(home, capsys, arguments, message):
    assert main(["airflow", *arguments]) == 1
    assert message in capsys.readouterr().err
    assert list(home.folder.iterdir()) == [home.sources_file]


def test_it_refuses_a_port_that_is_taken(home, database_url, monkeypatch, capsys):
    monkeypatch.setenv("BROADSHEET_DATABASE_URL", database_url)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        home.sources_file.write_text(f'[[source]]\nurl = "http://127.0.0.1:{port}/"')
        assert main(["airflow", "--port", str(port)]) == 1
    assert f"Cannot listen on port {port}" in capsys.readouterr().err


def test_it_refuses_a_schedule_that_would_lose_the_nightly_dag(home, monkeypatch, capsys):
    monkeypatch.setenv("BROADSHEET_SCHEDULE", "nightly")
    assert main(["airflow"]) == 1
    assert "'nightly', not a cron expression" in capsys.readouterr().err


def test_the_users_file_overrides_defaults_and_no_variable_changes_the_dags(home, monkeypatch):
    monkeypatch.setattr(installation, "_set_up", lambda *_: None)  # Slow, and of no concern here.
    monkeypatch.setenv("AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST", "[]")
    installation.prepare(home)
    (config := home.folder / "airflow/airflow.cfg").write_text("[core]\nparallelism = 3\n")
    code = (
        "from airflow.configuration import conf; print(conf.get('core', 'parallelism'), "
        "len(conf.getjson('dag_processor', 'dag_bundle_config_list')))"
    )
    command = [sys.executable, "-P", "-c", code]
    assert subprocess.check_output(command, env=installation.prepare(home)).endswith(b"3 1\n")
    config.write_text("parallelism = 3\n")
    with pytest.raises(SettingsError, match="no section headers"):
        installation.prepare(home)
