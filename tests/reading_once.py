"""The real parser and reader, asked about each text once in a test run."""

from contextlib import contextmanager
from functools import cache

import joblib
import msgspec
import pytest

from discovery.parsing import parser
from discovery.reader.reading import Reader


@cache
class _RememberingParser(parser.SentenceParser):
    """Loaded once a process, whatever settings the tests go through."""

    def __init__(self, model):
        super().__init__(model)
        self._known = {}

    def parse(self, sentences):
        sentences = list(sentences)
        self._known |= super().parse(each for each in sentences if each not in self._known)
        return {each: self._known[each] for each in sentences}


def _answer(question, work):
    return work()


@contextmanager
def reading_once(folder):
    """Processes that give the same folder share their readings."""
    answer, read = joblib.Memory(folder, verbose=0).cache(_answer, ignore=["work"]), Reader.read

    def remembered(reader, *arguments):
        question = msgspec.msgpack.encode([reader.manifest, arguments])
        return answer(question, lambda: read(reader, *arguments))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parser, "SentenceParser", _RememberingParser)
        patch.setattr(Reader, "read", remembered)
        yield
