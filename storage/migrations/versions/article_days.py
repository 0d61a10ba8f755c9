"""Each day's articles are counted as they are stored."""

from storage.migrations.scripts import run_script

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    run_script(__file__)
