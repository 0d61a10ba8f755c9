"""What one run leaves for the next. All of it can be made again from the analyses."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Index, LargeBinary, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY

from storage.schema.base import article_key, id_key, metadata, name_key, required

Numbers = ARRAY(BigInteger)

waiting = Table(
    "waiting",
    metadata,
    article_key(),
    Column("day", Date),
    comment="Sketched articles that the tables below do not take into account.",
)

states = Table(
    "states",
    metadata,
    required("recipe", Text, comment="The one that the tables below were made with."),
    required("version", BigInteger, comment="Rises whenever they change."),
    comment="One line.",
)

tallies = Table(
    "tallies",
    metadata,
    Column("digest", LargeBinary, primary_key=True, comment="Of the subject that is counted."),
    required("counts", LargeBinary),
)

catalogues = Table("catalogues", metadata, required("catalogue", LargeBinary), comment="One line.")

strays = Table(
    "strays",
    metadata,
    required("event_id", BigInteger, index=True),
    required("table_key", BigInteger),
    required("vector", LargeBinary),
    required("is_firm", Boolean),
    Index("strays_by_table", "table_key", "is_firm"),
    comment="Reports that no table holds firmly, and arguments that no column does.",
)

traces = Table(
    "traces",
    metadata,
    id_key("event_id"),
    required("tables", Numbers),
    required("facts", Numbers),
    required("ties", Numbers),
    # Each look-up would read the whole list of pending entries.
    *(
        Index(f"traces_{name}", name, postgresql_using="gin", postgresql_with={"fastupdate": "off"})
        for name in ("tables", "facts")
    ),
)

drafts = Table(
    "drafts",
    metadata,
    name_key("stage"),
    required("basis", LargeBinary, comment="A digest of all that the draft was made from."),
    required("draft", LargeBinary),
    comment="What one task of a scheduled run hands to the next.",
)
