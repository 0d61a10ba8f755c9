"""The plain words and links around a trigger or a mention, for the second opinions.

Each function gives groups of cues. A group weighs the same however many it has.
"""

from collections.abc import Iterable

from discovery.reader.inputs import Route, main_steps, routes
from discovery.reader.passage import Passage, WordSpan

Cues = list[set[str]]

_STEM = 6
_CONTENT = ("NN", "VB", "JJ")


def _stems(passage: Passage, mark: str, words: Iterable[int]) -> set[str]:
    lower = passage.lower
    return {f"{mark} {lower[word][:_STEM]}" for word in words if lower[word].isalpha()}


def _sentence(passage: Passage, word: int) -> list[int]:
    """Without its names, which say nothing of other news."""
    own = passage.sentence_of[word]
    return [
        at
        for at, sentence in enumerate(passage.sentence_of)
        if sentence == own and not passage.tags[at].startswith("NNP")
    ]


def _near(passage: Passage, word: int) -> set[int]:
    children = passage.children[word]
    grandchildren = (each for child in children for each in passage.children[child])
    window = range(max(0, word - 2), min(len(passage), word + 4))
    return {passage.heads[word], *children, *grandchildren, *window} - {word}


def head_of(passage: Passage, span: WordSpan) -> int:
    words = range(span[0], span[1] + 1)
    return next(
        w for w in reversed(words) if passage.heads[w] == w or passage.heads[w] not in words
    )


def of_kind(passage: Passage, triggers: Iterable[int]) -> Cues:
    own, near, sentences = set[str](), set[str](), set[str]()
    for trigger in triggers:
        own |= {f"word {passage.lower[trigger]}", f"stem {passage.lower[trigger][:4]}"}
        own.add(f"phrase {' '.join(passage.lower[trigger : trigger + 2])}")
        near |= _stems(passage, "near", _near(passage, trigger))
        sentences |= _stems(passage, "sentence", _sentence(passage, trigger))
    content = (word for word, tag in enumerate(passage.tags) if tag.startswith(_CONTENT))
    return [own, near, sentences, _stems(passage, "passage", content)]


def of_standing(passage: Passage, trigger: int) -> Cues:
    lower, tags, deps = passage.lower, passage.tags, passage.deps
    head, sentence = passage.heads[trigger], _sentence(passage, trigger)
    form = f"{tags[trigger]} {deps[trigger]}"
    place = "headline" if passage.in_headline(trigger) else min(passage.sentence_of[trigger], 5)
    own = {f"word {lower[trigger]}", f"form {form}", f"place {place} {tags[trigger]}"}
    own |= {f"under {lower[head]} {deps[trigger]}", f"above {lower[passage.heads[head]]}"}
    own |= {f"again {sum(word[:4] == lower[trigger][:4] for word in lower) > 1}"}
    links = {f"child {lower[child]}" for child in passage.children[trigger]}
    links |= {f"with {deps[child]} {tags[trigger]}" for child in passage.children[trigger]}
    links |= {f"sibling {lower[each]}" for each in passage.children[head] if head != trigger}
    before = {f"before {word}" for word in lower[max(0, trigger - 4) : trigger]}
    dates = {f"time {lower[word]}" for word in sentence if passage.names[word].endswith("DATE")}
    return [own, links, before, dates, _stems(passage, "sentence", sentence)]


def routes_from(passage: Passage, triggers: Iterable[int]) -> dict[int, tuple[int, Route]]:
    """For each word in a trigger's sentence, the nearest trigger and the way from it."""
    found: dict[int, tuple[int, Route]] = {}
    for trigger in sorted(triggers):
        for word, route in routes(passage, trigger).items():
            if word not in found or len(route) < len(found[word][1]):
                found[word] = trigger, route
    return found


def of_role(passage: Passage, kind: str, links: dict[int, tuple[int, Route]], head: int) -> Cues:
    lower, sort = passage.lower, passage.names[head][2:] or passage.tags[head]
    governor = passage.heads[head]
    local = f"{passage.deps[head]} {lower[governor][:_STEM]}"
    alone = {f"head {lower[head]}", f"sort {sort}", f"under {local}"}
    alone |= {f"next {' '.join(lower[head + 1 : head + 2])}"}
    alone |= {f"under two {local} {lower[passage.heads[governor]][:_STEM]}"}
    if head in links:
        trigger, route = links[head]
        main, word = main_steps(route), lower[trigger][:_STEM]
        alone |= {f"route {route[:4]}", f"main {main[:3]} {len(main) > 3}", f"by {main[:3]} {sort}"}
        alone |= {f"from {word} {main[:2]} {min(len(main), 3)}", f"last {main[-1:]} {sort}"}
        alone |= {f"away {head > trigger} {abs(head - trigger).bit_length()}"}
    else:
        is_told = any(lower[word] == lower[head] for word in links)
        alone |= {f"elsewhere {sort} {is_told}", f"headline {passage.in_headline(head)}"}
    children = _stems(passage, "child", passage.children[head])
    return [{f"kind {kind}"}, alone, {f"{kind}: {cue}" for cue in alone}, children]
