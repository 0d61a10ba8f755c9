"""Removing an article or a source."""

from sqlalchemy import Connection, text

from discovery.corrections.records import RemoveArticle, RemoveSource
from discovery.corrections.typed import read_text
from storage.corrections.log import Entry
from storage.errors import StorageError

_ARTICLE = text("SELECT source FROM news.articles WHERE article_id = :id")
_SOURCE = text("SELECT min(source) FROM news.articles WHERE lower(source) = lower(:name)")


def remove_article(connection: Connection, article_id: int) -> Entry:
    article = connection.execute(_ARTICLE, {"id": article_id}).first()
    if not article:
        raise StorageError(f"There is no article {article_id} in news.articles.")
    # Its headline may be the very thing that must not be shown.
    summary = f"Removed article {article_id}" + (f" of {article.source}" if article.source else "")
    return Entry(RemoveArticle(article_id), summary, article_id=article_id)


def remove_source(connection: Connection, name: str) -> Entry:
    read_text(name)
    source = connection.scalar(_SOURCE, {"name": name.strip()})
    if not source:
        raise StorageError(f"No article in news.articles has the source {name!r}.")
    return Entry(RemoveSource(source), f"Removed the source {source}", source=source)
