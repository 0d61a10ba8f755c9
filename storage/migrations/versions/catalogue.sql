DROP TABLE broadsheet_private.senses;

CREATE TABLE broadsheet_private.catalogues (
    catalogue BYTEA NOT NULL
);
COMMENT ON TABLE broadsheet_private.catalogues IS 'One line.';

CREATE TABLE broadsheet_private.strays (
    event_id BIGINT NOT NULL,
    table_key BIGINT NOT NULL,
    vector BYTEA NOT NULL,
    is_firm BOOLEAN NOT NULL
);
CREATE INDEX ix_broadsheet_private_strays_event_id ON broadsheet_private.strays (event_id);
CREATE INDEX ix_broadsheet_private_strays_table_key ON broadsheet_private.strays (table_key);
COMMENT ON TABLE broadsheet_private.strays
    IS 'Reports that no table holds firmly, and arguments that no column does.';

TRUNCATE broadsheet_private.traces, broadsheet_private.drafts;
ALTER TABLE broadsheet_private.traces RENAME COLUMN anchors TO tables;
ALTER INDEX broadsheet_private.traces_anchors RENAME TO traces_tables;

COMMENT ON COLUMN broadsheet_private.tables.key
    IS 'Its key in the catalogue, until that is learnt again.';
COMMENT ON COLUMN broadsheet_private.tables.column_ids
    IS 'By the names that the catalogue has for them.';
