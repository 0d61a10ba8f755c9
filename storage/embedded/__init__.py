"""A private PostgreSQL server that lives in one folder."""

from storage.embedded.server import EmbeddedServer

__all__ = ["EmbeddedServer"]
