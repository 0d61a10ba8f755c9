"""Fit a reader's skimmer and scout, which let a run pass over what would give no row.

HOME has run with `skim = false` on news that the reader was not trained on. Both learn from the
reader's own findings there, and are written into its folder. Scored articles, their stories and
a fifth of the outlets are left out.
"""

import argparse
import random
import zlib
from pathlib import Path

import msgspec
import torch
from sqlalchemy import select

from broadsheet.home import Home
from broadsheet.steps.analyse import method_of
from discovery.analysis import LATER_SENTENCES
from discovery.cleaning.lead import lead
from discovery.parsing.parse import Parse
from discovery.reader import weights
from discovery.reader.reading import Reader
from discovery.reader.skimming import Skimmer
from discovery.reading.records import Reading
from discovery.records import Article
from storage import schema
from storage.intake.articles import load_articles
from storage.work import analyses
from training import checks
from training.glimpses import fit_retouching
from training.restore import network_in
from training.scout import Sighting, fit_scout, sightings, write_scout
from training.skimmer import fit_skimmer


def is_held_out(article: Article) -> bool:
    return zlib.crc32(str(article.source).encode()) % 5 == 0


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training.shortcuts", description=__doc__)
    parser.add_argument("data", type=Path, help="holds the scored sets, in gold")
    parser.add_argument("home", type=Path)
    parser.add_argument("work", type=Path, help="keeps what the scout learns from")
    parser.add_argument("--passages", type=int, default=4000, help="for the scout (%(default)s)")
    return parser.parse_args()


def main() -> None:
    options = _parse_arguments()
    home, decode = Home(options.home), msgspec.msgpack.decode
    method = method_of(home)
    if method.settings.skims:
        raise SystemExit(f"{options.home} must have run with `skim = false`.")
    with home.connect() as connection, connection.begin():
        read = connection.scalars(select(schema.readings.c.article_id)).all()
        parses = analyses.load_parses(connection, read, method.parse_recipe)
        articles = load_articles(connection, sorted(parses))
        readings = dict(analyses.load_readings(connection, parses))
    news = {str(each.external_id): each for each in articles.values()}
    barred = checks.near_scored(news, checks.scored_ids(options.data))
    leads = {
        id_: (
            lead(each, method.settings.lead_words, LATER_SENTENCES),
            decode(readings[id_], type=Reading),
        )
        for id_, each in sorted(articles.items())
        if each.external_id not in barred and not is_held_out(each)
    }
    fit_skimmer(list(leads.values()), method.weights / weights.SKIMMER)
    print(f"The skimmer has learnt from {len(leads):,} leads.", flush=True)

    kept = options.work / "sightings.pt"
    if not kept.exists():
        reader, skim = Reader(method.weights), Skimmer(method.weights / weights.SKIMMER)
        seen = []
        for id_ in random.Random(0).sample(list(leads), min(options.passages, len(leads))):
            wanted = {each.verbatim for each in skim(leads[id_][0])}
            sentences = decode(parses[id_], type=Parse).sentences
            seen += list(sightings(reader, [s for s in sentences if s.verbatim in wanted]))
        options.work.mkdir(parents=True, exist_ok=True)
        torch.save(list(map(tuple, seen)), kept)
    seen = [Sighting(*each) for each in torch.load(kept)]
    scout = fit_scout(seen)
    fit_retouching(network_in(method.weights), scout, seen)
    write_scout(scout, seen[0], method.weights)
    print(f"The scout has learnt from {len(seen):,} triggers. Both are in {method.weights}.")


if __name__ == "__main__":
    main()
