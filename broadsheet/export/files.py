"""Which sheets go into which files."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from broadsheet.errors import SettingsError
from broadsheet.export.flat import write_csv, write_jsonl, write_parquet
from broadsheet.export.sqlite import write_sqlite
from broadsheet.export.xlsx import write_xlsx
from storage.browsing.snapshot import Sheet, Snapshot

_ONE_SHEET = {"csv": write_csv, "jsonl": write_jsonl, "parquet": write_parquet}
_MANY_SHEETS = {"xlsx": write_xlsx, "sqlite": write_sqlite}
_OTHER_SUFFIXES = {"ndjson": "jsonl", "db": "sqlite", "sqlite3": "sqlite"}
_SUPPORT = ("evidence", "about", "articles")
FORMATS = (*_MANY_SHEETS, *_ONE_SHEET)


def files_for(path: Path, articles: bool = False, tables: Sequence[str] = ()) -> list[Path]:
    """`path`, and the files beside it where the format holds only one sheet."""
    if _format(path) in _MANY_SHEETS:
        return [path]
    beside = list(_SUPPORT if articles else _SUPPORT[:-1])
    if len(tables) > 1:
        beside += (f"{name}.table" if name in _SUPPORT else name for name in tables)
    return [path, *(path.with_suffix(f".{name}{path.suffix}") for name in beside)]


def write_export(snapshot: Snapshot, path: Path, articles: bool = False) -> None:
    """Files appear only when all are complete, so a failure leaves earlier ones as they were."""
    tables = [selection.table.name for selection in snapshot.selections]
    form, targets = _format(path), files_for(path, articles, tables)
    support = [snapshot.evidence(), snapshot.about(), *([snapshot.articles()] if articles else [])]
    with TemporaryDirectory(dir=path.parent, prefix=".broadsheet-") as scratch:
        drafts = [Path(scratch) / target.name for target in targets]
        if form in _MANY_SHEETS:
            _MANY_SHEETS[form](drafts[0], _together(snapshot, [*support, *snapshot.catalog()]))
        else:
            own = list(snapshot.tables())
            sheets = [*own, *support] if len(own) == 1 else [snapshot.all_rows(), *support, *own]
            for draft, sheet in zip(drafts, sheets, strict=True):
                _ONE_SHEET[form](draft, sheet)
        for draft, target in zip(drafts, targets, strict=True):
            draft.replace(target)


def write_one_file(snapshot: Snapshot, path: Path) -> None:
    """For one table: the whole export if the format holds it, else the rows alone."""
    if write := _ONE_SHEET.get(_format(path)):
        write(path, next(snapshot.tables()))
    else:
        write_export(snapshot, path)


def _together(snapshot: Snapshot, support: list[Sheet]) -> Iterator[Sheet]:
    """The news may well give a table the name `evidence`. It keeps it."""
    yield from snapshot.tables()
    taken = {selection.table.name for selection in snapshot.selections}
    yield from (s._replace(name=f"{s.name}_") if s.name in taken else s for s in support)


def _format(path: Path) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    form = _OTHER_SUFFIXES.get(suffix, suffix)
    if form not in FORMATS:
        raise SettingsError(f"Cannot tell the format of {path}. End it in .{', .'.join(FORMATS)}.")
    return form
