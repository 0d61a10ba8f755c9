"""Dates of invented sentences, published on Wednesday 13 March 2024."""

import pytest

from discovery.features.reading import Cue
from discovery.records import DatePrecision, Status

LENGTH = {DatePrecision.DAY: 10, DatePrecision.MONTH: 7, DatePrecision.YEAR: 4}
DATED = [
    ("Acme will *open a factory in Leeds next month.", "2024-04"),
    ("Acme plans to *close the Leeds plant in June.", "2024-06"),
    ("Acme is set to *unveil the Zeta on Friday.", "2024-03-15"),
    ("Acme said on Monday that it would *close the Leeds plant.", None),
    ("Ann Reed *visits Norvia tomorrow.", "2024-03-14"),
    ("Acme is *closing the Leeds plant next year.", "2025"),
    ("Acme is *moving to Leeds in 2026.", "2026"),
    ("Ann Reed *visits Norvia on April 2.", "2024-04-02"),
    ("Ann Reed is to *visit Norvia on Friday.", "2024-03-15"),
    ("Norvia *expelled Ann Reed on Monday.", "2024-03-11"),
    ("Norvia *expelled Ann Reed last week.", "2024-03"),
    ("Norvia *expelled Ann Reed in 2019.", "2019"),
    ("Norvia *expelled Ann Reed two years ago.", "2022"),
    ("Norvia *expelled Ann Reed in mid-2019.", "2019"),
    ("Norvia *expelled Ann Reed on Dec. 5.", "2023-12-05"),
    ("Norvia *expelled Ann Reed on the 5th of January.", "2024-01-05"),
    ("Norvia *expelled Ann Reed on 2024-02-20.", "2024-02-20"),
    ("Norvia said on Tuesday that it *expelled Ann Reed on Sunday.", "2024-03-10"),
    ("Norvia said on Tuesday that it *expelled Ann Reed in 2019.", "2019"),
    ("Acme, which *opened the Leeds plant in 1998, hired Ann Reed on Monday.", "1998"),
    ("Acme, which opened the Leeds plant in 1998, *hired Ann Reed.", None),
    ("Ann Reed *returned on Monday, three years after Norvia expelled her.", "2024-03-11"),
    ("Norvia on Monday *honoured Ann Reed for her work in 2019.", "2024-03-11"),
    ("Norvia *honoured Ann Reed over the 2019 rescue.", None),
    ("Acme *recalled cars built in 2019.", None),
    ("Acme announced on Monday a plan to *close the Leeds plant.", None),
    ("Acme agreed on Monday to *lease Elm Tower.", None),
    ("Ann Reed joined Acme in 2019, when Globex *closed the Leeds plant.", "2019"),
    ("Residents recalled the disaster of 1970, when Norvia *expelled Ann Reed.", "1970"),
    ("Prices are the highest since May 2008, when Acme *closed the Leeds plant.", "2008-05"),
    ("In 2019, Acme was forced to *recall the Zeta.", "2019"),
]
BACKGROUND = [
    "Norvia *expelled Ann Reed last summer.",
    "Norvia *expelled Ann Reed years ago.",
    "Norvia *expelled Ann Reed in the 1990s.",
    "Ann Reed, who *founded Acme, visited Norvia on Monday.",
    "Acme has grown since it *hired Ann Reed.",
    "Ann Reed returned on Monday, three years after Norvia *expelled her.",
    "Ann Reed joined Acme in 2019 and later *founded Globex.",
    "In 2019, Acme said it had *hired Ann Reed.",
]


@pytest.mark.parametrize(("sentence", "expected"), DATED)
def test_a_date_goes_to_its_own_clause(frame_at, sentence, expected):
    found = frame_at(sentence)[0].date
    assert (found and str(found.day)[: LENGTH[found.precision]]) == expected


@pytest.mark.parametrize("sentence", BACKGROUND)
def test_undated_background_is_marked_as_earlier(frame_at, sentence):
    assert frame_at(sentence)[0].has(Cue.EARLIER)


def test_the_news_beside_background_is_not_earlier(frame_at):
    assert not frame_at("Ann Reed, who founded Acme, *visited Norvia.")[0].has(Cue.EARLIER)


@pytest.mark.parametrize(
    ("sentence", "day"),
    [
        ("Ann Reed *visits Norvia on Tuesday.", "2024-03-12"),
        ("Ann Reed *visits Norvia on Jan. 5.", "2024-01-05"),
        ("Norvia *expelled Ann Reed on March 14.", "2024-03-14"),
    ],
)
def test_captions_and_other_time_zones_make_no_plans(frame_at, sentence, day):
    frame, _ = frame_at(sentence)
    assert (frame.status, str(frame.date.day)) == (Status.HAPPENED, day)
