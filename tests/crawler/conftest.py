import pytest
from xopen import xopen

from crawler.files import read_articles


@pytest.fixture
def read(tmp_path):
    """Writes a file, packed as its name says, and returns what is read from it."""

    def read(name, content, fields=None, **options):
        with xopen(tmp_path / name, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
        return list(read_articles([tmp_path / name], fields or {}, **options))

    return read
