"""However a site lays a story out, its text is what a reader sees. All the news is invented."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from crawler.pages import read_page
from tests.crawler.sites import prose
from tests.crawler.test_pages import BRIEF, NOW, meta, read

STORY = [
    f"{prose(1, 2).split('.')[0]}, according to {name} of the town hall."
    for name in ("Mira Voss", "Olu Sayle", "Ines Haddow", "Yara Quist", "Tobias Umber", "Al Dray")
]
OTHER = "".join(
    f"<p>Morvane Textiles acquired Pellin Dyeworks for ${n} million on Monday, the two companies "
    "told their staff and suppliers in a joint statement.</p>"
    for n in range(9)
)


def saved(name):
    content = (Path(__file__).with_name("pages") / f"{name}.html").read_bytes()
    return read_page(content, "https://times.example/a", NOW.replace(month=6)), content


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("hidden-block-replaces-body", "//article/p"),
        ("hidden-attribute", "//article/p"),
        ("split-body", "//article//p"),
        ("bare-section-text", "//article/*[not(self::h1)]"),
        ("glued-list-blocks", "//article/*[not(self::h1)]"),
    ],
)
def test_the_text_is_the_visible_story_word_for_word(name, shown):
    page, content = saved(name)
    wanted = " ".join(text for e in html.fromstring(content).xpath(shown) for text in e.itertext())
    assert " ".join(page.blocks).split() == wanted.split()


def test_a_drop_cap_outside_its_paragraph_joins_it():
    assert saved("drop-cap-outside-paragraph")[0].blocks[0].startswith("The Zennick")


@pytest.mark.parametrize(("rest", "start"), [("fter dark", "After dark"), ("man", "A man")])
def test_the_drop_cap_a_may_be_a_word(rest, start):
    page = read(f'<div aria-hidden="true">A</div><p>{rest} fled. {BRIEF}</p>')
    assert page.blocks == (f"{start} fled. {BRIEF}",)


@pytest.mark.parametrize("name", ["updated-time-first", "updated-stamp-undated"])
def test_an_update_is_not_the_publication(name):
    assert str(saved(name)[0].published_at.date()) == "2024-03-05"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("<dl><dt>Updated</dt><dd>{late}</dd><dt>Published</dt><dd>{early}</dd></dl>", "03-05"),
        ('<time class="updated" datetime="2024-03-09"></time><time>{early}</time>', "03-05"),
        ('<time itemprop="dateModified">{late}</time> <time>{early}</time>', "03-05"),
        ('<time class="published updated">{early}</time>', "03-05"),
        ("<p>Published {early}, updated {late}</p>", "03-05"),
        ("<p>Modified: <b>{late}</b> Posted: <b>{early}</b></p>", "03-05"),
        ('<p class="meta"><span>Updated {late}</span> <span>{early}</span></p>', "03-05"),
        ("<p>Updated <time>{late}</time></p>", ""),
    ],
)
def test_a_stamp_is_known_by_its_label(line, expected):
    stamps = line.format(early="5 March 2024", late="9 March 2024")
    page = read(f"<h1>Lorry overturns</h1>{stamps}<p>{BRIEF}</p>")
    assert str(page.published_at)[5:10] == expected


@pytest.mark.parametrize(
    ("name", "reason"), [("index-page-stored", "index page"), ("paywall-stub", "paywall")]
)
def test_what_only_begins_stories_is_skipped(name, reason):
    assert saved(name)[0].refusal.reason == reason


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ('<div id="root"></div>', "needs JavaScript"),
        ("<main>Loading…</main>", "needs JavaScript"),
        (
            "<noscript>This app works best with JavaScript.</noscript><div></div>",
            "needs JavaScript",
        ),
        ("<main>" + '<p><a href="/s">A story of the day</a></p>' * 5 + "</main>", "index page"),
    ],
)
def test_an_empty_page_with_scripts_says_so(body, reason):
    menu = '<nav><a href="/">Home</a> <a href="/a">Local</a> <a href="/b">Sport</a></nav>'
    page = f'<html><body>{menu}{body}<script src="/app.js"></script></body></html>'
    assert read_page(page.encode(), "https://times.example/a", NOW).refusal.reason == reason


HIDING = [
    "hidden",
    'style="color: red; DISPLAY : none !important"',
    'style="visibility:hidden"',
    'style="position:absolute;left:-9999px"',
    'aria-hidden="true"',
    'style="opacity: 0"',
    'class="d-none"',
    'class="later"',
    'id="next"',
]
SHEET = "<style>.later, #next {display: none} @media print {.entry-content {display: none}}</style>"
BETWEEN = [
    "",
    '<div class="ad-slot">Advertisement</div>',
    '<figure><img src="a.jpg"><figcaption>The town hall on Monday.</figcaption></figure>',
    '<p><a href="/b">Morvane Textiles acquires Pellin Dyeworks</a></p>',
    f'<div class="related-stories">{OTHER[: len(OTHER) // 9]}</div>',
    *(f'<div {how}><div class="post-content">{OTHER}</div></div>' for how in HIDING),
]
BOXES = ["{}", "<div>{}</div>", "<section>{}</section>"] + [
    f'<div class="{name}">{{}}</div>' for name in ("entry-content", "article-body", "x7", "rest")
]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(BOXES), min_size=2, max_size=2),
    st.sampled_from(BETWEEN),
    st.integers(2, 4),
)
def test_a_story_in_any_two_boxes_is_read_whole_and_alone(boxes, between, cut):
    first, second = (
        boxes[0].format(paragraphs(STORY[:cut])),
        boxes[1].format(paragraphs(STORY[cut:])),
    )
    page = read(f"<h1>Town news</h1>{first}{between}{second}", "<title>Town news</title>" + SHEET)
    assert list(page.blocks) == STORY


@pytest.mark.parametrize("how", ["hidden", 'class="hidden md:block"'])
def test_a_story_that_scripts_or_a_wide_screen_show_is_kept(how):
    body = f"<div {how}><h1>Lorry overturns</h1><p>{BRIEF}</p></div>"
    assert read(body, "<title>Lorry overturns</title>").blocks == (BRIEF,)


@pytest.mark.parametrize("shared", ["All that is new, every day", "Lorry overturns on the co…"])
def test_a_slogan_or_a_cut_title_gives_way_to_the_headline(shared):
    title = "Lorry overturns on the coast road"
    head = f"<title>{title} - Echo</title>" + meta("og:title", shared)
    assert read(f"<h1>{title}</h1><p>{BRIEF}</p>", head).title == title


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Le conducteur a été conduit à l'hôpital lundi avec un bras cassé. ", "fr"),
        (
            "De bestuurder is maandag met een gebroken arm of been naar het ziekenhuis gebracht. ",
            "nl",
        ),
        ("トラックが月曜日に海岸沿いの道路で横転し、運転手は病院に運ばれました。" * 2, "ja"),
        ("Police closed a coast road on Monday after high winds overturned a lorry. ", "en"),
    ],
)
def test_languages(text, language):
    assert read(f"<p>{text * 6}</p>").language == language


BAKERY = html.fromstring(saved("split-body")[1])
HEADLINE, TOLD = f"<h1>{BAKERY.findtext('.//h1')}</h1>", BAKERY.xpath("//article//p/text()")


@pytest.mark.parametrize(
    ("layout", "cut"),
    [
        ('<div>{h1}<div class="entry-content">{}</div><p>Ad</p><div class="x">{}</div></div>', 5),
        ('{h1}<div><div class="entry-content">{}</div></div><div><div>{}</div></div>', 5),
        ('<article>{h1}{}</article><div class="story-continued">{}</div>', 5),
        ('<article>{h1}<div class="entry-content">{}</div><div>{}</div></article>', 7),
        ('<article>{h1}{}<div class="entry-content">{}</div></article>', 1),
        ('<article>{h1}{}{}</article><div><div class="post-content">{other}</div></div>', 1),
        ('<article>{h1}{}{}<div id="comments">{other}</div></article>', 1),
        ("<article>{h1}{}{}</article><article><h2>Mill sold</h2>{other}</article>", 1),
    ],
)
def test_the_story_is_what_follows_its_headline_and_keeps_to_its_subject(layout, cut):
    body = layout.format(paragraphs(TOLD[:cut]), paragraphs(TOLD[cut:]), h1=HEADLINE, other=OTHER)
    page = read_page(f"<html><body><main>{body}</main></body></html>".encode(), "", NOW)
    assert list(page.blocks) == TOLD


@pytest.mark.parametrize(
    ("above", "below", "reason"),
    [
        ("", "<aside>Subscribe to read the full story.</aside>", "paywall"),
        ("", "<div><p>This article is for subscribers only.</p></div>", "paywall"),
        ("", "<div>Scroll to continue reading</div>", None),
        ("<div>Already a subscriber?</div>", "", None),
    ],
)
def test_only_a_gate_below_its_first_lines_makes_a_story_a_stub(above, below, reason):
    refusal = read(f"{above}{HEADLINE}{paragraphs(TOLD[:3])}{below}").refusal
    assert (refusal and refusal.reason) == reason
