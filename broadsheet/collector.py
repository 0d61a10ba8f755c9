"""How often Python looks for garbage."""

import atexit
import gc

_OBJECTS_BETWEEN_SEARCHES = 50_000


def collect_rarely() -> None:
    """For Broadsheet's own processes, which load many modules and records that form no cycles.

    By default they are all searched again and again as they load, and once more at exit.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_SEARCHES)
    atexit.register(gc.freeze)
