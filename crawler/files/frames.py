"""Articles that a program holds in memory."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from crawler.errors import InputError, Refused
from crawler.files.fields import Record, Records, flattened
from crawler.files.parquet import python_rows

_ADVICE = "give each article as a dict, and each path as an argument of its own"
_DEEPEST = 5
_MISSING = ("NAType", "NaTType")


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """Rows of built-in values, which another process can read without the caller's libraries.

    If `numbered`, an article with no id takes its position, from 0.
    """

    name: str
    rows: list[Any]
    numbered: bool = False

    def __str__(self) -> str:
        return self.name

    def records(self) -> Records:
        for line, row in enumerate(self.rows, 1):
            is_record = isinstance(row, dict)
            yield line, flattened(row) if is_record else Refused("not a record", _ADVICE)


def frame_of(data: Any, numbered: bool = False) -> Frame:
    """From a pandas or Polars DataFrame, an Arrow table, or any number of dicts."""
    name = type(data).__name__
    return Frame(f"<{name}>", [_plain(row) for row in _rows(data, name)], numbered)


def _rows(data: Any, name: str) -> Iterable[Any]:
    if hasattr(data, "itertuples"):
        return _pandas_rows(data)
    # A Series streams too, but has no columns.
    if hasattr(data, "__arrow_c_stream__") and (
        hasattr(data, "schema") or hasattr(data, "columns")
    ):
        import pyarrow

        batches = pyarrow.RecordBatchReader.from_stream(data)
        return (row for batch in batches for row in python_rows(batch))
    if isinstance(data, Iterable) and not isinstance(data, str | bytes | Mapping):
        return data
    advice = "Call its collect() first" if name == "LazyFrame" else "Give a DataFrame or dicts"
    raise InputError(f"Cannot read articles from a {name}. {advice}.")


def _pandas_rows(frame: Any) -> Iterator[Record]:
    """Not through Arrow, which refuses a column of mixed types."""
    # An index may hold the ids or the dates, but one with no name mostly counts the rows.
    if any(name is not None for name in frame.index.names) or frame.index.dtype.kind == "M":
        frame = frame.reset_index(allow_duplicates=True)
    # Of two columns with one name the first wins, as in a file.
    frame = frame.loc[:, ~frame.columns.duplicated()]
    return (dict(zip(frame.columns, row, strict=True)) for row in frame.itertuples(False, None))


def _plain(value: Any, depth: int = _DEEPEST) -> Any:
    """As a JSON file would hold it. Times are written out, with their zones."""
    if value is None or not depth or type(value).__name__ in _MISSING:
        return None
    if isinstance(value, float):
        return float(value) if value == value else None
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    if isinstance(value, Mapping):
        return {str(key): _plain(inner, depth - 1) for key, inner in value.items()}
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
        return [_plain(inner, depth - 1) for inner in value]
    return value if type(value) in (str, int, bool) else str(value)
