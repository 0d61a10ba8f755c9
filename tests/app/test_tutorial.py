"""The tutorial's counts are the demo's."""

import re
from pathlib import Path

import pytest

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text()


@pytest.mark.parametrize("query", re.findall(r"```sql\n(.*?)\n```", TUTORIAL, re.DOTALL))
def test_each_query_gives_the_count_written_under_it(published, query):
    assert published.rows(query) == [(int(query.rpartition("-- ")[2]),)]
