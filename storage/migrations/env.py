"""Alembic's entry point, run on the connection that `upgrade` hands it."""

from alembic import context

from storage.schema import PRIVATE, metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table_schema=PRIVATE,
)
with context.begin_transaction():
    context.run_migrations()
