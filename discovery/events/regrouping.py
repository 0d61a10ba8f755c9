"""Fit new articles into the events that are already published."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set


def regroup(
    groups: Sequence[Sequence[int]], compared: Set[int], earlier: Mapping[int, int]
) -> list[list[int]]:
    """Complete the groups that hold a new article, and say what is left of the events they touch.

    `earlier` has the event of every original in those events. `compared` are the articles that
    were near enough in time to be grouped again. The others stay with most of their event.
    """
    complete = [list(group) for group in groups]
    position = {article: i for i, group in enumerate(groups) for article in group}
    members = defaultdict(list)
    for article, event in sorted(earlier.items()):
        members[event].append(article)
    for articles in members.values():
        left = [article for article in articles if article not in position]
        taken = Counter(position[article] for article in articles if article in position)
        if taken and compared.isdisjoint(left):
            complete[taken.most_common(1)[0][0]] += left
        elif left:
            complete.append(left)
    return complete
