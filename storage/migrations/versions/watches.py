"""Watches, with what they have seen and where they are sent."""

from storage.migrations.scripts import run_script

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    run_script(__file__)
