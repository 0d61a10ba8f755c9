"""A view as data, from which its SQL and its comments are written."""

from typing import NamedTuple


class ViewColumn(NamedTuple):
    name: str
    expression: str
    comment: str


class View(NamedTuple):
    name: str
    comment: str
    source: str
    columns: tuple[ViewColumn, ...]

    @property
    def query(self) -> str:
        selected = ", ".join(f'{c.expression} AS "{c.name}"' for c in self.columns)
        return f"SELECT {selected} FROM {self.source}"


def columns_of(alias: str, **comments: str) -> tuple[ViewColumn, ...]:
    return tuple(ViewColumn(name, f"{alias}.{name}", text) for name, text in comments.items())
