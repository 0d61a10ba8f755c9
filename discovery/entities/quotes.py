"""Keep quotation marks in pairs within a phrase."""

from discovery.parsing.tree import Token

_REACH = 4


def is_quote(token: Token) -> bool:
    is_possessive = token.tag == "POS" and token.neighbour(-1).endswith("s")
    is_inches = token.tag != "``" and token.neighbour(-1).isdigit()
    return token.word in ('"', "'") and not (is_inches or (is_possessive and token.word == "'"))


def with_paired_quotes(first: Token, last: Token) -> tuple[Token, Token]:
    """Widen `cold day" conditions` to `"cold day" conditions`."""
    tokens, text = first.sentence.tokens, first.sentence.text
    marks = [token for token in tokens[first.i : last.i + 1] if is_quote(token)]
    if len(marks) % 2 == 0:
        return first, last
    if text[marks[0].end : marks[0].end + 1].isalnum():
        after = tokens[last.i + 1 : last.i + 1 + _REACH]
        return first, next((token for token in after if token.word == marks[-1].word), last)
    before = reversed(tokens[max(0, first.i - _REACH) : first.i])
    return next((token for token in before if token.word == marks[0].word), first), last
