ALTER TABLE broadsheet_private.articles
    ADD COLUMN superseded_by BIGINT,
    ADD COLUMN purged BOOLEAN DEFAULT false NOT NULL;
COMMENT ON COLUMN broadsheet_private.articles.superseded_by IS 'Its current version, never one in between.';
CREATE INDEX articles_superseded ON broadsheet_private.articles (superseded_by) WHERE superseded_by IS NOT NULL;
DROP INDEX broadsheet_private.articles_by_day;
CREATE INDEX articles_by_day ON broadsheet_private.articles
    (((coalesce(published_at, fetched_at) AT TIME ZONE 'UTC')::date), source)
    INCLUDE (published_at, fetched_at, superseded_by);

CREATE TABLE broadsheet_private.article_keys (
    key BIGINT NOT NULL,
    article_id BIGINT NOT NULL,
    PRIMARY KEY (key, article_id)
);
COMMENT ON TABLE broadsheet_private.article_keys IS 'Hashes by which a later version finds an article, even a purged one.';

CREATE TABLE broadsheet_private.keyed (up_to BIGINT NOT NULL);
COMMENT ON TABLE broadsheet_private.keyed IS 'One line, which is locked by whoever stores articles.';
COMMENT ON COLUMN broadsheet_private.keyed.up_to IS 'The last article that has its keys.';
INSERT INTO broadsheet_private.keyed VALUES (0);

CREATE OR REPLACE VIEW news.articles AS SELECT
    a.article_id AS "article_id",
    a.external_id AS "external_id",
    a.url AS "url",
    a.source AS "source",
    a.published_at AS "published_at",
    a.fetched_at AS "fetched_at",
    a.title AS "title",
    a.text AS "text",
    m.event_id AS "event_id",
    m.copy_of AS "copy_of",
    a.superseded_by AS "superseded_by"
FROM broadsheet_private.articles a LEFT JOIN broadsheet_private.memberships m
            ON m.article_id = a.article_id AND NOT m.left_out
            WHERE NOT a.purged AND NOT EXISTS (SELECT FROM (SELECT coalesce(r.superseded_by, r.article_id) AS article_id
    FROM broadsheet_private.corrections c JOIN broadsheet_private.articles r USING (article_id) WHERE c.undone_at IS NULL) gone
        WHERE gone.article_id = coalesce(a.superseded_by, a.article_id))
    AND NOT EXISTS (SELECT FROM broadsheet_private.corrections c WHERE c.undone_at IS NULL AND c.source IS NOT NULL AND lower(c.source) = lower(a.source)) AND (a.superseded_by IS NULL OR EXISTS (SELECT FROM broadsheet_private.evidence e WHERE e.article_id = a.article_id));
COMMENT ON VIEW news.articles IS 'Every stored article that no user has removed, in its current version.';
COMMENT ON COLUMN news.articles.superseded_by IS 'NULL, but for an earlier version that rows cite until the next run.';

CREATE OR REPLACE VIEW news.earlier_versions AS SELECT
    a.article_id AS "article_id",
    a.external_id AS "external_id",
    a.url AS "url",
    a.source AS "source",
    a.published_at AS "published_at",
    a.fetched_at AS "fetched_at",
    a.title AS "title",
    a.text AS "text",
    a.superseded_by AS "superseded_by"
FROM broadsheet_private.articles a WHERE a.superseded_by IS NOT NULL AND NOT a.purged AND NOT EXISTS (SELECT FROM (SELECT coalesce(r.superseded_by, r.article_id) AS article_id
    FROM broadsheet_private.corrections c JOIN broadsheet_private.articles r USING (article_id) WHERE c.undone_at IS NULL) gone
        WHERE gone.article_id = coalesce(a.superseded_by, a.article_id))
    AND NOT EXISTS (SELECT FROM broadsheet_private.corrections c WHERE c.undone_at IS NULL AND c.source IS NOT NULL AND lower(c.source) = lower(a.source));
COMMENT ON VIEW news.earlier_versions IS 'Articles that a corrected or mended version has superseded.';
COMMENT ON COLUMN news.earlier_versions.article_id IS 'The article''s lasting id.';
COMMENT ON COLUMN news.earlier_versions.external_id IS 'The id that it had in its file. Not always unique.';
COMMENT ON COLUMN news.earlier_versions.url IS 'Its address. Not always unique.';
COMMENT ON COLUMN news.earlier_versions.source IS 'Its outlet.';
COMMENT ON COLUMN news.earlier_versions.published_at IS 'When it appeared. NULL if unknown.';
COMMENT ON COLUMN news.earlier_versions.fetched_at IS 'When it was downloaded.';
COMMENT ON COLUMN news.earlier_versions.title IS 'Its headline.';
COMMENT ON COLUMN news.earlier_versions.text IS 'Its whole text.';
COMMENT ON COLUMN news.earlier_versions.superseded_by IS 'Its current version.';

CREATE OR REPLACE VIEW news.coverage AS SELECT
    c.day AS "day",
    c.source AS "source",
    c.stored AS "stored",
    c.skipped AS "skipped",
    c.failed AS "failed",
    c.crawled AS "crawled",
    c.reasons AS "reasons"
FROM (SELECT day, source, sum(stored)::bigint AS stored, sum(skipped)::bigint AS skipped,
            sum(failed)::bigint AS failed, bool_or(crawled) AS crawled,
            string_agg(reason || ' (' || skipped + failed || ')', ', '
                ORDER BY failed DESC, skipped DESC, reason) AS reasons
        FROM (
            SELECT ((coalesce(published_at, fetched_at) AT TIME ZONE 'UTC')::date) AS day, source,
                count(*) AS stored, 0 AS skipped, 0 AS failed, false AS crawled, NULL AS reason
            FROM broadsheet_private.articles WHERE superseded_by IS NULL GROUP BY 1, 2
            UNION ALL
            SELECT day, source, 0, sum(times * (NOT failed)::int), sum(times * failed::int),
                false, reason
            FROM (SELECT day, source, failed, reason, times FROM broadsheet_private.misses UNION ALL
                SELECT day, source, failed, reason, 1 FROM broadsheet_private.problems WHERE NOT kept) lost
            GROUP BY day, source, reason
            UNION ALL
            SELECT day, source, 0, 0, 0, true, NULL FROM broadsheet_private.crawled_days
        ) parts GROUP BY day, source) c;
