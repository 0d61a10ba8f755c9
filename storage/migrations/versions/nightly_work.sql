ALTER TABLE broadsheet_private.sketches ADD COLUMN rules TEXT;
COMMENT ON COLUMN broadsheet_private.sketches.rules IS 'The fingerprint of the code that made it.';

CREATE INDEX entities_by_base ON broadsheet_private.entities USING hash (split_part(key, '/', 1));

ALTER TABLE broadsheet_private.facts ADD COLUMN edition BIGINT DEFAULT 0 NOT NULL;
COMMENT ON COLUMN broadsheet_private.facts.edition IS 'Higher for each later writing of rows.';
CREATE INDEX ix_broadsheet_private_facts_edition ON broadsheet_private.facts (edition);

ALTER TABLE broadsheet_private.watches ADD COLUMN edition BIGINT, ADD COLUMN criteria TEXT;
COMMENT ON COLUMN broadsheet_private.watches.edition IS 'The latest of the rows at its last check.';
COMMENT ON COLUMN broadsheet_private.watches.criteria IS 'What its subject came to at that check.';

DROP INDEX broadsheet_private.ix_broadsheet_private_strays_table_key;
CREATE INDEX strays_by_table ON broadsheet_private.strays (table_key, is_firm);
