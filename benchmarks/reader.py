"""Score the reader alone: tables are clusters of its kind vectors, and columns of its role vectors.

    python benchmarks/reader.py SHARED [--weights FOLDER] [--threshold P...] [--kinds KIND...]

SHARED holds `data` and `tools`. With --kinds, each of these labelled kinds is also scored alone,
beside the cluster that holds most of its articles.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from broadsheet.models import locate_model
from broadsheet.settings import Settings
from broadsheet.steps.analyse import Method, reports_of
from discovery.reader.reading import Reader
from discovery.reader.reports import Standing, above
from discovery.reader.weights import SHIPPED
from training.news import json_lines, read_news
from training.news import read_articles as read_files

KIND_DISTANCE = 0.35
ROLE_DISTANCE = 0.25
PUBLISHED = (Standing.HAPPENED, Standing.PLANNED)
FIELDS = "table_name column_name row_id status value number external_id mention sentence"


def clusters(vectors: list[np.ndarray], distance: float) -> list[int]:
    if len(vectors) < 2:
        return [1] * len(vectors)
    return fcluster(linkage(vectors, "average", "cosine"), distance, "distance").tolist()


def cells(read: dict[str, tuple], threshold: float) -> list[dict]:
    """The published cells, as tools/cells.sql gives them."""
    rows = [
        (id_, report)
        for id_, (_, reports) in read.items()
        for report in above(threshold, reports)
        if report.status in PUBLISHED
    ]
    tables = defaultdict(list)
    for row, table in enumerate(clusters([report.kind for _, report in rows], KIND_DISTANCE)):
        tables[table] += [(row, argument) for argument in rows[row][1].arguments]
    found = []
    for table, arguments in tables.items():
        columns = clusters([argument.role for _, argument in arguments], ROLE_DISTANCE)
        for column, (row, argument) in zip(columns, arguments, strict=True):
            (id_, report), text = rows[row], argument.span.text
            values = table, column, row, report.status, text, "", id_, text
            sentence = read[id_][0].sentences[argument.span.sentence].verbatim
            found.append(dict(zip(FIELDS.split(), (*values, sentence), strict=True)))
    return found


def score(tools: Path, scorer: str, answers: Path, found: list[dict]) -> list[str]:
    with tempfile.NamedTemporaryFile("w", newline="", encoding="utf-8") as export:
        writer = csv.DictWriter(export, FIELDS.split())
        writer.writeheader()
        writer.writerows(found)
        export.flush()
        command = [sys.executable, tools / "score.py", scorer, answers, export.name]
        return subprocess.check_output(command, text=True).splitlines()


def by_kind(kinds: list[str], lines: list[str], answers: list[dict], found: list[dict]) -> None:
    """Pool the scorer's lines for each kind's roles, and see what shares the kind's cluster."""
    labelled = {answer["id"]: {event["type"] for event in answer["events"]} for answer in answers}
    articles = defaultdict(set)
    for cell in found:
        articles[cell["table_name"]].add(cell["external_id"])
    totals = defaultdict(Counter)
    for name, wanted, _, precision, _, recall, *_ in map(str.split, lines[:-1]):
        right = float(recall) * int(wanted)
        given = right / float(precision) if right else 0
        if (kind := name.partition(".")[0]) in kinds:
            for key in (kind, "together"):
                totals[key].update(right=right, both=given + int(wanted))
    for kind in [*kinds, "together"]:
        line = f"  {kind}: F1 {2 * totals[kind]['right'] / totals[kind]['both']:.3f}"
        if kind in kinds:
            hits = {
                table: sum(kind in labelled[id_] for id_ in ids) for table, ids in articles.items()
            }
            home = max(hits, key=hits.get)
            line += (
                f"; cluster {home}, where {hits[home]} of {len(articles[home])} articles have it"
            )
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--weights", type=Path, default=SHIPPED)
    parser.add_argument("--threshold", type=float, nargs="+", help="default: the reader's own")
    parser.add_argument("--kinds", nargs="+", default=[])
    options = parser.parse_args()
    data, tools, settings = options.shared / "data", options.shared / "tools", Settings()
    method = Method(locate_model(settings.model, Path()), options.weights, settings.discovery)
    reader = Reader(options.weights)
    for scorer, answers_file, articles in (
        ("cells", data / "gold/general/answers.jsonl.xz", read_news(data)),
        ("cases", data / "cases/answers.jsonl", read_files(data / "cases/articles.jsonl")),
    ):
        answers = list(json_lines(answers_file))
        ids = [answer["id"] for answer in answers]
        texts = [articles[id_] for id_ in ids]
        readings = list(reports_of(method, texts))
        for threshold in options.threshold or [reader.manifest.threshold]:
            found = cells(dict(zip(ids, readings, strict=True)), threshold)
            lines = score(tools, scorer, answers_file, found)
            print(f"{answers_file.parent.name} from {threshold}: {lines[-1]}", flush=True)
            if options.kinds and scorer == "cells":
                by_kind(options.kinds, lines, answers, found)


if __name__ == "__main__":
    main()
