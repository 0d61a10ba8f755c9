"""Tables on request, by command, in Python and on the page. ../asking.py times more questions."""

import sys
from urllib.parse import urlencode

from harness import Home
from web import browser

from broadsheet import connect
from timed.bench import Bench, Cells, Lines
from timed.clock import figure

RARE, COLUMNS = "extradition", "person,destination"
COMMON = "arrest"


def _first_line(bench: Bench, broadsheet: Home, words: str, read_on: bool) -> tuple[float, float]:
    """The times to the first rows, and to the end."""
    start = bench.clock.now()
    with broadsheet.start("ask", words) as asking:
        said = asking.stderr.readline()
        first = bench.clock.now() - start
        if not read_on:
            asking.kill()
        elif (said := said + asking.communicate()[1]) and asking.returncode:
            sys.exit(said)
    return first, bench.clock.now() - start


def ask(bench: Bench) -> Lines:
    def timed(broadsheet: Home) -> Cells:
        first, whole = _first_line(bench, broadsheet, RARE, read_on=True)
        yield f"`ask {RARE}`: first rows; all", f"{figure(first)}; {figure(whole)}"
        first, _ = _first_line(bench, broadsheet, COMMON, read_on=False)
        yield f"`ask {COMMON}`: first rows", figure(first)
        news = connect(broadsheet.folder)
        taken = bench.seconds(lambda: news.ask(RARE, COLUMNS, progress=False))
        yield "Python: `ask()`, with its passages read", figure(taken)
        with broadsheet.serving() as link:
            fetch, path = browser(link), f"/ask?{urlencode({'q': RARE})}"
            first, later = bench.seconds(fetch, path), bench.seconds(fetch, path, times=3)
        yield "Page: the same question", f"{figure(later)}; the first takes {figure(first)}"
        save = "ask", RARE, "--columns", COLUMNS, "--save", "timed_question"
        yield "`ask --save`", figure(bench.seconds(broadsheet, *save))

    return bench.on_both(timed)
