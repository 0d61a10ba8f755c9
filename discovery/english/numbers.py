"""The words for numbers, currencies and units."""

from discovery.english.words import word_set


def _table(spec: str) -> dict[str, str]:
    """Read "A: x y; B: z" as {x: A, y: A, z: B}, with _ for a space."""
    groups = (group.partition(":") for group in spec.split(";"))
    return {w.replace("_", " "): key.strip() for key, _, words in groups for w in words.split()}


_ONES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(_ONES.split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
SCALES = {
    word: float(value)
    for word, value in _table(
        "12: dozen; 100: hundred; 1e3: thousand; 1e5: lakh lakhs; 1e7: crore crores cr;"
        "1e6: million millions mln mn; 1e9: billion billions bln bn; 1e12: trillion tn trn"
    ).items()
}
# These are scales only in money, or glued to digits: "5 m" is a length.
SHORT_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9, "mil": 1e6, "mm": 1e6, "bil": 1e9, "t": 1e12}
FRACTIONS = {"half": 1 / 2, "third": 1 / 3, "quarter": 1 / 4, "fifth": 1 / 5, "tenth": 1 / 10}
VAGUE_NUMBERS = word_set("dozens scores hundreds thousands millions")

QUALIFIERS = _table(
    "at least: at_least no_less_than not_less_than no_fewer_than not_fewer_than minimum_of;"
    "more than: more_than over in_excess_of upwards_of upward_of;"
    "up to: up_to as_many_as as_much_as no_more_than not_more_than maximum_of;"
    "less than: less_than fewer_than just_under;"
    "about: about around nearly almost some approximately roughly an_estimated estimated close_to"
)

# A bare "$", "dollars", "rupees" or "kroner" names no country, so it gets no country's code.
CURRENCY_SIGNS = _table(
    "$: $; USD: US$ USD U.S.$ $US; CAD: C$ CA$ CAD $C; AUD: A$ AU$ AUD $A $AU;"
    "NZD: NZ$ $NZ; HKD: HK$; SGD: S$;"
    "BRL: R$; TWD: NT$; GBP: £ GBP; EUR: € EUR; yen: ¥; INR: ₹ INR; rupee: Rs Rs.; NGN: ₦ N NGN;"
    "MYR: RM; ZAR: R; PHP: ₱ P PHP; KRW: ₩; CHF: CHF; AED: Dh AED; KES: KSh Ksh; shilling: Sh;"
    "BDT: Tk; GHS: GH¢ GH₵; CNY: RMB CNY; SAR: SR SAR; SEK: SEK; NOK: NOK"
)
CURRENCY_WORDS = _table(
    "$: dollar dollars dlr dlrs cent cents cts; USD: usd u.s._dollars us_dollars u.s._dlrs;"
    "CAD: canadian_dollars canadian_dlrs; AUD: australian_dollars australian_dlrs;"
    "EUR: euro euros eur; GBP: pence stg sterling pounds_sterling; yen: yen; CNY: yuan renminbi;"
    "rupee: rupee rupees; NGN: naira; RUB: roubles rubles; krone: kroner kronor crowns;"
    "CHF: swiss_francs; franc: franc francs french_francs; DEM: marks; peso: peso pesos;"
    "ZAR: rand; KRW: won; lira: lira lire; riyal: riyals; dirham: dirhams; THB: baht;"
    "PLN: zloty zlotys; MYR: ringgit; BRL: reais; shilling: shillings; NLG: guilders"
)
CENTS = word_set("cent cents cts pence")

DAYS_IN = {"year": 365.25, "month": 365.25 / 12, "week": 7.0, "day": 1.0, "hour": 1 / 24}
DAYS_IN["minute"] = DAYS_IN["hour"] / 60
PERIODS = {period: period for period in DAYS_IN} | _table(
    "year: yr decade; month: mth; week: wk; hour: hr; minute: min"
)
YEARLY = word_set("anniversary annual")
# They may stand between a number and its period: "five more years".
BEFORE_A_PERIOD = word_set("more further additional extra full straight consecutive calendar")
UNITS = _table(
    "km: km kms kilometre kilometres kilometer kilometers; mile: mile miles;"
    "m: metre metres meter meters; cm: cm centimetre centimetres centimeter centimeters;"
    "mm: mm millimetre millimetres millimeter millimeters; foot: foot feet ft; inch: inch inches;"
    "square foot: square_foot square_feet square-foot square-feet sq_ft sq._ft sqft;"
    "square m: square_metres square_meters square-metre square-meter sq_m sqm;"
    "square km: square_kilometres square_kilometers sq_km; square mile: square_miles; knot: knots;"
    "°C: °c ºc °_c °celsius degrees_celsius degree_celsius degrees_c celsius;"
    "°F: °f ºf °_f °fahrenheit degrees_fahrenheit degrees_f fahrenheit;"
    "yard: yard yards; kg: kg kgs kilo kilos kilogram kilograms; g: gram grams;"
    "pound: pound pounds lb lbs; ounce: ounce ounces; ton: ton tons;"
    "tonne: tonne tonnes metric_tons metric_tonnes;"
    "litre: litre litres liter liters; gallon: gallon gallons; barrel: barrel barrels;"
    "acre: acre acres; hectare: hectare hectares; mph: mph; km/h: km/h kph kmph;"
    "MW: mw megawatt megawatts; GW: gw gigawatt gigawatts; degree: degree degrees ° º;"
    "magnitude: magnitude; basis point: basis_points bps"
)
