"""The trained coreference back end: coreferee, run on the trees that are already parsed."""

import io
import shlex
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Span

from discovery.entities.document import Document
from discovery.errors import DiscoveryError
from discovery.parsing.parse import Link

_ALREADY_RUN = ("tagger", "parser", "ner", "senter")
_OR_RULES = 'or set coreference = "rules".'


def spacy_doc(nlp: Language, document: Document) -> Doc:
    """All sentences as one text, token for token, with spaCy's lemmas and morphology added."""
    tokens = [token for sentence in document.sentences for token in sentence.tokens]
    index = {token: i for i, token in enumerate(tokens)}
    doc = Doc(
        nlp.vocab,
        words=[token.word for token in tokens],
        spaces=[token.sentence.text[token.end : token.end + 1] in " " for token in tokens],
        tags=[token.tag for token in tokens],
        heads=[index[token.head] for token in tokens],
        deps=[token.dep for token in tokens],
    )
    doc.set_ents(
        [
            Span(doc, index[sentence.tokens[first]], index[sentence.tokens[end - 1]] + 1, label)
            for sentence in document.sentences
            for first, end, label in set(sentence.names.values())
        ]
    )
    return nlp(doc, disable=_ALREADY_RUN)


def _commands(*packages: str) -> str:
    """How to get the weights. coreferee fetches them with pip, which uv's environments lack."""
    python = shlex.quote(sys.executable)
    installer = f"{python} -m pip install"
    if not find_spec("pip"):
        installer, packages = f"uv pip install --python {python}", (*packages, "pip")
    first = f"`{installer} {' '.join(packages)}` and " if packages else ""
    return f"{first}`{python} -m coreferee install en`"


class Coreferee:
    def __init__(self, model: Path) -> None:
        try:
            from coreferee.errors import CorefereeError
            from coreferee.manager import CorefereeManager
        except ImportError as error:
            raise DiscoveryError(
                "coreferee is not installed. On Python 3.13 or earlier, "
                f"run {_commands('coreferee')}, {_OR_RULES}"
            ) from error
        self._nlp = spacy.load(model, exclude=_ALREADY_RUN)
        try:
            # coreferee prints each error before raising it. Its pipe is not used, because that
            # swallows failures and leaves half-built chains.
            with redirect_stdout(io.StringIO()):
                self._annotator = CorefereeManager.get_annotator(self._nlp)
        except CorefereeError as error:
            # Missing weights and an unsupported model raise the same class.
            if "coreferee install" in str(error):
                raise DiscoveryError(
                    "coreferee's English weights are missing or outdated. "
                    f"Run {_commands()}, {_OR_RULES}"
                ) from error
            name = "{lang}_{name} {version}".format_map(self._nlp.meta)
            raise DiscoveryError(
                f"coreferee cannot work with the spaCy model {name}. Use en_core_web_md 3.8 "
                f"and run {_commands()}, {_OR_RULES}"
            ) from error

    def __call__(self, document: Document) -> list[Link]:
        places = [token.position for sentence in document.sentences for token in sentence.tokens]
        if not places:
            return []
        with self._nlp.memory_zone():
            doc = self._annotator.annotate(spacy_doc(self._nlp, document))
            # "They" for "Ann and Bo" is left alone: two links would make the two one person.
            return [
                Link(places[token.i], places[heads[0].i])
                for token in doc
                if len(heads := doc._.coref_chains.resolve(token) or []) == 1
            ]
