ALTER TABLE broadsheet_private.watch_notices
    ADD COLUMN planned_added INTEGER DEFAULT '0' NOT NULL,
    ADD COLUMN planned_revised INTEGER DEFAULT '0' NOT NULL;
