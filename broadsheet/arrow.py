"""Rows from the database as Arrow, for the Python API and Parquet files alike."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import pyarrow as pa

from broadsheet.values import as_json, as_text, distinct
from storage.browsing.queries import Result

_ROWS_A_BATCH = 20_000
_TYPES = {
    **dict.fromkeys(("int2", "int4", "int8"), pa.int64()),
    # pandas would hold decimals as objects, which it can neither plot nor describe.
    **dict.fromkeys(("float4", "float8", "numeric"), pa.float64()),
    "bool": pa.bool_(),
    "bytea": pa.binary(),
    "date": pa.date32(),
    "interval": pa.duration("us"),
    "time": pa.time64("us"),
    "timestamp": pa.timestamp("us"),
    "timestamptz": pa.timestamp("us", "UTC"),
}
_CONVERTERS: dict[str, Callable[[Any], Any]] = {"numeric": float, "json": as_json, "jsonb": as_json}


def batches(result: Result) -> pa.RecordBatchReader:
    """Types follow the columns' own, whatever the rows hold. One that Arrow lacks becomes text."""
    kinds = [re.sub(r"\(.*\)", "", kind) for kind in result.types]
    schema = pa.schema(zip(distinct(result.columns), map(_arrow_type, kinds), strict=True))
    converters = [_converter(kind) for kind in kinds]

    def each() -> Iterator[pa.RecordBatch]:
        while rows := list(islice(result.rows, _ROWS_A_BATCH)):
            columns = zip(converters, zip(*rows, strict=True), strict=True)
            yield pa.record_batch([_converted(*column) for column in columns], schema=schema)

    return pa.RecordBatchReader.from_batches(schema, each())


def _arrow_type(kind: str) -> pa.DataType:
    if kind.endswith("[]"):
        return pa.list_(_arrow_type(kind.removesuffix("[]")))
    return _TYPES.get(kind, pa.string())


def _converter(kind: str) -> Callable[[Any], Any] | None:
    if kind.endswith("[]"):
        of_items = _converter(kind.removesuffix("[]"))
        return lambda items: _converted(of_items, items)
    return _CONVERTERS.get(kind, None if kind in _TYPES else as_text)


def _converted(convert: Callable[[Any], Any] | None, values: Any) -> Any:
    return [None if value is None else convert(value) for value in values] if convert else values
