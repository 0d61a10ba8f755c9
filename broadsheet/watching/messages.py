"""One message for all that an address has yet to be told."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from broadsheet.watching.entries import Entry, counts
from storage.watching.notices import Tally
from storage.watching.watches import Watch

_CAUTION = "A program read this from the news. Read the sentences before you publish."
# Without @, brackets or quotes, which a chat would take for markup.
_KEPT_IN_URLS = ":/?#&=%+,;~!$"
# In a chat, these would call everyone, or make a link of words that hide where it leads.
_DEFUSED = str.maketrans({"<": "‹", ">": "›", "@": "＠", "[": "(", "]": ")"})


class Message(NamedTuple):
    title: str
    body: str


def message_of(
    watch: Watch, subject: str, entries: Sequence[Entry], most_characters: int, is_chat: bool
) -> Message:
    """Entries that do not fit are counted, and left to the feed."""
    title = f"{watch.name}: {counts(watch, Tally.total(entry.tally for entry in entries))}"
    foot = f"You watch {subject}. {_CAUTION}"

    def rest(number: int) -> str:
        return (
            f"And {number:,} more: see the page Watches, or `broadsheet watch feed {watch.name}`."
        )

    room = most_characters - len(title) - len(foot) - len(rest(len(entries))) - len("\r\n") * 3
    blocks: list[str] = []
    for block in map(_block, entries):
        room -= len(block) + len("\n\n")
        if room < 0:
            blocks.append(rest(len(entries) - len(blocks)))
            break
        blocks.append(block)
    body = "\n\n".join([*blocks, foot])
    return Message(title, body.translate(_DEFUSED) if is_chat else body)


def _block(entry: Entry) -> str:
    link = [quote(entry.url, _KEPT_IN_URLS)] if entry.url else []
    row = [f"Row {entry.row_id}"] if entry.row_id else []
    return "\n".join([entry.title, *entry.lines, *link, *row])
