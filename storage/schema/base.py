"""The private schema, and the kinds of column that its tables share."""

from typing import Any

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Column,
    DateTime,
    ForeignKey,
    MetaData,
    Text,
)

PRIVATE = "broadsheet_private"

metadata = MetaData(schema=PRIVATE)

Moment = DateTime(timezone=True)
Words = ARRAY(Text)


def required(name: str, *args: Any, **options: Any) -> Column[Any]:
    return Column(name, *args, nullable=False, **options)


def id_key(name: str, *args: Any) -> Column[Any]:
    return Column(name, BigInteger, *args, primary_key=True, autoincrement=False)


def name_key(name: str) -> Column[Any]:
    return Column(name, Text, primary_key=True)


def article_key() -> Column[Any]:
    return id_key("article_id", ForeignKey("articles.article_id", ondelete="CASCADE"))
