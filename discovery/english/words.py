"""Closed word classes. None of them names a kind of event or a role."""

import unicodedata


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


PREPOSITIONS = word_set(
    "about above across after against ahead along amid among around as at before behind below "
    "beneath beside between beyond by despite down during following for from in inside into like "
    "near of off on onto out outside over past per since than through throughout to toward towards "
    "under until up upon versus via vs with within without"
)
DETERMINERS = word_set(
    "a an the this that these those another any some no each every all both either neither"
)
PRONOUNS = word_set(
    "i me my we us our you your he him his himself she her hers herself it its itself they them "
    "their themselves who whom whose which what when where why how there here someone somebody "
    "something anyone anything everyone everything nobody nothing"
)
AUXILIARIES = word_set(
    "am is are was were be been being has have had having do does did will would shall should can "
    "could may might must"
)
CONJUNCTIONS = word_set("and or but nor if because while although though unless whether so not")
FUNCTION_WORDS = PREPOSITIONS | DETERMINERS | PRONOUNS | AUXILIARIES | CONJUNCTIONS

MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]

HONORIFICS = word_set(
    "mr mrs ms miss dr prof sir dame lord lady rev fr sen rep gov gen lt col sgt capt maj cpl det "
    "adm hon shri smt sheikh pres supt insp"
)
COLLECTIVES = word_set("couple pair duo trio family crew staff personnel people")
GENERATIONS = word_set("jr sr ii iii iv")
COMPANY_SUFFIXES = word_set(
    "inc corp corporation co ltd limited plc llc llp lp ag sa nv se gmbh pte pty pvt bhd fc"
)
