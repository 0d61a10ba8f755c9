"""Tables of events, discovered in the news.

>>> import broadsheet
>>> broadsheet.connect().table("acquisitions").to_pandas()
>>> broadsheet.read("Velmar Group bought Ostrand Foods for $340 million.")
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Client", "Error", "Run", "connect", "read"]

if TYPE_CHECKING:
    from broadsheet.api import Client, Error, Run, connect, read
else:
    # Every command imports this package, and most need none of the API's libraries.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("broadsheet.api"), name)

    def __dir__() -> list[str]:
        return __all__
