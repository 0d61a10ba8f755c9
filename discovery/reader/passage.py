"""The sentences that the network reads together, as one run of words."""

from collections.abc import Iterator, Sequence

from discovery.parsing.parse import ParsedSentence

# The first and the last word.
WordSpan = tuple[int, int]

_MOST_WORDS = 230
_LONGEST_HEADLINE = 50


class Passage:
    """Each list has an entry for each word. `heads` count from the passage's first word."""

    def __init__(self, sentences: Sequence[ParsedSentence]) -> None:
        self.sentences = sentences
        self.words: list[str] = []
        self.tags: list[str] = []
        self.deps: list[str] = []
        self.heads: list[int] = []
        self.starts: list[int] = []
        self.sentence_of: list[int] = []
        # Such as B-PERSON and I-PERSON, or empty.
        self.names: list[str] = []
        for number, sentence in enumerate(sentences):
            first, size = len(self.words), len(sentence.starts)
            self.words += sentence.words.split(" ")
            self.tags += sentence.tags.split(" ")
            self.deps += sentence.deps.split(" ")
            self.heads += [first + head for head in sentence.heads]
            self.starts += sentence.starts
            self.sentence_of += [number] * size
            self.names += [""] * size
            for start, end, label in sentence.names:
                self.names[first + start : first + end] = [f"I-{label}"] * (end - start)
                self.names[first + start] = f"B-{label}"
        self.lower = [word.lower() for word in self.words]
        self.children: list[list[int]] = [[] for _ in self.words]
        for word, head in enumerate(self.heads):
            if head != word:
                self.children[head].append(word)

    def __len__(self) -> int:
        return len(self.words)

    def in_headline(self, word: int) -> bool:
        return self.sentences[self.sentence_of[word]].is_headline

    def is_joined(self, word: int) -> bool:
        """Whether it follows the word before with no space, as a comma does."""
        return (
            word > 0
            and self.sentence_of[word] == self.sentence_of[word - 1]
            and self.starts[word] == self.starts[word - 1] + len(self.words[word - 1])
        )

    def characters(self, span: WordSpan) -> tuple[int, int]:
        """Where the words lie in their sentence's verbatim text."""
        first, last = span
        return self.starts[first], self.starts[last] + len(self.words[last])

    def text(self, span: WordSpan) -> str:
        """The words as cleaned, with one space wherever the article has anything between them."""
        first, last = span
        text = self.words[first]
        for word in range(first + 1, last + 1):
            text += self.words[word] if self.is_joined(word) else f" {self.words[word]}"
        return text


def passages(sentences: Sequence[ParsedSentence]) -> Iterator[Passage]:
    """One passage for a lead. A longer text is cut up, and each part has the headline again."""
    readable = [s for s in sentences if 0 < len(s.starts) <= _MOST_WORDS - _LONGEST_HEADLINE]
    headline: list[ParsedSentence] = []
    for clause in (s for s in readable if s.is_headline):
        if _size([*headline, clause]) <= _LONGEST_HEADLINE:
            headline.append(clause)
    part = list(headline)
    for sentence in (s for s in readable if not s.is_headline):
        if _size([*part, sentence]) > _MOST_WORDS:
            yield Passage(part)
            part = list(headline)
        part.append(sentence)
    if part:
        yield Passage(part)


def _size(sentences: Sequence[ParsedSentence]) -> int:
    return sum(len(sentence.starts) for sentence in sentences)
