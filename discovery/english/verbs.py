"""Verbs and nouns by what they do to the clause or noun that they govern."""

from discovery.english.words import word_set

# Whatever their object, these tell only that something was said or known.
SPEAKING = word_set(
    "say tell state note reveal disclose explain write acknowledge learn inform stress emphasize "
    "emphasise highlight mention remark comment indicate know determine point_out tweet share "
    "quote cite describe reiterate affirm reaffirm express voice convey speak talk discuss ask "
    "respond reply"
)
# "Police said that X": the speaker is looked through, and X is taken as stated.
REPORTING = SPEAKING | word_set(
    "announce confirm report add show declare admit find hear rule conclude recall discover post "
    "observe testify see"
)
# These pass on a claim without vouching for it.
CLAIMING = word_set(
    "allege claim accuse suspect believe think suggest fear speculate rumor rumour argue insist "
    "assert contend maintain warn predict hope assume imagine doubt feel hint seem appear wonder"
)
ACCUSING = word_set("allege allegedly alleged accuse accused suspect suspected")
# What these say that a named person did is a charge against that person.
ACCUSERS = word_set(
    "police prosecutor investigator detective deputy sheriff authority trooper lawsuit suit "
    "complaint indictment affidavit warrant plaintiff"
)
# "Agreed to buy", "is set to buy", "a plan to buy".
DECIDING = word_set("agree decide announce vote approve")
AWAITED = word_set("expected scheduled set due slated poised planned forecast")
PLANNING = DECIDING | word_set(
    "plan intend schedule set due expect prepare go about poised poise slate slated "
    "deal agreement pact contract decision intention ready gear_up"
)
# "Failed to buy", "denied buying", "called off the purchase".
NEGATING = word_set(
    "deny fail refuse decline reject cancel scrap abandon drop call_off shelve halt block prevent "
    "avoid escape rule_out dismiss refute withdraw terminate stop ban bar unable overturn quash "
    "postpone put_off ditch axe abort foil thwart avert veto"
)
# "The merger collapsed": the subject came to nothing.
FAILING = word_set("collapse fail fall_through fall_apart break_down founder stall lapse")
# "Managed to buy", "went on to buy": the embedded event took place.
ACHIEVING = word_set(
    "manage begin start continue finish force help go_on come come_back rally hold_on fight_back "
    "end_up able admit confess proceed become please pleased proud excite excited thrill thrilled "
    "delight delighted happy glad honor honored honour honoured sad sadden saddened regret"
)

# "Made an arrest" is "arrested": the noun is the predicate and the subject does it.
SUPPORTING = word_set(
    "make take give hand hand_down issue impose file lodge hold conduct carry_out stage pay bring "
    "deliver secure earn claim tender submit announce complete confirm finalize finalise seal "
    "record notch register mount levy"
)
ANNOUNCING = word_set("announce confirm")
# "Received a fine" is "was fined".
UNDERGOING = word_set("receive get face suffer undergo")
# With these and nothing more, a clause says nothing of what happened.
VAGUE = SUPPORTING | UNDERGOING | word_set(
    "be have do go come put set keep let turn leave run use try work play move look see show call "
    "find add include provide offer lead bring send place mark start begin end continue remain "
    "become stay cause create allow help need want follow involve serve feature face reach open "
    "carry raise draw throw pull push break drop catch stand sit live locate base report hear post"
)  # fmt: skip
