"""A home's tables, from Python."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import pyarrow as pa
from sqlalchemy import Connection

from broadsheet.api.apart import apart
from broadsheet.api.asking import ask_on
from broadsheet.api.errors import Error, as_error
from broadsheet.api.inputs import Articles, StrPath, files_and_frames, home_of
from broadsheet.api.running import Run, run_on
from broadsheet.arrow import batches
from broadsheet.home import Home
from broadsheet.local_airflow.installation import stop_server
from storage.browsing import queries


def connect(
    home: StrPath | None = None, *, database_url: str | None = None, demo: bool = False
) -> "Client":
    """Open the home and database that the commands use, or those named, creating what is missing.

    `demo` opens what `broadsheet demo` found.
    """
    chosen = home_of(home, database_url)
    if demo:
        if database_url:
            raise Error("The demo has a database of its own. Give either demo or database_url.")
        with as_error():
            chosen = chosen.finished_demo()
    return Client(chosen)


class Client:
    """Made by `connect`. It holds no connection between calls, so it needs no closing."""

    def __init__(self, home: Home) -> None:
        self._home = home
        with self._connected():
            pass  # An unusable database is reported now.

    def __repr__(self) -> str:
        return f"<Broadsheet in {self._home.folder}>"

    def tables(self, *words: str) -> pa.Table:
        """The lines of `news.catalog`: all, largest first, or those that match, best first."""
        with self._connected() as connection:
            return batches(queries.find_tables(connection, words)).read_all()

    def table(self, name: str, limit: int | None = None) -> pa.Table:
        """A table's published rows, newest first."""
        if limit is not None and not (isinstance(limit, int) and limit >= 0):
            raise Error(f"The limit {limit!r} is not a whole number of 0 or more.")
        with self._connected() as connection:
            return _answer(connection, queries.table_query(connection, name, limit, brief=False))

    def sql(
        self, query: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None
    ) -> pa.Table:
        """Run one query that only reads. `parameters` fill its `%s` or `%(name)s`."""
        with self._connected() as connection:
            return _answer(connection, query, parameters)

    def ask(
        self,
        words: str,
        columns: str | Sequence[str] = (),
        *,
        save: str | None = None,
        doubtful: bool = False,
        progress: bool = True,
    ) -> pa.Table:
        """A table of the kind of event that `words` name. Without `columns`, they are proposed.

        `save` publishes it under that name. `doubtful` gives the rows that it leaves out instead.
        """
        names = [columns] if isinstance(columns, str) else list(columns)
        return apart(partial(ask_on, self._home, words, names, save, doubtful), progress)

    def run(
        self,
        *articles: StrPath | Articles,
        fields: Mapping[str, str] | None = None,
        day_first: bool | None = None,
        progress: bool = True,
    ) -> Run:
        """Take in DataFrames, dicts, files or folders, or else crawl; then discover and publish.

        `fields` names columns that go by unusual names, as in `{"text": "story"}`. `day_first`
        says whether 01/02/2024 is in February.
        """
        with as_error():
            inputs = files_and_frames(articles)
        return apart(partial(run_on, self._home, inputs, dict(fields or {}), day_first), progress)

    def stop(self) -> None:
        """Stop the embedded server. The next call starts it again."""
        with as_error():
            stop_server(self._home)

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        with as_error(), self._home.connect() as connection:
            yield connection


def _answer(
    connection: Connection,
    query: str,
    parameters: Sequence[Any] | Mapping[str, Any] | None = None,
) -> pa.Table:
    with queries.read_only(connection, query, parameters) as result:
        try:
            return batches(result).read_all()
        except (pa.ArrowInvalid, pa.ArrowTypeError) as error:
            raise Error(f"Arrow cannot hold a value ({error}). Cast its column to text.") from None
