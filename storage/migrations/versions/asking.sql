CREATE TABLE broadsheet_private.marks (
    words TEXT NOT NULL,
    key BIGINT NOT NULL,
    mark BYTEA NOT NULL,
    marked_at TIMESTAMP WITH TIME ZONE DEFAULT clock_timestamp() NOT NULL,
    PRIMARY KEY (words, key)
);

CREATE TABLE broadsheet_private.requests (
    name TEXT PRIMARY KEY,
    words TEXT NOT NULL,
    request BYTEA,
    is_due BOOLEAN NOT NULL
);
COMMENT ON COLUMN broadsheet_private.requests.request IS 'NULL once it is forgotten.';
COMMENT ON COLUMN broadsheet_private.requests.is_due
    IS 'It has yet to be applied to the stored news.';

CREATE TABLE broadsheet_private.passages (
    words TEXT NOT NULL,
    article_id BIGINT NOT NULL REFERENCES broadsheet_private.articles ON DELETE CASCADE,
    recipe TEXT NOT NULL,
    reading BYTEA NOT NULL,
    read_at TIMESTAMP WITH TIME ZONE DEFAULT now() NOT NULL,
    PRIMARY KEY (words, article_id)
);
COMMENT ON COLUMN broadsheet_private.passages.reading
    IS 'Empty if the article has no such passage.';
