"""The news here is invented."""

import pytest

from discovery.places.gazetteer import places
from discovery.places.locating import locate
from discovery.places.outlets import outlet_country
from discovery.places.setting import Cues, Setting
from discovery.records import Article


def where(name, text="", source=None):
    return locate(name, Setting([Cues.of(Article(text=text, source=source))]))


@pytest.mark.parametrize(
    ("name", "text", "source", "country", "region"),
    [
        ("Paris", "", None, "FR", "Île-de-France"),
        ("Paris", "A barn burned in Paris, Texas.", None, "US", "Texas"),
        ("Springfield", "SPRINGFIELD, Ill. (Wire) — A barn burned.", None, "US", "Illinois"),
        ("Springfield", "It is in Massachusetts.", None, "US", "Massachusetts"),
        ("Jackson", "He was held in Jackson, Mississippi.", None, "US", "Mississippi"),
        ("Springfield, MO", "", None, "US", "Missouri"),
        ("Perth", "", "courier.example.au", "AU", "Western Australia"),
        ("Perth", "Trains stopped at Dundee.", "courier.example.uk", "GB", "Scotland"),
        ("Georgia", "The crowd in Tbilisi grew.", None, "GE", None),
        ("Georgia", "The crowd in Atlanta grew, and another in Savannah.", None, "US", "Georgia"),
        ("northern Gaza", "Israel said that it would answer.", None, "PS", "Gaza Strip"),
        ("the U.K.", "", None, "GB", None),
        ("Kano State", "", None, "NG", "Kano State"),
        ("Sao Paulo", "", None, "BR", "São Paulo"),
    ],
)  # fmt: skip
def test_a_name_is_placed_by_its_story_and_outlet(name, text, source, country, region):
    found = where(name, text, source)
    assert (found.country, found.region) == (country, region)
    assert found.latitude is not None


@pytest.mark.parametrize(
    ("name", "text", "country"),
    [
        ("Springfield", "It happened in the United States, U.S. officials said.", "US"),
        ("Oxford Street", "Police in Nairobi and across Kenya were on alert.", "KE"),
        ("a farm near Lyon", "", "FR"),
        ("Quorrow Creek", "Police in Nairobi and across Kenya were on alert.", "KE"),
        ("Quorrow Creek", "Envoys from Kenya met others from Peru.", None),
        ("Quorrow Creek", "", None),
        ("Red Sea", "A ship from Egypt was hit, said officials in Cairo.", None),
        ("Europe", "Storms in Germany closed schools in Berlin.", None),
        ("France and Spain", "", None),
        ("a park", "Police in Nairobi and across Kenya were on alert.", None),
    ],
)
def test_what_is_in_doubt_stays_empty(name, text, country):
    assert where(name, text) == (country, None, None, None)


@pytest.mark.parametrize(
    ("address", "country"),
    [
        ("https://www.courier.example.uk/a", "GB"),
        ("https://kxyz.com/a", "US"),
        ("https://timesofindia.example/a", "IN"),
        ("https://startups.example.io/a", None),
        ("https://courier.example/kenya", None),
        ("not an address", None),
    ],
)
def test_an_outlets_country_is_read_from_its_host(address, country):
    assert outlet_country(Article(text="", url=address)) == country


def test_a_name_is_found_only_whole():
    assert places("nairobi")
    assert [places(name) for name in ("", "nairob", "nairobi ", "\uffff")] == [()] * 4
