"""Work on single articles, saved batch by batch. A recipe is a digest of the settings used."""

from sqlalchemy import (
    BigInteger,
    Column,
    Date,
    LargeBinary,
    Table,
    Text,
)

from storage.schema.base import article_key, metadata, name_key, required

sketches = Table(
    "sketches",
    metadata,
    article_key(),
    Column("day", Date, index=True),
    required("sketch", LargeBinary),
    Column("copy_of", BigInteger),
    Column("rules", Text, comment="The fingerprint of the code that made it."),
)

parses = Table(
    "parses", metadata, article_key(), required("recipe", Text), required("parse", LargeBinary)
)

readings = Table(
    "readings",
    metadata,
    article_key(),
    required("recipe", Text),
    required("rules", Text, comment="The fingerprint of the code that read it."),
    required("reading", LargeBinary),
)

extractions = Table(
    "extractions",
    metadata,
    article_key(),
    name_key("extractor"),
    required("recipe", Text),
    required("fillers", LargeBinary),
)
