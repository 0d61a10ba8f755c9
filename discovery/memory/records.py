"""The stored form of a cluster, and of what an event contributed."""

from hashlib import blake2b

import msgspec
from msgspec import Struct

from discovery.mappings.clustering import Placement
from discovery.mappings.profiles import Profile
from discovery.mappings.tuples import Anchor
from discovery.packing import pack_array, unpack_array
from discovery.records import Table
from discovery.tables.assembly import Layout


class Sense(Struct, frozen=True, array_like=True):
    """A cluster without its tuples. If it heads a `table`, it also has a Layout, stored apart.

    It was learnt from `events` events, with those of the senses that joined it, and from no
    article whose id is above `horizon`.
    """

    anchor: Anchor
    profile: Profile
    placement: Placement
    events: int
    horizon: int
    promise: float
    table: Table | None


class Trace(Struct, frozen=True, array_like=True):
    """The keys of an event's anchors and of its facts, and the events that it shares a row with."""

    anchors: list[int]
    facts: list[int]
    ties: list[int]


def key_of(value: object) -> int:
    """64 bits that are the same in every process."""
    digest = blake2b(msgspec.msgpack.encode(value), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


pack = msgspec.msgpack.Encoder(enc_hook=pack_array).encode
unpack_sense = msgspec.msgpack.Decoder(Sense, dec_hook=unpack_array).decode
unpack_layout = msgspec.msgpack.Decoder(Layout, dec_hook=unpack_array).decode
