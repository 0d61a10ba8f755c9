"""Parquet files."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from crawler.files.fields import Fields, Record, Records, flattened
from crawler.files.opening import open_bytes


def parquet(path: Path, fields: Fields) -> Records:
    import pyarrow.parquet

    with open_bytes(path) as stream:
        file = pyarrow.parquet.ParquetFile(stream)
        found = fields.keys(tuple(file.schema_arrow.names))
        # Otherwise any column may hold them, or have them nested in it.
        is_known = found["text"] and found["published"]
        columns = [key for keys in found.values() for key in keys] if is_known else None
        batches = file.iter_batches(batch_size=500, columns=columns)
        rows = (row for batch in batches for row in python_rows(batch))
        yield from enumerate(map(flattened, rows), 1)


def python_rows(batch: Any) -> Iterator[Record]:
    """pandas keeps nanoseconds, which a datetime cannot. Hive and Impala write text as bytes."""
    import pyarrow

    kinds = [
        field.with_type(pyarrow.timestamp("us", field.type.tz))
        if pyarrow.types.is_timestamp(field.type)
        else field
        for field in batch.schema
    ]
    for row in batch.cast(pyarrow.schema(kinds), safe=False).to_pylist():
        yield {key: _decoded(value) for key, value in row.items()}


def _decoded(value: object) -> object:
    with suppress(UnicodeDecodeError):
        return value.decode() if isinstance(value, bytes) else value
    return value
