"""How articles are grouped into events."""

from typing import Annotated

from msgspec import Meta, Struct

_Similarity = Annotated[float, Meta(gt=0, le=1)]


class EventSettings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # Words of each article that go into the index. Articles that share none are not compared.
    top_words: Annotated[int, Meta(ge=1, le=50)] = 12
    # Articles further apart than this are never compared.
    open_days: Annotated[float, Meta(gt=0, le=366)] = 30.0
    # An article joins the set of its most similar earlier article from this similarity on.
    link_similarity: _Similarity = 0.65
    # Sets then merge while their articles are on average this similar. None merges nothing.
    merge_similarity: _Similarity | None = 0.047
    # The bare cosine of the thesis, with no regard to English word counts, names or dates.
    plain_cosine: bool = False


THESIS_EVENTS = EventSettings(top_words=7, open_days=2.0, merge_similarity=None, plain_cosine=True)
