"""Tables on request: users' marks, the saved requests, and the passages that were read for them."""

from sqlalchemy import Boolean, Column, LargeBinary, Table, Text, func

from storage.schema.base import Moment, article_key, id_key, metadata, name_key, required

marks = Table(
    "marks",
    metadata,
    name_key("words"),
    id_key("key"),
    required("mark", LargeBinary),
    required("marked_at", Moment, server_default=func.clock_timestamp()),
)

requests = Table(
    "requests",
    metadata,
    name_key("name"),
    required("words", Text),
    Column("request", LargeBinary, comment="NULL once it is forgotten."),
    required("is_due", Boolean, comment="It has yet to be applied to the stored news."),
)

passages = Table(
    "passages",
    metadata,
    name_key("words"),
    article_key(),
    required("recipe", Text),
    required("reading", LargeBinary, comment="Empty if the article has no such passage."),
    required("read_at", Moment, server_default=func.now()),
)
