"""Corrections tell whether they have lapsed, and quote no sentence."""

from storage.migrations.scripts import run_script

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    run_script(__file__)
