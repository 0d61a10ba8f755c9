"""The views of the schema `news`, and what their columns mean."""

from storage.schema import PRIVATE
from storage.schema.corrected import IS_KEPT
from storage.schema.review import ARTICLE_DAY
from storage.views.history import HISTORY_VIEWS
from storage.views.review import PRECISION_COLUMNS, SAMPLE, VERDICTS_VIEW
from storage.views.view import View, ViewColumn, columns_of

_TABLE_NAME = ViewColumn("table_name", "t.name", "The name of a view in the schema discovered.")
_COLUMN_NAME = ViewColumn("column_name", "k.name", "The name of a role's column in that view.")
_REPORTS = "Outlets that reported it in words of their own: wire copies do not count."

_IS_PLACE = "coalesce(n.given_type, n.type) = 'place'"
_LOCATION = {
    "country": "A place's country, as an ISO 3166-1 alpha-2 code. NULL in doubt.",
    "region": "Its state or province.",
    "latitude": "Degrees north, from GeoNames. For a country or region, of a central town.",
    "longitude": "Degrees east, likewise.",
}

_IS_CITED = f"EXISTS (SELECT FROM {PRIVATE}.evidence e WHERE e.article_id = a.article_id)"
_ARTICLE_COLUMNS = columns_of(
    "a",
    article_id="The article's lasting id.",
    external_id="The id that it had in its file. Not always unique.",
    url="Its address. Not always unique.",
    source="Its outlet.",
    published_at="When it appeared. NULL if unknown.",
    fetched_at="When it was downloaded.",
    title="Its headline.",
    text="Its whole text.",
)

# Every discovered view begins with these.
FIXED_COLUMNS = columns_of(
    "f",
    row_id="The fact's lasting id, unique across tables.",
    event_id="The story that reports it, in news.events.",
    event_date="The date that the text gives, else the first day of publication.",
    date_basis="Where event_date comes from: text or publication.",
    date_precision="day, month or year. A month or year is given by its first day.",
    status="happened or planned; in news.facts also denied or uncertain.",
    confidence="From 0 to 1: a score to rank rows by.",
    independent_reports=_REPORTS,
    evidence_sentence="The sentence that states most of the fact.",
    url="The address of that sentence's article.",
)

