from datetime import UTC, date, datetime
from decimal import Decimal

from msgspec.structs import replace

from discovery.records import Article, Kind, Status
from tests.findings import cell, row, table


def test_a_view_has_the_fixed_columns_then_typed_roles_with_their_companions(db):
    price = cell("price", 58e6, unit="USD", qualifier="about")
    staff = cell("staff", "three men", number=3.0)
    rows = [row(1, cell("buyer", "Acme"), price, staff), row(2, buyer="Globex", price=0.1 + 0.2)]
    assert db.publish(table("acquire", rows, price=Kind.MONEY)) == ["acquire"]
    assert db.columns("acquire") == [
        *("buyer", "price", "price_currency", "price_qualifier", "price_usd"),
        *("staff", "staff_count", "buyer_id"),
    ]
    first, second = db("TABLE discovered.acquire ORDER BY row_id")
    assert first == (
        *(1, 1, date(2024, 3, 2), "text", "day", "happened", 0.9, 1, "It was Acme."),
        *("https://outlet1.example/", "Acme", 58_000_000, "USD", "about", 58_000_000),
        *("three men", 3, 1),
    )
    assert second[10:] == ("Globex", Decimal("0.3"), None, None, None, None, None, 2)
    joined = "SELECT name FROM discovered.acquire JOIN news.entities ON entity_id = buyer_id"
    assert sorted(db(joined)) == [("Acme",), ("Globex",)]
    assert db("SELECT column_name, position, type FROM news.catalog_columns ORDER BY 2") == [
        *(("buyer", 11, "person"), ("price", 12, "money"), ("staff", 16, "person"))
    ]


def test_denials_are_facts_but_not_rows(db):
    db.publish(table("buy", [row(1, who="Acme"), row(2, who="Globex", status=Status.DENIED)]))
    assert db("SELECT who FROM discovered.buy") == [("Acme",)]
    assert db("SELECT status, published FROM news.facts ORDER BY row_id") == [
        *(("happened", True), ("denied", False))
    ]
    assert db("SELECT row_count, last_date FROM news.catalog") == [(1, date(2024, 3, 2))]


def test_copies_share_evidence_and_are_no_independent_reports(empty):
    said = "Police held Zoë."
    empty.add(
        Article(
            text=said, title="First", source="a", published_at=datetime(2024, 3, 1, tzinfo=UTC)
        ),
        Article(text=f"{said} More.", source="A"),
        Article(text=f"{said} Other.", url="https://www.b.example/1"),
        Article(text=f"(Wire) {said}", source="c"),
        Article(text="Police detained Zoë.", source="d"),
    )
    held = table("hold", [row(1, cell("who", "Zoë", [1, 2, 3], said))])
    empty.publish(held, groups=[[1, 2, 3]], copies={4: 1, 5: 1})
    assert empty("SELECT article_id, mention FROM news.evidence ORDER BY 1") == [
        (id_, "Zoë") for id_ in (1, 2, 3, 4)
    ]
    assert empty("SELECT independent_reports FROM discovered.hold") == [(2,)]
    assert empty("SELECT headline, articles, outlets, independent_reports FROM news.events") == [
        ("First", 5, 4, 2)
    ]
    assert empty("SELECT event_id, copy_of FROM news.articles WHERE article_id = 5") == [(1, 1)]


def test_every_keyword_and_fixed_name_can_be_typed_without_quotes(db):
    words = [word for (word,) in db("SELECT word FROM pg_get_keywords()")] + ["status", "url"]
    wide = table("select", [row(1, *(cell(word, "x") for word in words))])
    db.publish(wide, table("select", [row(2, who="Ada")], ["pick"], ["team"]))
    assert db("SELECT table_name FROM news.catalog ORDER BY 1") == [
        *(("select_event",), ("select_team",))
    ]
    names = db.columns("select_event")
    matches = " AND ".join(f"{name} = 'x'" for name in names)
    query = f"SELECT {', '.join(names)} FROM discovered.select_event WHERE {matches}"
    assert db(query) == [("x",) * len(words)]


def test_text_from_articles_stays_text_and_everything_has_a_comment(db):
    odd = "O'Neil \\ 100% :x {y} %s \"; --\t"
    db.publish(replace(table(odd, [row(1, cell(odd, odd))], keywords=[odd]), description=odd))
    name = "o_neil_100_x_y_s"
    assert db(
        f"SELECT {name}, obj_description('discovered.{name}'::regclass) FROM discovered.{name}"
    ) == [(odd, odd)]
    assert db("""
        SELECT DISTINCT obj_description(c.oid, 'pg_class') > ''
            AND col_description(c.oid, attnum) > ''
        FROM pg_class c JOIN pg_attribute ON attrelid = c.oid
        WHERE relnamespace::regnamespace::text IN ('news', 'discovered')""") == [(True,)]


def test_only_what_changed_is_written(db):
    def versions():
        names = "memberships events entities tables columns fields facts cells evidence"
        found = {
            n: db(f"SELECT ctid FROM broadsheet_private.{n} ORDER BY 1") for n in names.split()
        }
        return found | {
            "ddl": db("SELECT ctid FROM pg_rewrite UNION ALL SELECT ctid FROM pg_description")
        }

    def tolls(second):
        rows = [row(1, place="Oslo", dead=2), row(2, place="Lima", dead=second)]
        return table("quake", rows, key=1, dead=Kind.COUNT)

    db.publish(tolls(12))
    before = versions()
    assert db.publish(tolls(12)) == []
    assert versions() == before
    db.publish(tolls(31))
    after = versions()
    assert {name for name in after if after[name] != before[name]} == {"facts", "cells", "evidence"}
    assert after["facts"][0] == before["facts"][0]
    assert db("SELECT row_id, dead FROM discovered.quake ORDER BY 1") == [(1, 2), (2, 31)]
    assert db("SELECT number FROM news.evidence WHERE cell_id = 4") == [(31,)]
