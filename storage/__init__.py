"""Postgres: the schema, bulk reads and writes, the published views and the embedded server."""
