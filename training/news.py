"""The news that the labels point into."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discovery.records import Article


def json_lines(path: Path) -> Iterator[dict[str, Any]]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def read_articles(*paths: Path) -> dict[str, Article]:
    return {
        line["id"]: Article(external_id=line["id"], title=line["title"] or "", text=line["text"])
        for path in paths
        for line in json_lines(path)
    }


def read_news(data: Path) -> dict[str, Article]:
    return read_articles(*sorted(data.glob("news/*/*.jsonl.xz")))
