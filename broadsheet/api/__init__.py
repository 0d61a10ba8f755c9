"""The Python API, which users reach as `broadsheet.connect` and `broadsheet.read`."""

from broadsheet.api.client import Client, connect
from broadsheet.api.errors import Error
from broadsheet.api.reading import read
from broadsheet.api.running import Run

__all__ = ["Client", "Error", "Run", "connect", "read"]
