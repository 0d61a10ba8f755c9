import json
from datetime import UTC, datetime

import pytest

from crawler.layout import Furniture
from crawler.page import Page
from crawler.pages import read_page
from tests.crawler.sites import prose

NOW = datetime(2024, 3, 10, 12, tzinfo=UTC)
BRIEF = (
    "A lorry overturned on the coast road near Portwell on Monday, closing it for six hours. "
    "The driver, 44, was taken to hospital with a broken arm. Police said that high winds were "
    "the likely cause and asked anyone who saw the crash to get in touch with them."
)


def read(body=f"<p>{BRIEF}</p>", head="", url="https://times.example/a", encoding="utf-8"):
    html = f"<html><head>{head}</head><body><article>{body}</article></body></html>"
    return read_page(html.encode(encoding), url, NOW)


def meta(name, content):
    return f'<meta property="{name}" content="{content}">'


def linked(**fields):
    data = json.dumps({"@graph": [{"@type": "NewsArticle", **fields}]})
    return f'<script type="application/ld+json">{data}</script>'


def test_a_short_undated_article_is_kept_and_gets_no_date():
    page = read(f"<h1>Lorry overturns</h1><p>{BRIEF}</p><footer>© 2021-04-05</footer>")
    assert (page.refusal, page.title, page.blocks) == (None, "Lorry overturns", (BRIEF,))
    assert (page.published_at, page.language) == (None, "en")


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("<title>Lorry tips over - Times</title>", "Lorry tips over"),
        ("<title>The Times: x</title>" + meta("og:title", "Lorry tips over"), "Lorry tips over"),
        ("<title>Echo | Lorry tips</title>" + meta("og:site_name", "The Echo"), "Lorry tips"),
        ("<title>Lorry tips over again | UK news | Daily Echo</title>", "Lorry tips over again"),
        ("<title>Lorry tips over - driver hurt</title>", "Lorry tips over - driver hurt"),
    ],
)
def test_the_title_loses_the_sites_name_and_nothing_else(head, title):
    assert read(head=head).title == title


@pytest.mark.parametrize(
    ("head", "expected"),
    [
        (linked(datePublished="2024-03-09T23:30:00-05:00"), "2024-03-09T23:30:00-05:00"),
        (
            linked(datePublished="2024-03-10T04:30:00Z")
            + meta("pubdate", "2024-03-09T23:30-05:00"),
            "2024-03-09T23:30:00-05:00",
        ),
        (meta("article:published_time", "2024-03-10T15:00:00Z"), NOW.isoformat()),
        (meta("article:published_time", "2024-06-01"), None),
        (meta("article:published_time", "0001-01-01T00:00:00Z"), None),
    ],
)
def test_the_time_keeps_its_offset_and_never_follows_the_fetch(head, expected):
    published = read(head=head).published_at
    assert (published and published.isoformat()) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('<div><time datetime="2024-03-09T08:00+01:00">9 March 2024</time></div>', "2024-03-09"),
        ('<span class="post-date">Saturday, March 9, 2024 8am</span>', "2024-03-09"),
        ("<p>By A. Writer, 9 March 2024</p>", "2024-03-09"),
        ("<p>The road opened on 9 March 2004.</p>", "None"),
        ('<aside><time datetime="2024-03-01">Older news</time></aside>', "None"),
    ],
)
def test_a_printed_stamp_dates_a_page_and_a_mentioned_date_does_not(line, expected):
    page = read(f"<h1>Lorry overturns</h1>{line}<p>{BRIEF}</p>")
    assert str(page.published_at)[:10] == expected


@pytest.mark.parametrize(
    "card",
    [
        '<div><span>Business, 5 minutes</span><h3><a href="/a">{}</a></h3><p>{}</p></div>',
        '<a href="/a"><h3>{}</h3><p>{}</p></a>',
        '<h2><a href="/a">{}</a></h2><p>{}</p>',
        '<li><a href="/a">{}</a> - {}</li>',
        '<div><h2>{}</h2><p>{} <a href="/a">Read more</a></p></div>',
    ],
)
def test_teasers_make_an_index_page_but_do_not_spoil_the_article_above_them(card):
    teasers = "".join(card.format(f"The headline of story {n}", prose(n, 2)) for n in range(8))
    assert read(teasers).refusal.reason == "index page"
    page = read(f"<p>{BRIEF}</p></article><section>{teasers}</section>")
    assert (page.refusal, page.blocks) == (None, (BRIEF,))


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (f"<p>{BRIEF[:90]}</p><p>Subscribe to continue reading this story.</p>", "paywall"),
        (f"<p>We and our partners use cookies to improve things. {BRIEF}</p>", "cookie wall"),
        ("<p>Nothing to see.</p>", "too short"),
        ("<p>" + "Der Fahrer wurde am Montag in ein Krankenhaus gebracht. " * 6, "other language"),
        (f"<p>{BRIEF}</p><p>Subscribe today to read more like this.</p>", None),
        (f"<p>A regulator fined Acme for its use of cookies and its paywall. {BRIEF}</p>", None),
    ],
)
def test_what_is_no_article_is_refused(body, reason):
    refusal = read(body).refusal
    assert (refusal and refusal.reason) == reason


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_encodings(encoding):
    text = f"“It’s closed,” said the café’s owner. {BRIEF}"
    assert read(f"<p>{text}</p>", encoding=encoding).blocks == (text,)


def test_an_article_in_several_boxes_is_read_whole_without_captions():
    parts = [prose(n, 6).replace("\n", " ") for n in range(8)]
    box = '<div class="article-body">' + "<p>{}</p>" * 4 + "</div>"
    photo = '<div class="wp-caption"><p>The road on Monday, seen from the cliffs above.</p></div>'
    assert read(box.format(*parts[:4]) + photo + box.format(*parts[4:])).blocks == tuple(parts)


def test_furniture_goes_while_a_paragraph_shared_by_updates_stays():
    plug = "Download our app for breaking alerts wherever you are."
    background = "The blaze began on Monday at the Acme warehouse in Portwell."
    updates = {
        "Three die in Portwell warehouse blaze": "Three people have died, firefighters said.",
        "Toll rises to twelve": "Twelve are now known to have died at the Acme warehouse.",
        "Owner arrested": "Police in Portwell are holding the owner of Acme.",
        "Inquiry opens": "An inquiry into the warehouse blaze has opened.",
    }
    pages = [(title, (lead, background, plug)) for title, lead in updates.items()]
    pages += [(f"Report {n}", (prose(n), plug)) for n in range(3)]
    furniture = Furniture()
    furniture.learn([Page(url="", fetched_at=NOW, title=t, blocks=b) for t, b in pages])
    assert Furniture(furniture.pages).strip([background, plug]) == [background]


def test_one_page_seen_many_times_is_not_furniture():
    page, furniture = Page(url="", fetched_at=NOW, title="Crash", blocks=(BRIEF,)), Furniture()
    for _ in range(20):
        furniture.learn([page])
    assert furniture.strip(page.blocks) == [BRIEF]
