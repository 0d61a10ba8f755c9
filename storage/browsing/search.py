"""Ranks tables for a query, for `broadsheet tables` and the search page alike.

As in section 3.8 of the thesis, a table's score for a word is the sum over its local features (name
and patterns), global features (keywords) and entities that hold the word, and its score for a query
is the sum over the words.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from math import log
from typing import NamedTuple

from sqlalchemy import Connection, text

from discovery.english.lexicon import base_verb, is_common_word, lexicon
from discovery.english.related import related_words, slips
from discovery.english.words import FUNCTION_WORDS, PREPOSITIONS
from storage.browsing.entities import NAME_WORDS, named
from storage.schema import cells, columns, entities, facts, tables

_MOST_WORDS = 10
_YEAR = re.compile(r"(19|20)[0-9][0-9]")
_TYPO_LENGTHS = range(4, 25)
_ENTITY_WEIGHT = 6
# "Storm" is in the names of a team and of some people, but it hardly asks for them.
_COMMON_WORD_AS_NAME = 0.3
# Tables far behind the best share only a stray word with the query.
_CUT_OFF = 0.04

# The index marks a word A in the name, B in a pattern, C as a keyword and D in the description.
# A term that is only related to the word counts in names and patterns alone.
# A term such as "step_down" needs its particle in the name, as the index leaves such words out.
_BY_FEATURES = text(f"""
    WITH terms AS MATERIALIZED (
        SELECT stem, nullif(split_part(term, '_', 2), '') AS particle, max(nearness) AS nearness,
            array_to_tsvector(ARRAY[stem])::text::tsquery AS query
        FROM unnest(CAST(:terms AS text[]), CAST(:nearness AS float8[])) u (term, nearness),
            unnest(tsvector_to_array(to_tsvector('english', split_part(term, '_', 1)))) stem
        GROUP BY 1, 2
    ), hits AS (
        SELECT t.name, ln(2 + t.row_count) * nearness ^ 2.5 * (8 * ('A' = ANY(weights))::int
            + 2.5 * sqrt(cardinality(array_positions(weights, 'B')))
            + (nearness = 1)::int * (2 * ('C' = ANY(weights))::int + ('D' = ANY(weights))::int)
        ) AS score, 'A' = ANY(weights) OR nearness = 1 AND 'B' = ANY(weights) AS is_wording
        FROM {tables} t JOIN terms ON t.search @@ query, unnest(t.search) found
        WHERE found.lexeme = stem AND NOT t.withdrawn
            AND (particle IS NULL OR particle = ANY(string_to_array(t.name, '_')))
    )
    SELECT name, sqrt(sum(score ^ 2)), bool_or(is_wording) FROM hits GROUP BY name""")
_BY_KIND = text(f"""SELECT DISTINCT t.name, 3 * ln(2 + t.row_count)
    FROM {columns} k JOIN {tables} t USING (table_id) WHERE k.kind = :word AND NOT t.withdrawn""")
_BY_ENTITIES = text(f"""SELECT t.name, ln(1 + count(DISTINCT f.row_id))
    FROM {cells} c JOIN {facts} f USING (row_id) JOIN {tables} t USING (table_id)
    WHERE c.entity_id = ANY(ARRAY(
        SELECT entity_id FROM {entities} WHERE {NAME_WORDS} @@ plainto_tsquery('simple', :word)))
    AND NOT c.withdrawn AND f.published AND NOT f.withdrawn AND NOT t.withdrawn GROUP BY t.name""")
_NAMES_AMONG = text(f"""SELECT word FROM {entities}, unnest(tsvector_to_array({NAME_WORDS})) word
    WHERE {NAME_WORDS} @@ CAST(:any AS tsquery) AND word = ANY(:words) AND NOT withdrawn
    GROUP BY word ORDER BY count(*) DESC, word""")
_LIVE = text(f"SELECT count(*), bool_or(name = :name) FROM {tables} WHERE NOT withdrawn")


class Ranking(NamedTuple):
    tables: list[str]
    # The query's words as they were understood, and those of them that were taken for typos.
    words: list[str]
    corrected: dict[str, str]
    # For each table, the words that found it as names.
    names: dict[str, list[str]]
    # These had no part in the ranking.
    years: list[str]
    ignored: list[str]


class _Found(NamedTuple):
    """The tables that a word finds, and those of them in which it is a name."""

    scores: Mapping[str, float]
    as_name: Set[str]


def search(connection: Connection, query: str) -> Ranking:
    name = "_".join(query.lower().split()).removeprefix("discovered.")
    total, is_a_name = connection.execute(_LIVE, {"name": name}).one()
    scores: defaultdict[str, float] = defaultdict(float)
    matched: Counter[str] = Counter()
    typed, corrected, names = _words(query), {}, defaultdict(list)
    years = sorted(filter(_YEAR.fullmatch, typed))
    if years and typed[1:] and named(connection, " ".join(typed), 1):  # "Euro 2024"
        years = []
    words = [word for word in typed if word not in years]
    words, ignored = words[:_MOST_WORDS], words[_MOST_WORDS:]
    for word in words:
        found = _found(connection, word)
        if not found.scores and (meant := _meant(connection, word)):
            corrected[word], found = meant
        if not found.scores:
            ignored.append(word)
        # The weight of a feature falls with the number of tables that have it.
        rarity = log(1 + total / max(1, len(found.scores)))
        for table, score in found.scores.items():
            scores[table] += rarity * score
            matched[table] += 1
        for table in found.as_name:
            names[table].append(corrected.get(word, word))
    scores.update({table: score * matched[table] for table, score in scores.items()})
    least = _CUT_OFF * max(scores.values(), default=0)
    ranked = sorted((t for t in scores if scores[t] >= least), key=lambda t: (-scores[t], t))
    ranked = list(dict.fromkeys([name, *ranked])) if is_a_name else ranked
    understood = [corrected.get(word, word) for word in words]
    return Ranking(ranked, understood, corrected, dict(names), years, ignored)


def _words(query: str) -> list[str]:
    """Without accents or function words, and with "stepped down" as the one word "step_down"."""
    plain = re.sub(r"[\u0300-\u036f.]|['’]s\b", "", unicodedata.normalize("NFKD", query))
    words: list[str] = []
    for typed in re.findall(r"[^\W_]+", plain):
        word = typed.lower()
        if word not in FUNCTION_WORDS or (typed.isupper() and len(typed) > 1):  # "US", "WHO"
            words.append(word)
        elif words and word in PREPOSITIONS:
            phrasal = f"{base_verb(words[-1])}_{word}"
            words += [phrasal] if phrasal in lexicon().verbs else []
    return list(dict.fromkeys(words))


def _found(connection: Connection, word: str) -> _Found:
    terms = {} if word in FUNCTION_WORDS else related_words(word) | {word: 1.0}
    as_name = _ENTITY_WEIGHT * (_COMMON_WORD_AS_NAME if is_common_word(word) else 1)
    parameters = {"word": word, "terms": list(terms), "nearness": list(terms.values())}
    features, kinds, naming = (
        connection.execute(query, parameters).all()
        for query in (_BY_FEATURES, _BY_KIND, _BY_ENTITIES)
    )
    scores: defaultdict[str, float] = defaultdict(float)
    for lines, weight in ((features, 1), (kinds, 1), (naming, as_name)):
        for table, score, *_ in lines:
            scores[table] += weight * score
    worded = {table for table, _, is_wording in features if is_wording and is_common_word(word)}
    named_in = {table for table, _ in naming} - worded
    return _Found({table: score for table, score in scores.items() if score}, named_in)


def _meant(connection: Connection, typed: str) -> tuple[str, _Found] | None:
    """The word one slip away that finds the best table, with its scores."""
    if len(typed) not in _TYPO_LENGTHS or not typed.isalpha() or is_common_word(typed):
        return None
    near = sorted(slips(typed))
    names = connection.scalars(_NAMES_AMONG, {"any": " | ".join(near), "words": near}).all()
    # People more often drop or swap a letter than add one, so the longer words are tried first.
    common = sorted(filter(is_common_word, near), key=len, reverse=True)
    tried = [(word, _found(connection, word)) for word in dict.fromkeys([*common[:3], *names[:2]])]
    hits = [(word, found) for word, found in tried if found.scores]
    return max(hits, key=lambda hit: max(hit[1].scores.values()), default=None)


def warm_up() -> None:
    """Load the lexicon and the vectors, which the first search would else wait for."""
    related_words("search")
