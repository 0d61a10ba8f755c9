"""The runs, and what each changed."""

from sqlalchemy import (
    BigInteger,
    Column,
    Date,
    Identity,
    Integer,
    Table,
    Text,
    func,
)

from storage.schema.base import Moment, metadata, required

runs = Table(
    "runs",
    metadata,
    Column("run_id", BigInteger, Identity(), primary_key=True),
    required("kind", Text),
    Column("key", Text, unique=True, comment="A scheduler's name for it, which a retry repeats."),
    Column("first_day", Date),
    Column("last_day", Date),
    required("started_at", Moment, server_default=func.now()),
    Column("finished_at", Moment),
    Column("error", Text),
    required("articles", Integer, server_default="0"),
)

changes = Table(
    "changes",
    metadata,
    required("run_id", BigInteger, index=True),
    required("table_id", BigInteger),
    Column("row_id", BigInteger, index=True),
    required("change", Text),
    Column("column_name", Text),
    Column("old_value", Text),
    Column("new_value", Text),
)
