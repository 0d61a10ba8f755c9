"""Where Broadsheet keeps things, and how it reaches its database."""

import os
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from platformdirs import user_cache_path, user_data_path
from sqlalchemy import Connection

from broadsheet.errors import SettingsError
from storage import database
from storage.embedded import EmbeddedServer


def cache_folder() -> Path:
    """Shared by all homes."""
    return user_cache_path("broadsheet")


@dataclass(frozen=True)
class Home:
    """A folder of settings. Without `database_url`, it also holds the database."""

    folder: Path
    database_url: str | None = None

    @classmethod
    def from_environment(cls) -> Self:
        folder = Path(os.environ.get("BROADSHEET_HOME") or user_data_path("broadsheet"))
        return cls(
            folder.expanduser().absolute(), os.environ.get("BROADSHEET_DATABASE_URL") or None
        )

    @property
    def settings_file(self) -> Path:
        return self.folder / "settings.toml"

    @property
    def sources_file(self) -> Path:
        return self.folder / "sources.toml"

    @property
    def demo(self) -> "Home":
        """The user's own database must never receive invented news."""
        return Home(self.folder / "demo")

    def finished_demo(self) -> "Home":
        if not self.demo.folder.is_dir():
            raise SettingsError("The demo has not run in this home. Run `broadsheet demo` first.")
        return self.demo

    @property
    def server(self) -> EmbeddedServer:
        return EmbeddedServer(self.folder / "postgres", cache_folder())

    def url(self) -> str:
        """Start the embedded server if it is the one in use."""
        return self.database_url or self.server.start()

    def connect(self) -> AbstractContextManager[Connection]:
        return database.connect(self.url())
