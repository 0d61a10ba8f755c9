"""Places have a country and a position. The next run starts afresh, and so finds them."""

from storage.migrations.scripts import run_script

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    run_script(__file__)
