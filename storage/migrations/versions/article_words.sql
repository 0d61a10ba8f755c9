ALTER TABLE broadsheet_private.articles ADD COLUMN words TSVECTOR
    GENERATED ALWAYS AS (to_tsvector('english', left(title, 1000) || ' ' || left(text, 100000))) STORED;

CREATE INDEX articles_by_word ON broadsheet_private.articles USING gin (words);
