"""A text file as one article."""

import re
from pathlib import Path

from crawler.errors import Refused
from crawler.files.fields import MAX_TEXT_CHARS, Fields, Records
from crawler.files.opening import name_and_format, open_text, unless_decoded

# The lines with which news archives part the articles of one download.
_DIVIDER = re.compile(
    r"^[ \t\f]*(\d+ of \d+ documents|document \d+ of \d+|end of document|document \w{20,25})$",
    re.IGNORECASE | re.MULTILINE,
)


def plain_text(path: Path, fields: Fields) -> Records:
    with open_text(path) as file:
        text = file.read(MAX_TEXT_CHARS + 1)
    if len(text) > MAX_TEXT_CHARS:
        raise Refused("too long", f"a text file is one article of up to {MAX_TEXT_CHARS:,} letters")
    text = "\n".join(map(str.rstrip, text.strip().split("\n")))
    if (count := len(_DIVIDER.findall(text))) > 1:
        advice = "download them as a spreadsheet, or give each a file of its own"
        raise Refused("several articles", f"the file holds {count:,}; {advice}")
    yield 0, unless_decoded(text) or {"id": name_and_format(path)[0], "text": text}
