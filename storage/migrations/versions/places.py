"""Places, dollars and the count of planned rows. The next run starts afresh, and fills them."""

from storage.migrations.scripts import run_script

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    run_script(__file__)
