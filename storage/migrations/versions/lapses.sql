-- Nothing reads these quotations any more, so a purge would not reach them.
UPDATE broadsheet_private.corrections SET detail = detail - 'wrong' WHERE detail ? 'wrong';

ALTER TABLE broadsheet_private.corrections ADD COLUMN lapsed_in BIGINT;
COMMENT ON COLUMN broadsheet_private.corrections.lapsed_in
    IS 'The run since which its subject is not found.';

CREATE OR REPLACE VIEW news.corrections AS SELECT
    c.correction_id AS "correction_id",
    c.detail ->> 'action' AS "action",
    c.summary AS "summary",
    c.reason AS "reason",
    t.name AS "table_name",
    c.row_id AS "row_id",
    c.entity_id AS "entity_id",
    c.article_id AS "article_id",
    c.source AS "source",
    c.made_at AS "made_at",
    c.undone_at AS "undone_at",
    c.lapsed_in IS NOT NULL AND c.undone_at IS NULL AS "lapsed"
FROM broadsheet_private.corrections c LEFT JOIN broadsheet_private.tables t USING (table_id);
COMMENT ON COLUMN news.corrections.lapsed
    IS 'Whether it is in force, but its row, column, table or entity is no longer found.';

COMMENT ON COLUMN news.cells.qualifier
    IS 'What limits the number, such as at least, or the words in place of one.';
COMMENT ON COLUMN news.cells.origin
    IS 'What gave the value: pattern, extractor, user or, in 0.1.0, fill.';
