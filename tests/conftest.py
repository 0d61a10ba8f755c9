"""A real PostgreSQL server and the real spaCy model, both fetched as the product fetches them."""

# ruff: noqa: E402
from broadsheet.threads import use_one_thread

use_one_thread()

import itertools

import psycopg
import pytest
from hypothesis import settings

from broadsheet.home import Home
from broadsheet.models import locate_model
from broadsheet.settings import Settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """The folder of the default spaCy model."""
    return locate_model(Settings().model, tmp_path_factory.mktemp("empty"))


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """Makes an empty database, owned by a role that is no superuser, and returns its URL."""
    home = Home(tmp_path_factory.mktemp("server"))
    url = home.url()
    numbers = itertools.count()

    def create():
        name = f"test_{next(numbers)}"
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{url.rpartition('/')[0]}/{name}"

    yield create
    home.server.stop()


@pytest.fixture
def database_url(new_database):
    return new_database()
