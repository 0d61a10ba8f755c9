"""What a user gives an extractor to learn from: roles, classes, seeds and labelled articles."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from broadsheet.extractors.keys import Key
from broadsheet.extractors.texts import load_articles
from crawler.errors import InputError
from crawler.files.answers import read_text, role_name
from crawler.text import one_line
from discovery.english.lexicon import noun, singular
from discovery.extractors.classes import CLASS_NAMES
from discovery.extractors.heads import plain_words
from discovery.extractors.patterns import is_pattern


def role_classes(given: Sequence[str]) -> dict[str, list[str]]:
    """Each is "ROLE", or "ROLE=CLASS,CLASS"."""
    classes: dict[str, list[str]] = {}
    for argument in given:
        role, _, names = argument.partition("=")
        if not role_name(role):
            raise InputError(f"--role {one_line(argument)!r} names no role.")
        classes.setdefault(role_name(role), []).extend(names.lower().replace(",", " ").split())
    return classes


def check_classes(classes: Mapping[str, Sequence[str]], keys: Sequence[Key]) -> None:
    """A word that is no class must be a noun of English, or a name from the articles."""
    odd = [
        (role, name)
        for role, names in classes.items()
        for name in names
        if name not in CLASS_NAMES and not noun(singular(name))
    ]
    words = {word for key in keys for word in plain_words(key.article.text)} if odd else set()
    for role, name in odd:
        if name not in words:
            choices = get_close_matches(name, CLASS_NAMES, n=1) or CLASS_NAMES
            raise InputError(
                f"{one_line(name)!r}, given for the role {one_line(role)!r}, is neither a class "
                f"nor a word of the articles. Try {', '.join(choices)}."
            )


def read_seeds(path: Path) -> list[str]:
    """One pattern a line."""
    lines = [line.strip() for line in read_text(path).splitlines()]
    for number, line in enumerate(lines, 1):
        if line and not is_pattern(line):
            raise InputError(
                f"{one_line(path)}, line {number}: {one_line(line)!r} is no pattern. "
                "Write it like '<subject> was recalled' or 'recall of <np>'."
            )
    return list(filter(None, lines))


def relevance_keys(
    relevant: Sequence[Path], irrelevant: Sequence[Path], fields: Mapping[str, str]
) -> list[Key]:
    wanted, others = load_articles(relevant, fields), load_articles(irrelevant, fields)
    texts = {article.text for article in wanted}
    if both := next((article for article in others if article.text in texts), None):
        name = one_line(both.external_id or both.url or both.text, 60)
        raise InputError(f"The article {name!r} is given as both relevant and irrelevant.")
    return [Key(article, True) for article in wanted] + [Key(article) for article in others]
