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

-- No run has this recipe, so the next one makes every row again, from the stored readings.
UPDATE broadsheet_private.states SET recipe = 'before places';
