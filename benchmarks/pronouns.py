"""Score pronoun resolution on GAP (Webster et al. 2018): our rules beside coreferee's rules.

Usage: python benchmarks/pronouns.py DATA/gold/gap MODEL_FOLDER

A resolver sees the passage alone. A name counts as chosen if the pronoun's chain, as the product
builds it, has a mention within that name. F1 is over both names of every passage, as in GAP's
scorer. A pronoun that is left unlinked, or is lost in cleaning, chooses neither name.
"""

import argparse
import csv
import lzma
from collections import Counter
from pathlib import Path

from discovery.analysis import Parse, Parser
from discovery.entities.coreference import Chains
from discovery.entities.document import Document
from discovery.entities.mentions import THIRD_PERSON
from discovery.entities.pronouns import Resolver, rule_links
from discovery.parsing.parse import Link
from discovery.records import Article
from discovery.settings import DiscoverySettings

Row = dict[str, str]


def read_rows(path: Path) -> list[Row]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


def parse_rows(rows: list[Row], model: Path) -> list[Parse]:
    parser = Parser(model, DiscoverySettings(lead_words=5000))
    return parser.parse([Article(text=row["Text"]) for row in rows])


def nearest_by_coreferee(model: Path) -> Resolver:
    """Of the candidates that coreferee's rules allow, take the nearest, earlier ones first."""
    import spacy
    from coreferee.rules import RulesAnalyzerFactory

    from discovery.entities.trained import spacy_doc

    nlp = spacy.load(model)
    rules = RulesAnalyzerFactory.get_rules_analyzer(nlp)

    def resolve(document: Document) -> list[Link]:
        doc = spacy_doc(nlp, document)
        rules.initialize(doc)
        places = [token.position for sentence in document.sentences for token in sentence.tokens]
        links = []
        for token in doc:
            if candidates := getattr(token._.coref_chains, "temp_potential_referreds", None):
                heads = [candidate.root_index for candidate in candidates]
                nearest = max((i for i in heads if i < token.i), default=min(heads))
                links.append(Link(places[token.i], places[nearest]))
        return links

    return resolve


def chain_offsets(text: str, offset: int, parse: Parse, resolve: Resolver) -> list[int]:
    """Where the heads of all mentions of the thing named at `offset` lie in the text."""
    document = Document(parse)
    starts, end = [], 0
    for sentence in document.sentences:
        starts.append(text.index(sentence.verbatim, end))
        end = starts[-1] + len(sentence.verbatim)
    offsets = {m: starts[m.head.sentence.index] + m.head.start for m in document.mentions}
    pronoun = next((mention for mention, at in offsets.items() if at == offset), None)
    if pronoun is None:
        return []
    chain = Chains(document, resolve(document)).of(pronoun)
    return [starts[m.head.sentence.index] + m.head.start for m in chain.mentions]


def f1(outcomes: Counter[tuple[bool, bool]]) -> float:
    hits = 2 * outcomes[True, True]
    return 100 * hits / (hits + outcomes[True, False] + outcomes[False, True] or 1)


def score(rows: list[Row], parses: list[Parse], resolve: Resolver) -> str:
    outcomes: dict[str, Counter[tuple[bool, bool]]] = {"he": Counter(), "she": Counter()}
    for row, parse in zip(rows, parses, strict=True):
        found = chain_offsets(row["Text"], int(row["Pronoun-offset"]), parse, resolve)
        for name in "AB":
            chosen = any(0 <= at - int(row[f"{name}-offset"]) < len(row[name]) for at in found)
            right = row[f"{name}-coref"].upper() == "TRUE"
            outcomes[THIRD_PERSON[row["Pronoun"].lower()]][right, chosen] += 1
    he, she = outcomes.values()
    return f"overall {f1(he + she):.1f}  masculine {f1(he):.1f}  feminine {f1(she):.1f}"


def main() -> None:
    options = argparse.ArgumentParser(description="Score pronoun resolution on GAP.")
    options.add_argument("data", type=Path, help="the folder of gap-validation.tsv.xz")
    options.add_argument("model", type=Path, help="the folder of a spaCy model")
    options.add_argument("--part", choices=["validation", "development"], default="validation")
    arguments = options.parse_args()
    rows = read_rows(arguments.data / f"gap-{arguments.part}.tsv.xz")
    parses = parse_rows(rows, arguments.model)
    print(f"GAP {arguments.part}, {len(rows)} passages, F1")
    print("our rules:                 ", score(rows, parses, rule_links))
    print("coreferee's rules, nearest:", score(rows, parses, nearest_by_coreferee(arguments.model)))


if __name__ == "__main__":
    main()
