"""The language of a page's text."""

from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from crawler.pages.metadata import words_of

_ONLY_ENGLISH = frozenset(
    words_of("the and that with from this have were said which their would they who about")
)


def language_of(blocks: list[str]) -> str | None:
    """An ISO 639 code, or None for a text that shows none, such as a table of figures."""
    sample = " ".join(blocks)[:3000]
    if not (words := words_of(sample)):
        return None
    # Most crawls see only plain English, and so never load the model: 100 MB in each parser.
    if sum(word in _ONLY_ENGLISH for word in words) > 0.08 * len(words):
        return "en"
    code: str = _identifier().classify(sample)[0]
    return None if code in ("und", "zxx") else code


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True, min_confidence=0.3)
