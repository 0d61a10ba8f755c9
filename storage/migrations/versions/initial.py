"""The private tables, and the two schemas that users see."""

from alembic import op

from storage.comments import write_comments
from storage.news_views import NEWS_VIEWS
from storage.schema import metadata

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
