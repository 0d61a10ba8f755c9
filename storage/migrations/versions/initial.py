"""The private tables, and the two schemas that users see."""

from alembic import op

from storage.schema import metadata
from storage.views.comments import write_comments
from storage.views.news import NEWS_VIEWS

revision = "0001"
down_revision = None


def upgrade() -> None:
    connection = op.get_bind()
    metadata.create_all(connection, checkfirst=False)
    op.execute("CREATE SCHEMA discovered")
    op.execute("COMMENT ON SCHEMA discovered IS 'One view for each kind of event.'")
    op.execute("CREATE SCHEMA news")
    op.execute("COMMENT ON SCHEMA news IS 'The catalogue, facts, evidence and articles.'")
    for view in NEWS_VIEWS:
        op.execute(f"CREATE VIEW news.{view.name} AS {view.query}")
    write_comments(connection, "news", NEWS_VIEWS)
