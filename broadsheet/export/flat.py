"""The formats that hold one sheet."""

import csv
from itertools import islice
from pathlib import Path

from broadsheet.values import as_csv_field, as_json
from storage.browsing.snapshot import Sheet

_ROWS_A_GROUP = 20_000


def write_csv(path: Path, sheet: Sheet) -> None:
    # Without the byte-order mark, Excel takes the file for Windows-1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(sheet.columns)
        writer.writerows(map(as_csv_field, row) for row in sheet.rows)


def write_jsonl(path: Path, sheet: Sheet) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for row in sheet.rows:
            file.write(as_json(dict(zip(sheet.columns, row, strict=True))) + "\n")


def write_parquet(path: Path, sheet: Sheet) -> None:
    import pyarrow as pa  # Slow to import, and the other formats do without.
    from pyarrow import parquet

    types = {
        **dict.fromkeys(("int4", "int8"), pa.int64()),
        **dict.fromkeys(("float8", "numeric"), pa.float64()),
        "date": pa.date32(),
        "timestamptz": pa.timestamp("us", "UTC"),
    }
    schema = pa.schema((name, types.get(kind, pa.string())) for name, kind in sheet.columns.items())
    converters = [{"numeric": float, "json": as_json}.get(k) for k in sheet.columns.values()]
    rows = iter(sheet.rows)
    with parquet.ParquetWriter(path, schema) as writer:
        while group := list(islice(rows, _ROWS_A_GROUP)):
            columns = [
                [convert(value) if convert and value is not None else value for value in column]
                for convert, column in zip(converters, zip(*group, strict=True), strict=True)
            ]
            writer.write_table(pa.table(columns, schema=schema))
