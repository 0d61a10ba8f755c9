"""The folder, database and configuration of a home's Airflow."""

import configparser
import json
import logging
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from secrets import token_urlsafe

from filelock import FileLock, Timeout

from broadsheet.errors import SettingsError
from broadsheet.home import Home
from broadsheet.local_airflow.secret_files import airflow_keys, write_once
from storage.embedded.server import NO_TLS
from storage.errors import first_line
from storage.sibling import ensure_database

log = logging.getLogger(__name__)

# -P keeps the user's working folder off the import path.
AIRFLOW = (sys.executable, "-P", "-m", "airflow")
HOST = "127.0.0.1"

_DAGS = Path(__file__).parents[2] / "dags"
_OTHER_DAGS = "AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST"
# The user's environment or airflow.cfg may override these.
_DEFAULTS = {
    # Crawls mostly wait, so even a small machine runs several.
    "AIRFLOW__CORE__PARALLELISM": str(min(max(4, os.cpu_count() or 1), 16)),
    "AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION": "False",
    "AIRFLOW__CORE__DEFAULT_TASK_RETRY_DELAY": "60",
    "AIRFLOW__CORE__HOSTNAME_CALLABLE": "socket.gethostname",
    "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "600",
    "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "60",
}


def folder_of(home: Home) -> Path:
    return home.folder / "airflow"


def passwords_file(home: Home) -> Path:
    return folder_of(home) / "passwords.json"


def running_lock(home: Home) -> FileLock:
    """Held for as long as the servers run."""
    return FileLock(folder_of(home) / "running.lock", timeout=0)


def airflow_is_running(home: Home) -> bool:
    if not folder_of(home).exists():
        return False
    try:
        with running_lock(home):
            return False
    except Timeout:
        return True


def prepare(home: Home) -> dict[str, str]:
    """Create whatever is missing, and return the environment for Airflow's processes."""
    folder = folder_of(home)
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    with FileLock(folder / "setup.lock"):
        write_once(folder / "keys.json", json.dumps(airflow_keys()))
        write_once(passwords_file(home), json.dumps({"admin": token_urlsafe(16)}))
        # Airflow would otherwise fill it with today's defaults, which then outlive upgrades.
        write_once(folder / "airflow.cfg", "# Further settings for Airflow.\n")
        migrated, release = folder / "migrated", version("apache-airflow-core")
        url, is_new = ensure_database(home.server.start(), "airflow")
        environment = _environment(home, url)
        if is_new:
            migrated.unlink(missing_ok=True)
        if not migrated.exists() or migrated.read_text() != release:
            log.info("Setting up Airflow in %s", folder)
            _set_up(environment, folder / "setup.log")
            migrated.write_text(release)
    return environment


def addresses(port: int) -> dict[str, str]:
    url = f"http://{HOST}:{port}"
    return {
        "AIRFLOW__API__PORT": str(port),
        "AIRFLOW__API__BASE_URL": url,
        "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"{url}/execution/",
    }


def _environment(home: Home, database_url: str) -> dict[str, str]:
    folder = folder_of(home)
    database_url = database_url.replace("postgresql://", "postgresql+psycopg://", 1) + NO_TLS
    unproxied = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    # No variable meant for another Airflow may open this one up, or lead it to the other's data.
    fixed = {
        "BROADSHEET_HOME": str(home.folder),
        "AIRFLOW_HOME": str(folder),
        "AIRFLOW_CONFIG": str(folder / "airflow.cfg"),
        "AIRFLOW__API__HOST": HOST,
        "AIRFLOW__CORE__AUTH_MANAGER": (
            "airflow.api_fastapi.auth.managers.simple.simple_auth_manager.SimpleAuthManager"
        ),
        "AIRFLOW__CORE__DAGS_FOLDER": str(_DAGS),
        "AIRFLOW__CORE__EXECUTOR": "LocalExecutor",
        "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": "False",
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(passwords_file(home)),
        "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": database_url,
        "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN_ASYNC": database_url,
        "AIRFLOW__SCHEDULER__ENABLE_HEALTH_CHECK": "False",
        # Tasks report to the API server, which a proxy for the crawl could not reach.
        "no_proxy": unproxied if unproxied == "*" else ",".join(filter(None, [unproxied, HOST])),
    }
    try:
        keys: dict[str, str] = json.loads((folder / "keys.json").read_bytes())
    except ValueError:
        raise SettingsError(f"{folder / 'keys.json'} is damaged. Delete it for new keys.") from None
    # Airflow puts any variable before its file, so a default must give way here.
    configured = _variables_of(folder / "airflow.cfg")
    defaults = {name: value for name, value in _DEFAULTS.items() if name not in configured}
    inherited = {name: value for name, value in os.environ.items() if name != _OTHER_DAGS}
    return defaults | inherited | keys | fixed


def _variables_of(config_file: Path) -> set[str]:
    """The variables that stand for the file's settings."""
    config = configparser.ConfigParser()
    try:
        config.read(config_file, "utf-8")
    except (configparser.Error, UnicodeDecodeError) as error:
        raise SettingsError(f"Cannot read {config_file}: {first_line(error)}") from None
    return {f"AIRFLOW__{section}__{key}".upper() for section in config for key in config[section]}


def _set_up(environment: dict[str, str], log_file: Path) -> None:
    with log_file.open("wb") as output:
        # Airflow's commands know only the DAGs that have been read into its database.
        for command in (("db", "migrate"), ("dags", "reserialize")):
            done = subprocess.run(
                [*AIRFLOW, *command], env=environment, stdout=output, stderr=output
            )
            if done.returncode:
                raise SettingsError(f"`airflow {' '.join(command)}` failed: see {log_file}.")


def stop_server(home: Home) -> bool:
    """Stop the embedded server unless Airflow needs it, and tell whether it was running."""
    if airflow_is_running(home):
        raise SettingsError("Airflow is running on this server. Stop `broadsheet airflow` first.")
    return home.server.stop()
