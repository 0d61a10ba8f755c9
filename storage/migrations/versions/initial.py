"""The private tables, and the two schemas that users see."""

from storage.migrations.scripts import run_script

revision = "0001"
down_revision = None


def upgrade() -> None:
    run_script(__file__)
