"""The nouns that show what a name is the name of: a "Council" is a body, and a "Cup" a thing."""

from discovery.english.words import word_set

BODIES = word_set(
    "academy administration agency airlines airways alliance army assembly association athletic "
    "authority bancorp board brigade brigades bureau cabinet capital chamber club coalition "
    "college command commission committee company congress consortium constabulary corps council "
    "court department directorate division enterprises federation foods force forces foundation "
    "fund gazette government group guard holdings industries institute institution journal "
    "laboratories laboratory labs league legislature ministry motors movement navy network news "
    "office organisation organization parliament partners party patrol pharma pharmaceuticals "
    "police pd rovers senate service services society solutions studios systems team technologies "
    "therapeutics times tribunal trust union unit united university utd ventures wanderers women"
)
PLACES = word_set(
    "airport arena avenue basin boulevard canal canyon cathedral cemetery coast county creek dam "
    "desert drive expressway falls freeway garden gardens harbor harbour heights highway "
    "interstate island islands mall mosque mountain mountains ocean peninsula plaza "
    "prefecture province regency region reservoir ridge river road route sea square stadium "
    "station strait street township trail valley village"
)
THINGS = word_set(
    "act amendment award awards bowl championship championships classic conference cup day disease "
    "expo festival finals games index invitational marathon medal olympics open prix prize program "
    "programme project scheme series summit test tournament treaty trophy virus week"
)
# These are surnames too.
SURNAMES = word_set("day falls garden ridge street strait river")
BEFORE_A_PLACE = word_set("cape fort lake mount mt port")
# Every country has its own, so alone they name none.
EVERYWHERE = word_set("army cabinet council court government ministry navy parliament police")
# A firm goes by its name without these.
DESCRIPTORS = word_set(
    "com company group holding holdings industries motor motors platforms systems "
    "electronics technologies technology"
)
# Each has one holder after another. The first are names of their own after any other word.
RANKS = word_set("pope king queen emperor prince princess bishop judge justice chief")
OFFICES = word_set(
    "president minister governor mayor premier chancellor secretary speaker archbishop senator "
    "commissioner sheriff ambassador pm cm"
)
