"""A table on request, as the API's own process makes it."""

from collections.abc import Sequence

import pyarrow as pa

from broadsheet.arrow import batches
from broadsheet.home import Home


def ask_on(
    home: Home, words: str, columns: Sequence[str], save: str | None, doubtful: bool
) -> pa.Table:
    # Imported here, since the user's own process needs none of these slow modules.
    from broadsheet.steps.ask_for import ask_for

    return batches(ask_for(home, words, columns, save, doubtful)).read_all()
