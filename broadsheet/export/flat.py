"""The formats that hold one sheet."""

import csv
from pathlib import Path

from broadsheet.values import as_csv_field, as_json
from storage.browsing.queries import Result
from storage.browsing.snapshot import Sheet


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
    from pyarrow import parquet  # Slow to import, and the other formats do without.

    from broadsheet.arrow import batches

    reader = batches(Result(list(sheet.columns), iter(sheet.rows), list(sheet.columns.values())))
    with parquet.ParquetWriter(path, reader.schema) as writer:
        for batch in reader:
            writer.write_batch(batch)
