"""Drive the installed `broadsheet` command in a home of its own, as a user would."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PROGRAM = Path(sysconfig.get_path("scripts")) / "broadsheet"
# A fact is the cell values of a published row, and the articles behind them.
FACTS = """
    SELECT array_agg(DISTINCT c.value) AS cells,
           array_agg(DISTINCT concat(a.external_id, a.title)) AS articles
    FROM news.facts f JOIN news.cells c USING (row_id) JOIN news.evidence USING (cell_id)
    JOIN news.articles a USING (article_id) WHERE f.published GROUP BY row_id"""

Facts = set[tuple[tuple[str, ...], tuple[str, ...]]]


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {**os.environ, "BROADSHEET_HOME": str(folder)}
        self.environment.pop("BROADSHEET_DATABASE_URL", None)

    def __call__(self, *arguments: object) -> str:
        command = [str(PROGRAM), *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout

    def start(self, *arguments: object) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [str(PROGRAM), *map(str, arguments)],
            env=self.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )

    @contextmanager
    def serving(self) -> Iterator[str]:
        """The link that `broadsheet serve` prints."""
        command = [PROGRAM, "serve", "--port", "0"]
        with subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                yield re.search(r"http://\S+", server.stdout.readline())[0]
            finally:
                server.terminate()

    def query(self, sql: str) -> list[dict]:
        return json.loads(self("sql", "--format", "json", sql))

    def facts(self) -> Facts:
        return {(tuple(row["cells"]), tuple(row["articles"])) for row in self.query(FACTS)}

    def tables(self) -> set[str]:
        return {row["table_name"] for row in self.query("SELECT table_name FROM news.catalog")}

    def configure(self, settings: list[str]) -> None:
        """Each setting is a line of settings.toml, such as `min_rows = 3`."""
        (self.folder / "settings.toml").write_text("".join(f"{line}\n" for line in settings))


def agreement(expected: set, found: set) -> str:
    shared = len(expected & found)
    return (
        f"{shared:,} shared, of {len(expected):,} expected ({shared / len(expected):.1%}) "
        f"and {len(found):,} found ({shared / len(found):.1%})"
    )


@contextmanager
def home(kept: Path | None = None) -> Iterator[Home]:
    """A fresh home, or the one in `kept`, whose parses then serve again."""
    with tempfile.TemporaryDirectory() as scratch:
        found = Home(kept or Path(scratch))
        found.folder.mkdir(parents=True, exist_ok=True)
        try:
            yield found
        finally:
            found("db", "stop")
