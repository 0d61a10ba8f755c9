"""Status on the real model. All sentences are invented."""

import pytest

from discovery.records import Status

HAPPENED = [
    "Acme managed to *reopen the Leeds plant.",
    "Acme was forced to *recall the Zeta.",
    "Acme confirmed that it had *hired Ann Reed.",
    "Acme not only *hired Ann Reed but also fired Tom Hale.",
    "Acme did not hire Ann Reed but *promoted Tom Hale.",
    "Acme succeeded in *reopening the Leeds plant.",
    "Acme, which may move to Leeds, *hired Ann Reed.",
    "#Norvia *expels Ann Reed",
    "#Ann Reed *expelled by Norvia",
    "Ann Reed was *awarded the Orion Prize by Acme.",
    "Acme *awarded Globex a contract.",
    "The plant that Acme *opened employs Ann Reed.",
    "Ann Reed was hired by Acme and *founded Globex.",
    "Acme and Globex *opened a plant in Leeds.",
]
PLANNED = [
    "Acme will *open a factory in Leeds next month.",
    "Acme plans to *close the Leeds plant in June.",
    "Acme is set to *unveil the Zeta on Friday.",
    "Acme said on Monday that it would *close the Leeds plant.",
    "Acme would *close the Leeds plant, the company said.",
    "Acme *opens its Leeds factory next week.",
    "Ann Reed *visits Norvia tomorrow.",
    "Acme is *closing the Leeds plant next year.",
    "Acme is *moving to Leeds in 2026.",
    "Ann Reed *visits Norvia on April 2.",
    "Ann Reed is to *visit Norvia on Friday.",
    "Acme announced plans to *build a factory in Leeds.",
    "#Acme to *close Leeds plant",
    "#Acme set to *close Leeds plant",
    "Acme announced on Monday a plan to *close the Leeds plant.",
    "Acme agreed on Monday to *lease Elm Tower.",
    "Acme will *invest $5-7 million in Leeds.",
    "Acme will *invest between $5 and $7 million in Leeds.",
]
DENIED = [
    "Norvia did not *recall its ambassador.",
    "Norvia denied that it had *expelled Ann Reed.",
    "Norvia denies *expelling Ann Reed.",
    "Acme dropped plans to *close the Leeds plant.",
    "The council voted not to *demolish Elm Tower.",
    "Neither Acme nor Globex *signed the treaty.",
    "Acme no longer *sponsors Leeds United.",
    "#Acme not to *close Leeds plant",
    "#Acme won't *close Leeds plant",
    "#Acme scraps plan to *close Leeds plant",
]
NOT_VOUCHED_FOR = [
    "Critics say Belmar *rigged the ballot.",
    "Norvia denied reports that it had *expelled Ann Reed.",
    "It is not true that Acme *closed the Leeds plant.",
    "Acme has no plans to *close the Leeds plant.",
    "Acme has yet to *open the Leeds plant.",
    "The council voted against *demolishing Elm Tower.",
    "The court stopped Acme from *demolishing Elm Tower.",
    "Police found no evidence that Acme *dumped waste in Leeds.",
    "Reports that Norvia *expelled Ann Reed are false.",
    "A post falsely said that Norvia *expelled Ann Reed.",
    "Norvia *expelled Ann Reed, a viral post falsely stated.",
    "Ann Reed was to *visit Norvia on Monday.",
    "Ann Reed was due to *visit Norvia but fell ill.",
    "Acme had planned to *close the Leeds plant.",
    "Acme originally planned to *close the Leeds plant.",
    "Ann Reed was supposed to *visit Norvia.",
    "Acme must pass a review before it *acquires Globex.",
    "Acme will hire Ann Reed when it *opens the Leeds plant.",
    "Acme will hire Ann Reed after it *opens the Leeds plant.",
    "Once Acme *closes the Leeds plant, prices will rise.",
    "The strike will go on until Acme *reinstates Ann Reed.",
    "Unions demanded that Acme *reinstate Ann Reed.",
    "Unions urged Acme to *reinstate Ann Reed.",
    "Unions want Ann Reed *released.",
    "Acme should *recall the Zeta, regulators said.",
    "Acme threatened to *close the Leeds plant.",
    "Acme is considering *closing the Leeds plant.",
    "Acme is in talks to *sponsor Leeds United.",
    "Norvia will *expel Ann Reed if talks fail.",
    "If Norvia *expels Ann Reed, talks will end.",
    "Had Norvia *expelled Ann Reed, talks would have ended.",
    "Should Norvia *expel Ann Reed, talks will end.",
    "Acme will build the plant provided that Leeds *grants a permit.",
    "Acme keeps a reserve in case Norvia *seizes the plant.",
    "Ann Reed acted as if Norvia had *expelled Tom Hale.",
    "Acme may have *dumped waste in Leeds.",
    "Acme is rumoured to have *hired Ann Reed.",
    "Acme is said to have *hired Ann Reed.",
    "Acme reportedly hired Ann Reed and *fired Tom Hale.",
    "Acme allegedly bribed Ann Reed and *threatened Tom Hale.",
    "Rumours say that Acme *hired Ann Reed.",
    "Unconfirmed reports said Norvia had *expelled Ann Reed.",
    "Rumours that Acme *hired Ann Reed spread on Monday.",
    "Acme *bribed Ann Reed, the lawsuit alleges.",
    "Acme, the lawsuit alleges, *bribed Ann Reed.",
    "The lawsuit alleges that Acme fired Ann Reed after it *bribed Tom Hale.",
    "Acme is accused of *bribing Ann Reed.",
    "Tom Hale was arrested after allegedly *stabbing Ann Reed.",
    "Tom Hale was arrested after he allegedly broke into a house and *stabbed Ann Reed.",
    "It is unclear whether Acme *hired Ann Reed.",
    "Acme *hired Ann Reed, according to rumours.",
    "#Unions call for Acme to *recall Zeta",
    "#Acme urged to *recall Zeta",
    "#Acme said to *hire Ann Reed",
    "#Acme *hires Ann Reed?",
    "#Did Acme *hire Ann Reed? Here is what we know",
    "#Rumour: Acme *hires Ann Reed",
    "#Fake news: Norvia *expels Ann Reed",
    "#Norvia *expels Ann Reed, activists claim",
    "#Acme *bribed Ann Reed: lawsuit",
    "#Calls grow to *release Ann Reed",
    "Acme backed out of a deal to *lease the Leeds plant.",
    "Acme pulled out of an agreement to *sponsor Leeds United.",
    "Acme walked away from its plan to *build a factory in Leeds.",
    "The *merger of Acme and Globex collapsed on Monday.",
    "Acme's plan to *demolish Elm Tower was rejected.",
    "Acme's plan to *demolish Elm Tower has fallen through.",
    "Acme did not say that it had *closed the Leeds plant.",
    "Acme declined to confirm that it had *hired Ann Reed.",
]


@pytest.mark.parametrize("sentence", HAPPENED)
def test_stated_events_happened(frame_at, sentence):
    assert frame_at(sentence)[0].status is Status.HAPPENED


@pytest.mark.parametrize("sentence", PLANNED)
def test_coming_events_are_planned(frame_at, sentence):
    assert frame_at(sentence)[0].status is Status.PLANNED


@pytest.mark.parametrize("sentence", DENIED)
def test_negated_and_called_off_events_are_denied(frame_at, sentence):
    assert frame_at(sentence)[0].status is Status.DENIED


@pytest.mark.parametrize("sentence", NOT_VOUCHED_FOR)
def test_rumours_demands_conditions_and_lapsed_plans_are_no_facts(frame_at, sentence):
    assert frame_at(sentence)[0].status in (Status.UNCERTAIN, Status.DENIED)
