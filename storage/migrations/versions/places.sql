ALTER TABLE broadsheet_private.entities
    ADD COLUMN country TEXT,
    ADD COLUMN region TEXT,
    ADD COLUMN latitude DOUBLE PRECISION,
    ADD COLUMN longitude DOUBLE PRECISION;

CREATE OR REPLACE VIEW news.entities AS SELECT
    n.entity_id AS "entity_id",
    n.name AS "name",
    coalesce(n.given_type, n.type) AS "type",
    n.aliases AS "aliases",
    CASE WHEN coalesce(n.given_type, n.type) = 'place' THEN n.country END AS "country",
    CASE WHEN coalesce(n.given_type, n.type) = 'place' THEN n.region END AS "region",
    CASE WHEN coalesce(n.given_type, n.type) = 'place' THEN n.latitude END AS "latitude",
    CASE WHEN coalesce(n.given_type, n.type) = 'place' THEN n.longitude END AS "longitude"
FROM broadsheet_private.entities n WHERE NOT n.withdrawn;
COMMENT ON COLUMN news.entities.country
    IS 'A place''s country, as an ISO 3166-1 alpha-2 code. NULL in doubt.';
COMMENT ON COLUMN news.entities.region IS 'Its state or province.';
COMMENT ON COLUMN news.entities.latitude
    IS 'Degrees north, from GeoNames. For a country or region, of a central town.';
COMMENT ON COLUMN news.entities.longitude IS 'Degrees east, likewise.';

ALTER TABLE broadsheet_private.cells ADD COLUMN usd NUMERIC, ADD COLUMN country TEXT;

CREATE OR REPLACE VIEW news.cells AS SELECT
    c.cell_id AS "cell_id",
    c.row_id AS "row_id",
    t.name AS "table_name",
    k.name AS "column_name",
    c.value AS "value",
    c.entity_id AS "entity_id",
    c.number AS "number",
    c.unit AS "unit",
    c.qualifier AS "qualifier",
    c.origin AS "origin",
    c.usd AS "usd",
    c.country AS "country"
FROM broadsheet_private.cells c JOIN broadsheet_private.columns k USING (column_id)
        JOIN broadsheet_private.tables t USING (table_id) WHERE NOT c.withdrawn;
COMMENT ON COLUMN news.cells.usd
    IS 'Money in US dollars, at the ECB''s rate for the row''s event_date.';
COMMENT ON COLUMN news.cells.country IS 'The country of a place, as an ISO 3166-1 alpha-2 code.';

COMMENT ON TABLE broadsheet_private.view_columns
    IS 'The columns of a view: each role''s value, and its companions.';
COMMENT ON COLUMN news.catalog_columns.companions
    IS 'The columns that accompany it, such as its unit, country or entity id.';

ALTER TABLE broadsheet_private.tables ADD COLUMN planned_count INTEGER DEFAULT '0' NOT NULL;
UPDATE broadsheet_private.tables t SET planned_count = (
    SELECT count(*) FROM broadsheet_private.facts f
    WHERE f.table_id = t.table_id AND f.published AND NOT f.withdrawn AND f.status = 'planned');

-- Fingerprints leave out the unit.
UPDATE broadsheet_private.verdicts v SET fingerprint = (SELECT md5(f.status || jsonb_agg(
        jsonb_build_array(place, c.value, c.number, c.qualifier) ORDER BY place)::text)
    FROM broadsheet_private.cells c, LATERAL (SELECT coalesce((SELECT min(k.column_id) FROM broadsheet_private.columns k
        WHERE k.table_id = v.table_id AND k.shown_as = c.column_id), c.column_id) AS place) placed
    WHERE c.row_id = f.row_id AND NOT c.withdrawn)
FROM broadsheet_private.facts f WHERE f.row_id = v.row_id AND v.fingerprint = (SELECT md5(f.status || jsonb_agg(
        jsonb_build_array(place, c.value, c.number, c.unit, c.qualifier) ORDER BY place)::text)
    FROM broadsheet_private.cells c, LATERAL (SELECT coalesce((SELECT min(k.column_id) FROM broadsheet_private.columns k
        WHERE k.table_id = v.table_id AND k.shown_as = c.column_id), c.column_id) AS place) placed
    WHERE c.row_id = f.row_id AND NOT c.withdrawn);

