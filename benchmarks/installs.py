"""Install the last commit as a newcomer would, and use it.

    python benchmarks/installs.py /usr/bin/python3.11 --source git --uv ~/bin/uv --dags

The user has an empty home folder, so PostgreSQL and the model are fetched too, unless an earlier
trial has left them in --cache. Started by root, everything runs as `nobody`, who must be able to
run PYTHON and UV.
"""

import argparse
import json
import os
import pwd
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import msgspec
from msgspec.structs import replace

from broadsheet.cli.jobs import DEMO_NEWS
from crawler.files import read_articles
from crawler.local_sites import serve_articles

ROOT = Path(__file__).parents[1]
EXPORTS = ("xlsx", "sqlite", "csv", "jsonl", "parquet")
NOT_INHERITED = ("AIRFLOW", "BROADSHEET", "PYTHON", "VIRTUAL_ENV", "XDG")
PATIENCE_SECONDS = 900
FEW_ARTICLES = 15


class Newcomer:
    def __init__(self, folder: Path, cache: Path | None) -> None:
        self.folder, self.venv = folder, folder / "venv"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(NOT_INHERITED)}
        environment = inherited | {"HOME": str(folder), "PATH": os.defpath}
        if cache:
            cache.mkdir(parents=True, exist_ok=True)
            environment["XDG_CACHE_HOME"] = str(cache.absolute())
        self._options = {"cwd": folder, "env": environment, "text": True}
        subprocess.run(
            ["git", "clone", "--quiet", "--no-local", ROOT, folder / "clone"], check=True
        )
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self._options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in [folder, cache or folder, *folder.rglob("*")]:
                os.lchown(path, nobody.pw_uid, nobody.pw_gid)

    def run(self, *command: object) -> str:
        done = subprocess.run(list(map(str, command)), capture_output=True, **self._options)
        check(not done.returncode, f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def broadsheet(self, *arguments: object) -> str:
        return self.run(self.venv / "bin/broadsheet", *arguments)

    def rows(self, query: str) -> list[list]:
        rows = json.loads(self.broadsheet("sql", query, "--format", "json"))
        return [list(row.values()) for row in rows]

    @contextmanager
    def serving(self, *arguments: str) -> Iterator[str]:
        """Yield the address that the command prints."""
        command = [self.venv / "bin/broadsheet", *arguments, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, **self._options) as server:
            try:
                address = re.search(r"http://127\.0\.0\.1:\d+\S*", server.stdout.readline())
                check(address, f"`broadsheet {arguments[0]}` did not start")
                yield address[0]
            finally:
                server.terminate()
                server.communicate()


def check(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(otherwise)


def install(user: Newcomer, options: argparse.Namespace, extras: str = "") -> set[str]:
    """Return the names of all that is then installed."""
    python, clone = user.venv / "bin/python", user.folder / "clone"
    if options.uv:
        user.run(options.uv, "venv", "--allow-existing", "--python", options.python, user.venv)
        build = [options.uv, "build", "--python", python, "--out-dir", "dist", clone]
        pip, into = [options.uv, "pip"], ["--python", python]
    else:
        user.run(options.python, "-m", "venv", user.venv)
        pip, into = [python, "-m", "pip"], []
        build = [*pip, "wheel", "--no-deps", "--wheel-dir", "dist", clone]
    if options.source == "wheel":
        user.run(*build)
        url = next(user.folder.glob("dist/*.whl")).as_uri()
    else:
        url = f"git+file://localhost{clone}"  # pip 23 refuses a URL with no host.
    wanted = [f"broadsheet{extras} @ {url}"]
    if options.lowest:  # uv lowers only what is asked for by name.
        wanted += ["--resolution", "lowest-direct", "--requirements", clone / "pyproject.toml"]
    user.run(*pip, "install", *into, *wanted, *["--no-compile"] * options.quick)
    listed = json.loads(user.run(*pip, "list", *into, "--format", "json"))
    return {package["name"].lower() for package in listed}


def use(user: Newcomer, quick: bool) -> None:
    # A user's own scripts may well have the names of Broadsheet's packages.
    for name in ("crawler", "dags", "discovery", "storage"):
        (user.folder / f"{name}.py").write_text("raise SystemExit('Imported from the wrong place')")
    if not quick:
        found = re.search(r"([1-9]\d*) tables .* with (\d+) rows", user.broadsheet("demo"))
        check(found, "The demo found no tables")
        print(f"demo: {found[1]} tables, {found[2]} rows")
        browse(user, "--demo")

    quakes = [each for each in read_articles([DEMO_NEWS]) if "magnitude" in each.text]
    news = user.folder / "news.jsonl"
    news.write_bytes(msgspec.json.Encoder().encode_lines(quakes[:FEW_ARTICLES]))
    user.broadsheet("watch", "add", "fresh", "--new-tables")
    user.broadsheet("run", news)
    check("earthquake" in user.broadsheet("tables", "erthquake"), "Search found nothing")
    check("earthquake" in user.broadsheet("watch", "feed", "fresh"), "The watch found nothing")
    check(json.loads(user.broadsheet("ask", "earthquake", "--format", "json")), "No answer")
    for suffix in EXPORTS:
        user.broadsheet("export", f"tables.{suffix}")
    script = "import broadsheet; print(broadsheet.connect().ask('earthquake').num_rows)"
    check(int(user.run(user.venv / "bin/python", "-P", "-c", script)), "No answer in Python")
    print(f"run, tables, watch, ask, Python and export: {', '.join(EXPORTS)}")
    if quick:
        browse(user)


def browse(user: Newcomer, *options: str) -> None:
    with user.serving("serve", *options) as printed:
        client = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        client.addheaders.append(("Accept", "text/html"))
        get, address = client.open, printed.split("/?")[0]  # It raises for any status but success.
        front = get(printed).read().decode()
        links = {*re.findall(r'(?:href|src)="(/[^"#]*)', front), "/search?q=quake", "/articles/1"}
        check(any(link.startswith("/tables/") for link in links), "The front page lacks tables")
        for link in links:
            get(address + link).read()
    print(f"serve: {len(links)} pages and files")


def run_dags(user: Newcomer) -> None:
    """Run both on an emptied home, with the demo's news on a local site."""
    user.broadsheet("db", "stop")
    shutil.rmtree(user.folder / ".local/share/broadsheet")
    articles = [replace(article, source="Local News") for article in read_articles([DEMO_NEWS])]
    with serve_articles(articles) as (source,):
        sites = (f"--site={site}" for site in source.sites)
        user.broadsheet("sources", "add", source.url, "--delay", "0", *sites)
        with user.serving("airflow"):
            days = json.dumps({"first_day": "2024-03-05", "last_day": "2024-03-06"})
            user.broadsheet("airflow", "dags", "trigger", "broadsheet_backfill", "--conf", days)
            deadline = time.monotonic() + PATIENCE_SECONDS
            query = "SELECT kind, error FROM news.runs WHERE finished_at IS NOT NULL OR error <> ''"
            while len(runs := user.rows(query)) < 2 and time.monotonic() < deadline:
                time.sleep(10)
    check(sorted(runs) == [["backfill", None], ["run", None]], f"The DAGs' runs ended as {runs}")
    ((tables, rows),) = user.rows("SELECT count(*), sum(row_count) FROM news.catalog")
    check(rows, "The DAGs published nothing")
    print(f"both DAGs: {tables} tables, {rows} rows")


def trial(user: Newcomer, options: argparse.Namespace) -> None:
    packages = install(user, options)
    heavy = [name for name in packages if "airflow" in name or "torch" in name]
    check(not heavy, f"The base install pulled in {heavy}")
    print(f"{user.run(options.python, '--version').strip()}: {len(packages)} packages")
    try:
        use(user, options.quick)
        if options.dags:
            install(user, options, "[airflow]")
            run_dags(user)
    finally:
        user.broadsheet("db", "stop")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("python", type=Path, metavar="PYTHON", help="the interpreter's full path")
    parser.add_argument("--source", choices=("wheel", "git"), default="wheel")
    parser.add_argument("--uv", type=Path, help="install with this uv, in place of pip")
    parser.add_argument("--dags", action="store_true", help="also add Airflow and run both DAGs")
    parser.add_argument(
        "--lowest", action="store_true", help="with --uv: the oldest dependencies that are allowed"
    )
    parser.add_argument("--quick", action="store_true", help="a few articles, and no demo")
    parser.add_argument("--cache", type=Path, metavar="FOLDER", help="downloads that trials share")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder for the user")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.keep:
            options.keep.mkdir(parents=True)
        trial(Newcomer((options.keep or Path(scratch)).absolute(), options.cache), options)


if __name__ == "__main__":
    main()
