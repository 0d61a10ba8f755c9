import pytest

from discovery.english.inflection import participle, plural, with_ing, with_s


@pytest.mark.parametrize(
    ("verb", "forms"),
    [
        ("buy", ("buys", "buying", "bought")),
        ("sue", ("sues", "suing", "sued")),
        ("marry", ("marries", "marrying", "married")),
        ("ban", ("bans", "banning", "banned")),
        ("steal", ("steals", "stealing", "stolen")),
        ("address", ("addresses", "addressing", "addressed")),
        ("hit", ("hits", "hitting", "hit")),
        ("flee", ("flees", "fleeing", "fled")),
    ],
)
def test_verb_forms(verb, forms):
    assert (with_s(verb), with_ing(verb), participle(verb)) == forms


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("product recall", "product recalls"),
        ("bankruptcy", "bankruptcies"),
        ("crisis", "crises"),
        ("layoffs", "layoffs"),
        ("state of emergency", "states of emergency"),
        ("foreign aid", "foreign aid"),
        ("person found", "persons found"),
    ],
)
def test_plurals_for_the_names_of_tables(phrase, expected):
    assert plural(phrase) == expected
