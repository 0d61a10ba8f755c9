"""The Python API, and reading without a database."""

import subprocess
import sys

from harness import Home

from broadsheet import connect
from timed.bench import SEARCH, SHOOTINGS, Bench, Cells, Lines, largest, write_jsonl
from timed.clock import figure

EVIDENCE = "SELECT * FROM news.cells JOIN news.evidence USING (cell_id)"
SIZES = (1, 20)


def _script(broadsheet: Home, code: str) -> None:
    command = [sys.executable, "-c", f"import broadsheet, pathlib; {code}"]
    subprocess.run(command, env=broadsheet.environment, check=True)


def tables(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Cells:
        taken = bench.seconds(_script, broadsheet, "broadsheet.connect()")
        yield "Python: a script that only connects", figure(taken)
        news, (table,) = connect(broadsheet.folder), largest(broadsheet)
        news.tables(SEARCH)  # The first search loads its word lists.
        for call, *arguments in (
            (news.tables,),
            (news.table, table["table_name"]),
            (news.sql, EVIDENCE),
        ):
            size, taken = len(call(*arguments)), bench.seconds(call, *arguments, times=3)
            yield f"Python: `{call.__name__}()`", figure(taken, size, "rows")
        yield "Python: `tables(words)`", figure(bench.seconds(news.tables, SEARCH, times=3))

    return bench.on_both(timed)


def read(bench: Bench) -> Lines:
    """Each figure includes the loading of the models."""
    broadsheet, by_command, by_script = Home(bench.folder()), [], []
    for size in SIZES:
        write_jsonl(path := bench.folder() / "news.jsonl", bench.articles(SHOOTINGS, size))
        code = f"broadsheet.read(pathlib.Path({str(path)!r}), progress=False)"
        by_command.append(figure(bench.seconds(broadsheet, "read", path), size, "read"))
        by_script.append(figure(bench.seconds(_script, broadsheet, code), size, "read"))
    yield "`read`", by_command
    yield "Python: a script that calls `read()`", by_script
