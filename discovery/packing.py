"""MessagePack for records that hold arrays. Loading it runs no code."""

from typing import Any

import numpy as np

_ARRAY_TYPES = ("<f4", "<i4")


def pack_array(array: np.ndarray | np.generic) -> object:
    """msgspec's `enc_hook`."""
    if isinstance(array, np.generic):
        return array.item()
    kind = _ARRAY_TYPES[array.dtype.kind != "f"]
    return kind, array.shape, array.astype(kind).tobytes()


def unpack_array(_: type, stored: Any) -> np.ndarray:
    """msgspec's `dec_hook`."""
    kind, shape, data = stored
    if kind not in _ARRAY_TYPES:
        raise ValueError(f"an array of type {kind!r}")
    return np.frombuffer(data, kind).reshape(shape)
