"""Articles that supersede others, and purged ones."""

from storage.migrations.scripts import run_script

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    run_script(__file__)
