"""The services of docker-compose.yml as plain processes on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sysconfig
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg

from broadsheet.home import Home, cache_folder
from broadsheet.local_airflow.keeper import kept, members
from broadsheet.local_airflow.secret_files import write_compose_secrets
from storage import conda

PROJECT = Path(__file__).parents[1]


def program(package: str) -> Path:
    prefix = conda.program(package, cache_folder() / package, "try again later")
    return prefix / "bin" / package


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def resolved_compose_file(folder: Path) -> dict:
    """As `docker-compose config` validates and resolves it, with fresh secrets."""
    write_compose_secrets(folder / ".env")
    files = ["--env-file", folder / ".env", "--file", PROJECT / "docker-compose.yml"]
    command = [program("docker-compose"), *files, "config", "--format", "json"]
    return json.loads(subprocess.check_output(command))


class Stack:
    """Only addresses and paths are changed. Everything stops when `running` closes."""

    def __init__(self, running: ExitStack, folder: Path, sources: Path) -> None:
        self._running, self._folder, self._sources = running, folder, sources
        self._compose = resolved_compose_file(folder)
        self._keepers: dict[str, subprocess.Popen] = {}
        self.overrides: dict[str, str] = {}
        server = Home(folder).server
        running.callback(server.stop)
        with psycopg.connect(url := server.start(), autocommit=True) as connection:
            connection.execute("SET createrole_self_grant = 'set, inherit'")
            for statement in self._compose["configs"]["databases"]["content"].splitlines():
                connection.execute(statement)
        self._ports = {"postgres": urlsplit(url).port, "api": free_port(), "broker": free_port()}
        settings = self._environment("worker-1")
        self.news_url = settings["BROADSHEET_DATABASE_URL"]
        self.airflow_url = settings["AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"].replace("+psycopg", "")

    def run(self, service: str, *command: str) -> None:
        """Like `docker compose run`."""
        name = f"{service}-1"
        with (self._folder / f"{service}-run.log").open("ab") as log:
            arguments, settings = command or self._command(name), self._environment(name)
            subprocess.run(arguments, env=settings, stdout=log, stderr=log, check=True)

    def start(self, service: str, *numbers: int) -> list[str]:
        """All its replicas, or those with these numbers."""
        replicas = self._compose["services"][service].get("deploy", {}).get("replicas", 1)
        names = [f"{service}-{number}" for number in numbers or range(1, replicas + 1)]
        for name in names:
            keeper = kept(
                self._command(name), self._environment(name), self._folder / f"{name}.log"
            )
            self._keepers[name] = self._running.enter_context(keeper)
        return names

    def is_healthy(self, name: str) -> bool:
        if self._keepers[name].poll() is not None:
            raise SystemExit(f"{name} stopped: see {self._folder / name}.log")
        form, *test = (self._native(name, part) for part in self._of(name)["healthcheck"]["test"])
        command = ["sh", "-c", *test] if form == "CMD-SHELL" else test
        done = subprocess.run(command, env=self._environment(name), capture_output=True)
        return done.returncode == 0

    def kill_owner_of(self, task: int) -> str:
        """As when a machine loses power: no process gets to say goodbye."""
        name = next(n for n, keeper in self._keepers.items() if keeper.pid == os.getsid(task))
        processes = psutil.Process(self._keepers[name].pid).children(recursive=True)
        for act in (psutil.Process.suspend, psutil.Process.kill):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    act(process)
        return name

    def listening(self) -> set[str]:
        found = set()
        for keeper in self._keepers.values():
            for process in members(keeper.pid):
                with suppress(psutil.NoSuchProcess):
                    found |= {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"}
        return found

    def _of(self, name: str) -> dict:
        return self._compose["services"][name.rpartition("-")[0]]

    def _command(self, name: str) -> list[str]:
        command = list(self._of(name)["command"])
        # These stand in for what a container has to itself: a network, a folder and a host name.
        if name.startswith("broker"):
            port = str(self._ports["broker"])
            command += ["--bind", "127.0.0.1", "--port", port, "--dir", str(self._folder / name)]
        elif name.startswith("worker"):
            command += ["--celery-hostname", name, "--pid", str(self._folder / name / "pid")]
        return command

    def _environment(self, name: str) -> dict[str, str]:
        (self._folder / name).mkdir(exist_ok=True)
        if not (self._folder / name / "sources.toml").exists():
            shutil.copy(self._sources, self._folder / name)
        path = [sysconfig.get_path("scripts"), str(program("valkey-server").parent), os.defpath]
        given = self._of(name).get("environment", {})
        return {
            **{key: value for key, value in os.environ.items() if not key.startswith("AIRFLOW")},
            **{key: self._native(name, value) for key, value in given.items()},
            "AIRFLOW__API__PORT": str(self._ports["api"]),
            "HOSTNAME": name,
            "PATH": os.pathsep.join(path),
            "no_proxy": "127.0.0.1",
            **self.overrides,
        }

    def _native(self, name: str, text: str) -> str:
        own = self._folder / name
        for inside, outside in {
            "$$": "$",
            "0.0.0.0": "127.0.0.1",
            "postgres:5432": f"127.0.0.1:{self._ports['postgres']}",
            "api-server:8080": f"127.0.0.1:{self._ports['api']}",
            "broker:6379": f"127.0.0.1:{self._ports['broker']}",
            "valkey-cli": f"valkey-cli -p {self._ports['broker']}",
            "/etc/broadsheet": own,
            "/var/lib/airflow": own / "airflow",
            "/var/log/airflow": own / "logs",
            "/opt/broadsheet": PROJECT,
        }.items():
            text = text.replace(inside, str(outside))
        return text
