ALTER TABLE broadsheet_private.entities ADD COLUMN given_type text;

COMMENT ON COLUMN broadsheet_private.entities.given_type
    IS 'By a user, in place of the type that was found.';

CREATE INDEX tables_successor ON broadsheet_private.tables (merged_into)
    WHERE merged_into IS NOT NULL;

CREATE OR REPLACE VIEW news.catalog AS SELECT
    t.name AS "table_name",
    t.description AS "description",
    t.keywords AS "keywords",
    t.row_count AS "row_count",
    t.first_date AS "first_date",
    t.last_date AS "last_date",
    t.topic AS "topic",
    round(s.share, 3)::float8 AS "precision",
    round((s.share + 1.96^2 / (2 * s.n) - 1.96 * sqrt(s.share * (1 - s.share) / s.n + 1.96^2 / (4 *
        s.n * s.n))) / (1 + 1.96^2 / s.n), 3)::float8 AS "precision_low",
    round((s.share + 1.96^2 / (2 * s.n) + 1.96 * sqrt(s.share * (1 - s.share) / s.n + 1.96^2 / (4 *
        s.n * s.n))) / (1 + 1.96^2 / s.n), 3)::float8 AS "precision_high",
    coalesce(s.n, 0) AS "reviewed"
FROM broadsheet_private.tables t LEFT JOIN LATERAL (SELECT nullif(count(*), 0) AS n,
    avg((v.verdict = 'correct')::int) AS share
    FROM broadsheet_private.verdicts v JOIN broadsheet_private.facts f USING (row_id)
    WHERE v.table_id = ANY(t.table_id || ARRAY(
    SELECT p.table_id FROM broadsheet_private.tables p WHERE p.merged_into = t.table_id)) AND
    ((EXISTS (SELECT FROM broadsheet_private.corrections c
    WHERE c.row_id = v.row_id AND c.made_at > v.judged_at AND c.undone_at IS NULL)
    AND NOT EXISTS (SELECT FROM broadsheet_private.verdicts w WHERE w.row_id = v.row_id AND
    w.judged_at > v.judged_at)) AND (f.withdrawn OR (SELECT coalesce(merged_into, table_id) FROM
    broadsheet_private.tables WHERE table_id = f.table_id) = (SELECT coalesce(merged_into, table_id)
    FROM broadsheet_private.tables WHERE table_id = v.table_id))
    OR f.published AND NOT f.withdrawn AND (SELECT coalesce(merged_into, table_id) FROM
    broadsheet_private.tables WHERE table_id = f.table_id) = (SELECT coalesce(merged_into, table_id)
    FROM broadsheet_private.tables WHERE table_id = v.table_id) AND v.fingerprint = (SELECT
    md5(f.status || jsonb_agg(
    jsonb_build_array(place, c.value, c.number, c.unit, c.qualifier) ORDER BY place)::text)
    FROM broadsheet_private.cells c, LATERAL (SELECT coalesce((SELECT min(k.column_id) FROM
    broadsheet_private.columns k
    WHERE k.table_id = v.table_id AND k.shown_as = c.column_id), c.column_id) AS place) placed
    WHERE c.row_id = f.row_id AND NOT c.withdrawn)
    AND NOT EXISTS (SELECT FROM broadsheet_private.verdicts w WHERE w.row_id = v.row_id AND
    w.judged_at > v.judged_at AND w.table_id <> v.table_id
    AND (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id =
    w.table_id) = f.table_id))) s ON true WHERE NOT t.withdrawn;

CREATE OR REPLACE VIEW news.entities AS SELECT
    n.entity_id AS "entity_id",
    n.name AS "name",
    coalesce(n.given_type, n.type) AS "type",
    n.aliases AS "aliases"
FROM broadsheet_private.entities n WHERE NOT n.withdrawn;

CREATE OR REPLACE VIEW news.verdicts AS SELECT
    v.row_id AS "row_id",
    t.name AS "table_name",
    v.verdict AS "verdict",
    v.judged_at AS "judged_at",
    coalesce(((EXISTS (SELECT FROM broadsheet_private.corrections c
        WHERE c.row_id = v.row_id AND c.made_at > v.judged_at AND c.undone_at IS NULL)
        AND NOT EXISTS (SELECT FROM broadsheet_private.verdicts w WHERE w.row_id = v.row_id AND
        w.judged_at > v.judged_at)) AND (f.withdrawn OR (SELECT coalesce(merged_into, table_id) FROM
        broadsheet_private.tables WHERE table_id = f.table_id) = (SELECT coalesce(merged_into,
        table_id) FROM broadsheet_private.tables WHERE table_id = v.table_id))
        OR f.published AND NOT f.withdrawn AND (SELECT coalesce(merged_into, table_id) FROM
        broadsheet_private.tables WHERE table_id = f.table_id) = (SELECT coalesce(merged_into,
        table_id) FROM broadsheet_private.tables WHERE table_id = v.table_id) AND v.fingerprint =
        (SELECT md5(f.status || jsonb_agg(
        jsonb_build_array(place, c.value, c.number, c.unit, c.qualifier) ORDER BY place)::text)
        FROM broadsheet_private.cells c, LATERAL (SELECT coalesce((SELECT min(k.column_id) FROM
        broadsheet_private.columns k
        WHERE k.table_id = v.table_id AND k.shown_as = c.column_id), c.column_id) AS place) placed
        WHERE c.row_id = f.row_id AND NOT c.withdrawn)
        AND NOT EXISTS (SELECT FROM broadsheet_private.verdicts w WHERE w.row_id = v.row_id AND
        w.judged_at > v.judged_at AND w.table_id <> v.table_id
        AND (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id =
        w.table_id) = f.table_id)), false) AS "is_current"
FROM broadsheet_private.verdicts v JOIN broadsheet_private.tables j USING (table_id) JOIN
    broadsheet_private.facts f USING (row_id)
    JOIN broadsheet_private.tables t ON t.table_id = coalesce(j.merged_into, j.table_id);

COMMENT ON COLUMN news.verdicts.table_name IS 'The table that it was judged in, or its successor.';
