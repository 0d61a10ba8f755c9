"""Counts over the whole archive, of which a run loads only those that it needs."""

from collections.abc import Callable, Collection, Iterable, Mapping

Counts = dict[str, int]
# What to add, by subject and item.
Census = Mapping[tuple[str, str], int]
Fetch = Callable[[Collection[str]], Mapping[str, Counts]]


class Tallies:
    """Counts by subject, such as one verb, and item. `fetch` gives stored subjects' counts."""

    def __init__(self, fetch: Fetch | None = None) -> None:
        self._fetch, self.has_archive = fetch, fetch is not None
        self._counts: dict[str, Counts] = {}
        self.changed: dict[str, Counts] = {}

    def load(self, subjects: Iterable[str]) -> None:
        """Fetch these together, which is quicker than one by one."""
        if missing := set(subjects).difference(self._counts):
            stored = self._fetch(missing) if self._fetch else {}
            self._counts.update({subject: stored.get(subject, {}) for subject in missing})

    def __getitem__(self, subject: str) -> Counts:
        if subject not in self._counts:
            self.load([subject])
        return self._counts[subject]

    def resume(self, changed: Mapping[str, Counts]) -> None:
        """Take over changes that are not stored yet."""
        self._counts.update(changed)
        self.changed.update(changed)

    def add(self, census: Census, sign: int = 1) -> list[tuple[str, str]]:
        """Add or take away. Return the subjects and items that thereby appeared or vanished."""
        self.load(subject for subject, _ in census)
        crossed = []
        for (subject, item), amount in census.items():
            counts = self.changed[subject] = self._counts[subject]
            before = counts.pop(item, 0)
            if after := before + sign * amount:
                counts[item] = after
            if bool(before) != bool(after):
                crossed.append((subject, item))
        return crossed
