"""Score page extraction beside plain trafilatura: body F1, titles and publication days.

Usage: python benchmarks/pages.py DATA/web
"""

import argparse
import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from datetime import UTC, date, datetime
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import trafilatura


class Extracted(NamedTuple):
    text: str = ""
    title: str = ""
    day: date | None = None


def plain(html: bytes, url: str) -> Extracted:
    found: Any = trafilatura.bare_extraction(
        html, url=url, with_metadata=True, include_comments=False
    )
    if found is None:
        return Extracted()
    day = date.fromisoformat(found.date) if found.date else None
    return Extracted(found.text, found.title or "", day)


def ours(html: bytes, url: str) -> Extracted:
    """Every filter but that for language is on, so a skipped page scores as an empty one."""
    from crawler.pages import read_page

    page = read_page(html, url, datetime.now(UTC), english_only=False)
    if page.refusal:
        return Extracted()
    day = page.published_at.date() if page.published_at else None
    return Extracted("\n".join(page.blocks), page.title, day)


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    starts = range(max(1, len(words) - 3)) if words else []
    return Counter(tuple(words[start : start + 4]) for start in starts)


def body_scores(pairs: list[tuple[str, str]]) -> tuple[float, float, float]:
    """Score (reference, extracted) pairs by the method of Zyte's article extraction benchmark."""
    precisions, recalls = [], []
    for reference, extracted in pairs:
        wanted, got = shingles(reference), shingles(extracted)
        right = (wanted & got).total()
        if got:
            precisions.append(right / got.total())
        if wanted:
            recalls.append(right / wanted.total())
    precision, recall = mean(precisions), mean(recalls)
    return 2 * precision * recall / (precision + recall), precision, recall


def same_words(first: str, second: str) -> bool:
    return re.findall(r"\w+", first.casefold()) == re.findall(r"\w+", second.casefold())


def same_day(day: date | None, reference: str) -> bool:
    """The reference's own day and its UTC day both count: a page may give either offset."""
    published = datetime.fromisoformat(reference)
    return day in (published.date(), published.astimezone(UTC).date())


def load(folder: Path) -> list[tuple[dict[str, Any], bytes]]:
    answers = map(json.loads, (folder / "answers.jsonl").read_bytes().splitlines())
    pages = folder / "pages"
    return [(a, gzip.decompress((pages / f"{a['id']}.html.gz").read_bytes())) for a in answers]


def report(folder: Path, extract: Callable[[bytes, str], Extracted]) -> str:
    pages = load(folder)
    start = time.process_time()
    results = [(answer, extract(html, answer["url"])) for answer, html in pages]
    speed = len(pages) / (time.process_time() - start)
    f1, precision, recall = body_scores([(a["text"], got.text) for a, got in results])
    line = f"F1 {f1:.3f}  P {precision:.3f}  R {recall:.3f}  {speed:4.0f} pages/CPU s"
    titles = [same_words(got.title, a["title"]) for a, got in results if a["title"]]
    days = [same_day(got.day, a["published"]) for a, got in results if a["published"]]
    if titles:
        line += f"  titles {sum(titles)}/{len(titles)}  days {sum(days)}/{len(days)}"
    return line


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("web", type=Path, help="the folder that holds zyte and fundus_pages")
    web = parser.parse_args().web
    for name in ("zyte", "fundus_pages"):
        for label, extract in (("trafilatura", plain), ("Broadsheet", ours)):
            print(f"{name:13}{label:12}{report(web / name, extract)}", flush=True)
