"""Verdicts follow their rows through a merger of tables, and users can give an entity its type."""

from storage.migrations.scripts import run_script

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    run_script(__file__)
