"""Trained extractors."""

from sqlalchemy import ARRAY, Column, Integer, LargeBinary, Table, Text, func

from storage.schema.base import Moment, Words, metadata, name_key, required

models = Table(
    "extractors",
    metadata,
    name_key("name"),
    Column("version", Integer, primary_key=True, autoincrement=False),
    required("method", Text),
    required("roles", Words),
    required("trained_at", Moment, server_default=func.now()),
    required("trained_on", ARRAY(LargeBinary), comment="A digest of each article's text."),
    required("model", LargeBinary),
)
