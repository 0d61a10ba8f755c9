"""Sketches outlive a rebuild, and a night finds namesakes and changed rows without a search."""

from storage.migrations.scripts import run_script

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    run_script(__file__)
