"""One catalogue and its strays take the place of the senses. The next run learns them."""

from storage.migrations.scripts import run_script

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    run_script(__file__)
