"""Verbs by what they do to the clause or noun that they govern."""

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
# "Failed to buy", "denied buying", "called off the purchase".
NEGATING = word_set(
    "deny fail refuse decline reject cancel scrap abandon drop call_off shelve halt block prevent "
    "avoid escape rule_out dismiss refute withdraw terminate stop ban bar unable overturn quash "
    "postpone put_off ditch axe abort foil thwart avert veto"
)
# With these and nothing more, a clause says nothing of what happened.
VAGUE = word_set(
    "make take give hand hand_down issue impose file lodge hold conduct carry_out stage pay bring "
    "deliver secure earn claim tender submit announce complete confirm finalize finalise seal "
    "record notch register mount levy receive get face suffer undergo "
    "be have do go come put set keep let turn leave run use try work play move look see show call "
    "find add include provide offer lead send place mark start begin end continue remain "
    "become stay cause create allow help need want follow involve serve feature reach open "
    "carry raise draw throw pull push break drop catch stand sit live locate base report hear post"
)
