CREATE TABLE broadsheet_private.article_days (day DATE PRIMARY KEY, articles BIGINT NOT NULL);
COMMENT ON TABLE broadsheet_private.article_days
    IS 'The articles that are not superseded, counted by triggers for every page''s chart.';

CREATE FUNCTION broadsheet_private.count_days() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO broadsheet_private.article_days AS known
    SELECT ((coalesce(published_at, fetched_at) AT TIME ZONE 'UTC')::date), count(*) * TG_ARGV[0]::int
    FROM changed WHERE superseded_by IS NULL AND coalesce(published_at, fetched_at) IS NOT NULL
    GROUP BY 1 ORDER BY 1
    ON CONFLICT (day) DO UPDATE SET articles = known.articles + excluded.articles;
    RETURN NULL;
END $$;

CREATE TRIGGER count_added AFTER INSERT ON broadsheet_private.articles
    REFERENCING NEW TABLE AS changed EXECUTE FUNCTION broadsheet_private.count_days('1');
CREATE TRIGGER count_as_they_were AFTER UPDATE ON broadsheet_private.articles
    REFERENCING OLD TABLE AS changed EXECUTE FUNCTION broadsheet_private.count_days('-1');
CREATE TRIGGER count_as_they_are AFTER UPDATE ON broadsheet_private.articles
    REFERENCING NEW TABLE AS changed EXECUTE FUNCTION broadsheet_private.count_days('1');
CREATE TRIGGER count_deleted AFTER DELETE ON broadsheet_private.articles
    REFERENCING OLD TABLE AS changed EXECUTE FUNCTION broadsheet_private.count_days('-1');

INSERT INTO broadsheet_private.article_days
SELECT ((coalesce(published_at, fetched_at) AT TIME ZONE 'UTC')::date), count(*)
FROM broadsheet_private.articles
WHERE superseded_by IS NULL AND coalesce(published_at, fetched_at) IS NOT NULL GROUP BY 1;
