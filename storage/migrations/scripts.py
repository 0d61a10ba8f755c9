"""A revision's statements are plain SQL, so that they stay as they are when the code moves on."""

from pathlib import Path

from alembic import op

from storage.bulk import driver


def run_script(revision_file: str) -> None:
    """Run the .sql file that lies beside a revision."""
    driver(op.get_bind()).execute(Path(revision_file).with_suffix(".sql").read_bytes())
