"""Taking in articles: each format of file, and sites on loopback."""

import csv
import gzip
import io
import lzma
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
import pyarrow.parquet
from harness import Home
from msgspec.structs import replace
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter
from xlsxwriter import Workbook

from crawler.local_sites import serve_articles
from discovery.records import Article
from timed.bench import SHOOTINGS, Bench, Lines, count, write_jsonl
from timed.clock import figure

SITES = 4


def _write_csv(path: Path, records: list[dict]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(records[0]))
        writer.writeheader()
        writer.writerows(records)


def _write_xz(path: Path, records: list[dict]) -> None:
    write_jsonl(path, records)
    path.write_bytes(lzma.compress(path.read_bytes(), preset=0))


def _write_xlsx(path: Path, records: list[dict]) -> None:
    with Workbook(path, {"strings_to_formulas": False, "strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate([records[0], *(record.values() for record in records)]):
            sheet.write_row(line, 0, row)


def _write_texts(folder: Path, records: list[dict]) -> None:
    folder.mkdir()
    for record in records:
        (folder / f"{record['external_id']}.txt").write_text(record["text"], encoding="utf-8")


def _write_pages(folder: Path, pages: list[bytes]) -> None:
    folder.mkdir()
    for number, page in enumerate(pages):
        (folder / f"{len(pages)}-{number}.html").write_bytes(page)


def _write_warc(path: Path, pages: list[bytes]) -> None:
    with path.open("wb") as file:
        writer = WARCWriter(file)
        for number, page in enumerate(pages):
            http = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
            url, body = f"https://site{number}.example/news/{len(pages)}", io.BytesIO(page)
            record = writer.create_warc_record(url, "response", body, len(page), http_headers=http)
            writer.write_record(record)


RECORD_WRITERS = {
    ".jsonl": write_jsonl,
    ".jsonl.xz": _write_xz,
    ".json": lambda path, records: path.write_bytes(msgspec.json.encode(records)),
    ".csv": _write_csv,
    ".xlsx": _write_xlsx,
    ".parquet": lambda path, rows: pyarrow.parquet.write_table(
        pyarrow.Table.from_pylist(rows), path
    ),
    ".txt": _write_texts,
}


def formats(bench: Bench) -> Lines:
    broadsheet = bench.empty()

    def ingest(suffix: str, write, items: list, unit: str) -> str:
        write(path := bench.folder() / f"news{suffix}", items)
        return figure(bench.seconds(broadsheet, "ingest", path), len(items), unit)

    months = [bench.articles(f"news/reuters1987/1987-{month}.jsonl.xz") for month in ("02", "03")]
    for suffix, write in RECORD_WRITERS.items():
        # Ids of their own make the articles new to the database each time.
        renamed = ([replace(a, external_id=f"{a.external_id}{suffix}") for a in m] for m in months)
        cells = [ingest(suffix, write, msgspec.to_builtins(each), "articles") for each in renamed]
        yield f"`ingest` {suffix}", cells
    pages = [gzip.decompress(p.read_bytes()) for p in sorted(bench.data.glob("web/*/pages/*.gz"))]
    for suffix, write in ((".html", _write_pages), (".warc.gz", _write_warc)):
        cells = [ingest(suffix, write, some, "real pages") for some in (pages[::25], pages)]
        yield f"`ingest` {suffix}", cells


@contextmanager
def sites(articles: Sequence[Article], *homes: Home) -> Iterator[None]:
    """Serve the articles on loopback, as the only sources of these homes."""
    spread = [
        replace(article, source=f"Site {number % SITES} of {len(articles)}", url=None)
        for number, article in enumerate(articles)
    ]
    with serve_articles(spread) as sources:
        for broadsheet in homes:
            listed = msgspec.toml.encode({"source": sources})
            (broadsheet.folder / "sources.toml").write_bytes(listed)
        yield


def crawl(bench: Bench) -> Lines:
    broadsheet, articles = bench.empty(), bench.articles(SHOOTINGS)
    first, again = [], []
    for some in (articles[:100], articles[100:1600]):
        with sites(some, broadsheet):
            before, taken = count(broadsheet, "news.articles"), bench.seconds(broadsheet, "crawl")
            first.append(figure(taken, count(broadsheet, "news.articles") - before, "articles"))
            again.append(figure(bench.seconds(broadsheet, "crawl")))
    yield f"`crawl` of {SITES} sites on loopback, with plain pages and no delay", first
    yield "`crawl` again, with nothing new", again