NEWS_VIEWS = (
    View(
        "catalog",
        "The discovered tables.",
        f"{PRIVATE}.tables t LEFT JOIN {SAMPLE} s ON true WHERE NOT t.withdrawn",
        (
            _TABLE_NAME,
            *columns_of(
                "t",
                description="What a row states.",
                keywords="Words typical of the table's stories.",
                row_count="The number of published rows.",
                first_date="The earliest event_date among them.",
                last_date="The latest event_date among them.",
                topic="The subject under which the table is filed.",
            ),
            *PRECISION_COLUMNS,
            *columns_of("t", planned_count="Those of row_count that are only planned."),
        ),
    ),
    View(
        "catalog_columns",
        "The roles of each discovered table.",
        f"""{PRIVATE}.columns k JOIN {PRIVATE}.tables t USING (table_id)
        JOIN {PRIVATE}.fields v ON v.column_id = k.column_id AND v.part = 'value'
        WHERE NOT t.withdrawn""",
        (
            _TABLE_NAME,
            _COLUMN_NAME,
            *columns_of("v", position="The column's place in the view, from 1."),
            ViewColumn("type", "k.kind", "What the column holds, such as person or money."),
            *columns_of("k", patterns="The wordings that fill it, commonest first."),
            ViewColumn(
                "companions",
                f"""ARRAY(SELECT b.name FROM {PRIVATE}.fields b
                WHERE b.column_id = k.column_id AND b.part <> 'value' ORDER BY b.position)""",
                "The columns that accompany it, such as its unit, country or entity id.",
            ),
        ),
    ),
    View(
        "former_tables",
        "Tables that were renamed, merged, hidden or withdrawn. Their views still answer.",
        f"""{PRIVATE}.view_names n JOIN {PRIVATE}.tables t USING (table_id)
        LEFT JOIN {PRIVATE}.tables s
            ON s.table_id = CASE WHEN t.withdrawn THEN t.merged_into ELSE t.table_id END
        WHERE t.withdrawn OR n.name <> t.name""",
        (
            _TABLE_NAME._replace(expression="n.name"),
            ViewColumn("merged_into", "s.name", "The table whose rows it shows. NULL if none."),
        ),
    ),
    View(
        "facts",
        "The rows of all tables, including denied, uncertain and doubtful ones.",
        f"{PRIVATE}.facts f JOIN {PRIVATE}.tables t USING (table_id) WHERE NOT f.withdrawn",
        (
            FIXED_COLUMNS[0],
            _TABLE_NAME,
            *FIXED_COLUMNS[1:7],
            *columns_of("f", published="Whether the table's view in discovered shows the row."),
            *FIXED_COLUMNS[7:],
        ),
    ),
    View(
        "cells",
        "The values of all facts, one a line.",
        f"""{PRIVATE}.cells c JOIN {PRIVATE}.columns k USING (column_id)
        JOIN {PRIVATE}.tables t USING (table_id) WHERE NOT c.withdrawn""",
        (
            *columns_of("c", cell_id="The cell's lasting id.", row_id="Its row, in news.facts."),
            _TABLE_NAME,
            _COLUMN_NAME,
            *columns_of(
                "c",
                value="The value as text.",
                entity_id="Whom or what it names, in news.entities.",
                number="Its number. Where reports disagree, the latest.",
                unit="The number's unit or currency.",
                qualifier="What limits the number, such as at least, or the words in place of one.",
                origin="What gave the value: pattern, extractor, user or, in 0.1.0, fill.",
                usd="Money in US dollars, at the ECB's rate for the row's event_date.",
                country="The country of a place, as an ISO 3166-1 alpha-2 code.",
            ),
        ),
    ),
    View(
        "evidence",
        "For each cell, one line from each article that supports it.",
        f"{PRIVATE}.evidence e",
        (
            *columns_of(
                "e",
                cell_id="The cell, in news.cells.",
                article_id="The article, in news.articles.",
                sentence="Verbatim from the article's title or text.",
            ),
            ViewColumn(
                "mention",
                "substr(e.sentence, e.start_char + 1, e.end_char - e.start_char)",
                "The words that give the value.",
            ),
            *columns_of(
                "e",
                start_char="Where the mention starts in the sentence, from 0.",
                end_char="Where it ends, excluded.",
                number="The number as this article has it.",
                unit="That number's unit or currency.",
                named_in="Where the sentence lacks the name, the one of its article that gives it.",
            ),
        ),
    ),
    View(
        "entities",
        "The named people, organizations, places and things.",
        f"{PRIVATE}.entities n WHERE NOT n.withdrawn",
        (
            *columns_of("n", entity_id="The entity's lasting id.", name="Its fullest usual name."),
            ViewColumn(
                "type", "coalesce(n.given_type, n.type)", "What it is, such as person or place."
            ),
            *columns_of("n", aliases="The names that articles use for it."),
            *(
                ViewColumn(name, f"CASE WHEN {_IS_PLACE} THEN n.{name} END", comment)
                for name, comment in _LOCATION.items()
            ),
        ),
    ),
    View(
        "events",
        "Stories: groups of articles that report the same happening.",
        f"{PRIVATE}.events s WHERE NOT s.withdrawn",
        columns_of(
            "s",
            event_id="The event's lasting id.",
            headline="The title of its first article that has one.",
            first_published_at="When its first article appeared.",
            last_published_at="When its last article appeared.",
            articles="The number of its articles, with copies.",
            outlets="The number of known outlets that carried one.",
            independent_reports=_REPORTS,
        ),
    ),
    View(
        "articles",
        "Every stored article that no user has removed, in its current version.",
        f"""{PRIVATE}.articles a LEFT JOIN {PRIVATE}.memberships m
            ON m.article_id = a.article_id AND NOT m.left_out
            WHERE {IS_KEPT} AND (a.superseded_by IS NULL OR {_IS_CITED})""",
        (
            *_ARTICLE_COLUMNS,
            *columns_of(
                "m",
                event_id="Its story, in news.events. NULL until discovery has run.",
                copy_of="The article of which it is an exact or near copy.",
            ),
            *columns_of(
                "a",
                superseded_by="NULL, but for an earlier version that rows cite until the next run.",
            ),
        ),
    ),
    View(
        "earlier_versions",
        "Articles that a corrected or mended version has superseded.",
        f"{PRIVATE}.articles a WHERE a.superseded_by IS NOT NULL AND {IS_KEPT}",
        (*_ARTICLE_COLUMNS, *columns_of("a", superseded_by="Its current version.")),
    ),
    View(
        "problems",
        "Input that was skipped, or kept without a bad field.",
        f"{PRIVATE}.problems p",
        columns_of(
            "p",
            path="The file.",
            line="The line or record in it.",
            reason="The kind of fault.",
            detail="What was found.",
            kept="Whether the article was stored all the same.",
            noticed_at="When it was first read.",
        ),
    ),
    View(
        "coverage",
        "What was read of each source and day. A day with no line was not read.",
        f"""(SELECT day, source, sum(stored)::bigint AS stored, sum(skipped)::bigint AS skipped,
            sum(failed)::bigint AS failed, bool_or(crawled) AS crawled,
            string_agg(reason || ' (' || skipped + failed || ')', ', '
                ORDER BY failed DESC, skipped DESC, reason) AS reasons
        FROM (
            SELECT {ARTICLE_DAY} AS day, source,
                count(*) AS stored, 0 AS skipped, 0 AS failed, false AS crawled, NULL AS reason
            FROM {PRIVATE}.articles WHERE superseded_by IS NULL GROUP BY 1, 2
            UNION ALL
            SELECT day, source, 0, sum(times * (NOT failed)::int), sum(times * failed::int),
                false, reason
            FROM (SELECT day, source, failed, reason, times FROM {PRIVATE}.misses UNION ALL
                SELECT day, source, failed, reason, 1 FROM {PRIVATE}.problems WHERE NOT kept) lost
            GROUP BY day, source, reason
            UNION ALL
            SELECT day, source, 0, 0, 0, true, NULL FROM {PRIVATE}.crawled_days
        ) parts GROUP BY day, source) c""",
        columns_of(
            "c",
            day="The UTC day of publication, else of the download. NULL if a file gives neither.",
            source="The outlet. NULL if a file does not name it.",
            stored="Its articles in news.articles, and any that were removed from there.",
            skipped="Pages and records that were left out on purpose, such as paywalls.",
            failed="Pages, feeds, sitemaps and records that could not be read.",
            crawled="Whether a crawl on this day, or for it, read the source and ended.",
            reasons="Why they were skipped or failed, with a count for each reason.",
        ),
    ),
    View(
        "misses",
        "The addresses that crawls skipped or failed at. A page leaves once it is stored.",
        f"{PRIVATE}.misses m",
        columns_of(
            "m",
            day="The day under which news.coverage counts it.",
            source="The outlet.",
            url="The page, feed, sitemap or archive.",
            failed="True if it could not be read, false if it was left out on purpose.",
            reason="The kind of fault.",
            detail="What was found.",
            noticed_at="When it was last tried.",
        ),
    ),
    VERDICTS_VIEW,
    *HISTORY_VIEWS,
)
