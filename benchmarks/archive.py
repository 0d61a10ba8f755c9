"""Build an archive of a million articles, and time three nights on it and on an empty database.

    python benchmarks/archive.py build SHARED FOLDER [--size ARTICLES]
    python benchmarks/archive.py nights SHARED FOLDER

FOLDER keeps the homes `source` and `archive`, so a build that was stopped goes on. A million
articles take about 20 GB. The nights are run on a copy, which takes as much again.
"""

import argparse
import resource
import shutil
import sys
import tempfile
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

import msgspec
import psutil
from harness import PROGRAM, Home, home
from nights import news
from replay import Replay, published_at, size_of
from speed import measure

from broadsheet.home import Home as Folder
from broadsheet.steps.analyse import method_of
from broadsheet.steps.discover import is_learnt
from crawler.files import read_articles
from discovery.records import Article
from discovery.settings import ARTICLES_AT_ONCE
from storage.database import connect

# Each of these files becomes the news of one day. The last is for profiling, and is never timed.
NIGHTS, FOR_TUNING = ("2023-12-29", "2024-03", "2025-01"), "2024-08"


def articles_of(shared: Path, name: str) -> list[Article]:
    found = read_articles(news(shared, f"{name}.jsonl.xz"))
    return [each for each in found if isinstance(each, Article) and each.published_at]


def write_night(articles: list[Article], day: date, path: Path) -> Path:
    lines = (
        {"id": a.external_id, "url": a.url, "source": a.source, "title": a.title, "text": a.text}
        | {"published_at": datetime.combine(day, a.published_at.timetz())}
        for a in articles
    )
    path.write_bytes(msgspec.json.Encoder().encode_lines(lines))
    return path


def cpu_seconds(broadsheet: Home) -> tuple[float, float]:
    """So far, of the commands that have ended and of the home's server."""
    (pid_file,) = broadsheet.folder.glob("*/data/postmaster.pid")
    server, seconds = psutil.Process(int(pid_file.read_text().split()[0])), 0.0
    for process in (server, *server.children()):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), seconds


def cost(broadsheet: Home, label: str, *arguments: object) -> float:
    """Print it, and return the seconds."""
    broadsheet("db", "url")
    before = cpu_seconds(broadsheet)
    seconds, peak = measure([PROGRAM, *arguments], broadsheet.environment, broadsheet.folder)
    client, server = (now - was for now, was in zip(cpu_seconds(broadsheet), before, strict=True))
    cpu = f"CPU {client:.0f} s and the server's {server:.0f} s"
    print(f"{label}: {seconds:.0f} s, {cpu}, {peak:.0f} MB", flush=True)
    return seconds


def build(shared: Path, folder: Path, size: int) -> None:
    """A part at a time, just as a rebuild works."""
    kept_out, is_new = (*NIGHTS, FOR_TUNING), not (folder / "source").exists()
    with home(folder / "source") as source, home(folder / "archive") as archive:
        if is_new:
            source("run", *(p for p in news(shared) if p.name.split(".")[0] not in kept_out))
        ids = {each.external_id for name in kept_out for each in articles_of(shared, name)}
        old_url, new_url = (each("db", "url").strip() for each in (source, archive))
        with connect(old_url) as old, connect(new_url) as new:
            cost(archive, f"{size_of(new):,} articles", "discover")
            replay = Replay(old, method_of(Folder(source.folder)).reading_recipe, ids)
            while (stored := size_of(new)) < size:
                goal = min(size, (stored // ARTICLES_AT_ONCE + 1) * ARTICLES_AT_ONCE)
                replay.fill(new, goal)
                cost(archive, f"{goal:,} articles", "discover")


def nights(shared: Path, folder: Path) -> None:
    with home(folder / "archive") as kept, connect(kept("db", "url").strip()) as connection:
        size = size_of(connection)
        if not is_learnt(connection, method_of(Folder(kept.folder))):
            sys.exit("The archive was built with another reader or other settings. Build it anew.")
    with (
        tempfile.TemporaryDirectory(dir=folder) as scratch,
        home(shutil.copytree(folder / "archive", Path(scratch, "copy"))) as archive,
    ):
        for later, name in enumerate(NIGHTS, 1):
            day, articles = published_at(size).date() + timedelta(later), articles_of(shared, name)
            night = write_night(articles, day, Path(scratch, f"{name}.jsonl"))
            with home() as empty:
                alone = cost(empty, f"{len(articles):,} articles on none", "run", night)
            ratio = cost(archive, f"  on {size:,}", "run", night) / alone
            print(f"  {ratio:.2f} times as long", flush=True)
        cost(archive, "Nothing new", "run", night)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["build", "nights"])
    parser.add_argument("shared", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", type=int, default=1_000_000)
    options = parser.parse_args()
    if options.job == "build":
        build(options.shared, options.folder, options.size)
    else:
        nights(options.shared, options.folder)


if __name__ == "__main__":
    main()
