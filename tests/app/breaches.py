"""Invented news of data breaches, too few for a discovered table."""

import json

_FILLER = " ".join(
    f"The committee then heard a long report on the {matter} and thanked the staff for their "
    "patient work on it during the winter."
    for matter in ("budget", "parks", "library", "bus routes", "market hall", "school meals")
)
FIRST = [
    ("Norvik Health", "Norvik Health disclosed a data breach affecting 40,000 patients."),
    ("Belmar Bank", "Hackers breached Belmar Bank and stole the data of 2 million customers."),
    ("Castor Air", "Castor Air suffered a data breach that exposed 9,000 passengers, it said."),
    ("Embry Hotels", "A data breach at Embry Hotels has exposed 75,000 guests, the chain said."),
    (
        "Garrow Insurance",
        f"{_FILLER} Garrow Insurance disclosed a data breach to the council this morning. "
        "Hackers stole the records of its customers.",
    ),
    (None, "The river breached a levee near Halden on Monday, according to satellite data."),
]
LATER = [
    (
        "Orwin Foods",
        f"{_FILLER.replace('committee', 'board').replace('winter', 'harvest')} "
        "Orwin Foods confirmed a data breach this morning. Hackers stole its payroll files.",
    )
]
VICTIMS = sorted(victim for victim, _ in FIRST if victim)


def run(command, news, first_day=1):
    lines = (
        json.dumps({"text": text, "published": f"2024-03-{day:02}T12:00:00Z"})
        for day, (_, text) in enumerate(news, first_day)
    )
    (command.home / "news.jsonl").write_text("\n".join(lines))
    command.ok("run", command.home / "news.jsonl")
    return command
