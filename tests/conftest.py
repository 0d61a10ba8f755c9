"""A real PostgreSQL server and the real spaCy model, both fetched as the product fetches them."""

# ruff: noqa: E402
from broadsheet.threads import use_one_thread

use_one_thread()

import itertools
import os

import psycopg
import pytest
from hypothesis import settings

from broadsheet.home import Home
from broadsheet.models import locate_model
from broadsheet.settings import Settings
from storage.database import connect

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Unless a test sets `workers`, work stays in its process, where the models are already loaded.
os.environ["LOKY_MAX_CPU_COUNT"] = "1"

# These databases are many, and none outlasts the run.
THROWAWAY = """
autovacuum = off
fsync = off
full_page_writes = off
max_wal_senders = 0
wal_level = minimal
"""


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """The folder of the default spaCy model."""
    return locate_model(Settings().model, tmp_path_factory.mktemp("empty"))


@pytest.fixture(scope="session")
def readings(tmp_path_factory):
    """The folder for `reading_once`, which all of xdist's workers share."""
    own = tmp_path_factory.getbasetemp()
    return (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "readings"


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """Makes a database, owned by a role that is no superuser, and returns its URL.

    It is empty, or a copy of the one at the URL `like`, to which nobody may be connected.
    """
    home = Home(tmp_path_factory.mktemp("server"))
    home.url()
    home.server.stop()
    (home.folder / "postgres/data/postgresql.auto.conf").write_text(THROWAWAY)
    url = home.url()
    numbers = itertools.count()

    def create(like="template1"):
        name = f"test_{next(numbers)}"
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return f"{url.rpartition('/')[0]}/{name}"

    with psycopg.connect(url, autocommit=True) as connection:
        # Each of thousands of connections would hash the password 4,096 times.
        connection.execute("SET scram_iterations = 1")
        connection.execute(f"ALTER ROLE CURRENT_USER PASSWORD '{connection.info.password}'")
        yield create
    home.server.stop()


@pytest.fixture(scope="session")
def migrated(new_database):
    """The URL of a database with the schema and no data. It is only for copying."""
    with connect(url := new_database()):
        return url


@pytest.fixture
def database_url(new_database):
    return new_database()
