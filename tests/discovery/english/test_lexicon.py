import pytest

from discovery.english.lexicon import (
    NounClass,
    base_verb,
    is_common_word,
    noun_class,
    singular,
    verb_of,
)


@pytest.mark.parametrize(
    ("look_up", "word", "expected"),
    [
        (singular, "companies", "company"),
        (singular, "children", "child"),
        (singular, "gunmen", "gunman"),
        (singular, "business", "business"),
        (singular, "zorbs", "zorb"),
        (base_verb, "bought", "buy"),
        (base_verb, "acquiring", "acquire"),
        (base_verb, "denies", "deny"),
        (base_verb, "zorbed", "zorbed"),
        (verb_of, "acquisition", "acquire"),
        (verb_of, "takeover", "take_over"),
        (verb_of, "zorb", None),
        (noun_class, "singer", NounClass.PERSON),
        (noun_class, "startup", NounClass.GROUP),
        (noun_class, "village", NounClass.PLACE),
        (noun_class, "zorb", None),
        (is_common_word, "bridges", True),
        (is_common_word, "quickly", True),
        (is_common_word, "okoro", False),
    ],
)
def test_look_up(look_up, word, expected):
    assert look_up(word) == expected
