"""What another spaCy model gains and costs, without parsing a whole archive with it.

    python benchmarks/models.py SHARED HOME MODEL...

HOME has run on all the news of `general`. In a copy of it, each model parses the labelled articles
again, and the tables are rebuilt and scored. The other articles keep their parses.
"""

import argparse
import json
import lzma
import shutil
import time
from pathlib import Path

import msgspec
from accuracy import GENERAL, score
from harness import Home, home
from sqlalchemy import delete, select

from broadsheet.models import locate_model
from broadsheet.pool import batches
from discovery.analysis import Parser
from discovery.settings import DiscoverySettings
from storage import bulk, schema
from storage.database import connect
from storage.intake.articles import load_articles
from storage.work import analyses


def parse_again(broadsheet: Home, model: str, labelled: list[str]) -> float:
    """Return the articles parsed in a second of one core."""
    parser = Parser(locate_model(model, broadsheet.folder), DiscoverySettings())
    with connect(broadsheet("db", "url").strip()) as connection, connection.begin():
        a, readings = schema.articles.c, schema.readings
        ids = connection.scalars(select(a.article_id).where(a.external_id.in_(labelled))).all()
        recipe = connection.scalar(select(schema.parses.c.recipe).limit(1))
        started = time.process_time()
        for batch in batches(ids, 100):
            articles = load_articles(connection, batch)
            parses = map(msgspec.msgpack.encode, parser.parse(list(articles.values())))
            analyses.save_parses(connection, dict(zip(articles, parses, strict=True)), recipe)
        connection.execute(delete(readings).where(bulk.among(readings.c.article_id, ids)))
    return len(ids) / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("home", type=Path)
    parser.add_argument("models", nargs="+")
    options = parser.parse_args()
    answers = options.shared / "data" / GENERAL
    with lzma.open(answers, "rt") as lines:
        labelled = [json.loads(line)["id"] for line in lines]
    Home(options.home)("db", "stop")
    with home() as broadsheet:
        shutil.copytree(options.home, broadsheet.folder, dirs_exist_ok=True)
        for model in options.models:
            speed = parse_again(broadsheet, model, labelled)
            broadsheet("discover", "--rebuild")
            figures = score(broadsheet, options.shared / "tools", "cells", answers)
            print(f"{model}: {speed:.1f} articles a second a core; {figures}", flush=True)


if __name__ == "__main__":
    main()
