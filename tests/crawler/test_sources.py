import pytest

from crawler.errors import InputError
from crawler.records import Source
from crawler.sources import add_source, built_in_sources, read_sources
from crawler.urls import span_in_name


def test_a_url_is_enough(tmp_path):
    path = tmp_path / "sources.toml"
    path.write_text('[[Source]]\r\nURL = "www.Times.example"\r\nfeeds = "/rss"', "utf-8-sig")
    url = "https://www.times.example/"
    assert read_sources(path) == [Source(name="times.example", url=url, feeds=(url + "rss",))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no source"),
        ("[[source]\n", "not valid TOML.*line 1"),
        ('[[sources]]\nurl = "a.example"', "'sources' is out of place"),
        ('[[source]]\nname = "A"', "source 1.*`url`"),
        ('[[source]]\nurl = "a.example"\nfeed = "x"', "unknown field `feed`"),
        ('[[source]]\nurl = "ftp://a.example"', "not an http or https address"),
        ('[[source]]\nurl = "https://me:secret@a.example"', "'https://…@a.example'"),
        ('[[source]]\nurl = "a.example"\ndelay = -1', "delay is -1"),
        ('[[source]]\nurl = "a.example"\n[[source]]\nurl = "www.a.example/"', "listed twice"),
    ],
)
def test_a_faulty_file_names_its_fault(tmp_path, text, message):
    (tmp_path / "s.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_sources(tmp_path / "s.toml")


def test_adding_keeps_comments_and_text_stays_text(tmp_path):
    path = tmp_path / "s.toml"
    path.write_text("# Mine")
    added = [add_source(path, "a.example", 'The "A" \\ ]]'), add_source(path, "b.example", delay=2)]
    with pytest.raises(InputError, match="listed twice"):
        add_source(path, "http://b.example/")
    assert read_sources(path) == added
    assert path.read_text().startswith("# Mine\n")


def test_the_built_in_list_is_polite():
    sources = built_in_sources()
    assert len(sources) == 34
    assert not [url for source in sources for url in source.archives if span_in_name(url)]
    assert all(source.delay == 1 and source.url.startswith("https://") for source in sources)