CREATE OR REPLACE VIEW news.verdicts AS SELECT
    v.row_id AS "row_id",
    t.name AS "table_name",
    v.verdict AS "verdict",
    v.judged_at AS "judged_at",
    coalesce(((EXISTS (SELECT FROM broadsheet_private.corrections c
        WHERE c.row_id = v.row_id AND c.made_at > v.judged_at AND c.undone_at IS NULL)
    AND NOT EXISTS (SELECT FROM broadsheet_private.verdicts w WHERE w.row_id = v.row_id AND w.judged_at > v.judged_at)) AND (f.withdrawn OR (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = f.table_id) = (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = v.table_id))
    OR f.published AND NOT f.withdrawn AND (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = f.table_id) = (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = v.table_id) AND v.fingerprint = (SELECT md5(f.status || jsonb_agg(
        jsonb_build_array(place, c.value, c.number, c.qualifier) ORDER BY place)::text)
    FROM broadsheet_private.cells c, LATERAL (SELECT coalesce((SELECT min(k.column_id) FROM broadsheet_private.columns k
        WHERE k.table_id = v.table_id AND k.shown_as = c.column_id), c.column_id) AS place) placed
    WHERE c.row_id = f.row_id AND NOT c.withdrawn)
    AND NOT EXISTS (SELECT FROM broadsheet_private.verdicts w WHERE w.row_id = v.row_id AND w.judged_at > v.judged_at AND w.table_id <> v.table_id
        AND (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = w.table_id) = f.table_id)), false) AS "is_current"
FROM broadsheet_private.verdicts v JOIN broadsheet_private.tables j USING (table_id) JOIN broadsheet_private.facts f USING (row_id)
    JOIN broadsheet_private.tables t ON t.table_id = coalesce(j.merged_into, j.table_id);

CREATE OR REPLACE VIEW news.catalog AS SELECT
    t.name AS "table_name",
    t.description AS "description",
    t.keywords AS "keywords",
    t.row_count AS "row_count",
    t.first_date AS "first_date",
    t.last_date AS "last_date",
    t.topic AS "topic",
    round(s.share, 3)::float8 AS "precision",
    round((s.share + 1.96^2 / (2 * s.n) - 1.96 * sqrt(s.share * (1 - s.share) / s.n + 1.96^2 / (4 * s.n * s.n))) / (1 + 1.96^2 / s.n), 3)::float8 AS "precision_low",
    round((s.share + 1.96^2 / (2 * s.n) + 1.96 * sqrt(s.share * (1 - s.share) / s.n + 1.96^2 / (4 * s.n * s.n))) / (1 + 1.96^2 / s.n), 3)::float8 AS "precision_high",
    coalesce(s.n, 0) AS "reviewed",
    t.planned_count AS "planned_count"
FROM broadsheet_private.tables t LEFT JOIN LATERAL (SELECT nullif(count(*), 0) AS n,
        avg((v.verdict = 'correct')::int) AS share
    FROM broadsheet_private.verdicts v JOIN broadsheet_private.facts f USING (row_id)
    WHERE v.table_id = ANY(t.table_id || ARRAY(
        SELECT p.table_id FROM broadsheet_private.tables p WHERE p.merged_into = t.table_id)) AND ((EXISTS (SELECT FROM broadsheet_private.corrections c
        WHERE c.row_id = v.row_id AND c.made_at > v.judged_at AND c.undone_at IS NULL)
    AND NOT EXISTS (SELECT FROM broadsheet_private.verdicts w WHERE w.row_id = v.row_id AND w.judged_at > v.judged_at)) AND (f.withdrawn OR (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = f.table_id) = (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = v.table_id))
    OR f.published AND NOT f.withdrawn AND (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = f.table_id) = (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = v.table_id) AND v.fingerprint = (SELECT md5(f.status || jsonb_agg(
        jsonb_build_array(place, c.value, c.number, c.qualifier) ORDER BY place)::text)
    FROM broadsheet_private.cells c, LATERAL (SELECT coalesce((SELECT min(k.column_id) FROM broadsheet_private.columns k
        WHERE k.table_id = v.table_id AND k.shown_as = c.column_id), c.column_id) AS place) placed
    WHERE c.row_id = f.row_id AND NOT c.withdrawn)
    AND NOT EXISTS (SELECT FROM broadsheet_private.verdicts w WHERE w.row_id = v.row_id AND w.judged_at > v.judged_at AND w.table_id <> v.table_id
        AND (SELECT coalesce(merged_into, table_id) FROM broadsheet_private.tables WHERE table_id = w.table_id) = f.table_id))) s ON true WHERE NOT t.withdrawn;

COMMENT ON COLUMN news.catalog.planned_count IS 'Those of row_count that are only planned.';

-- No run has this recipe, so the next one makes every row again, from the stored readings.
UPDATE broadsheet_private.states SET recipe = 'before places';
