"""The home's secret, which lets its owner's browser in, and the link that carries it."""

import hmac
import secrets
import threading
import webbrowser
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Self

from broadsheet.errors import SettingsError
from broadsheet.local_airflow.secret_files import write_once

_SHORTEST = 32


@dataclass(frozen=True)
class Secret:
    """Cookies reach every port of a host, so the cookie gives away neither of the others."""

    text: str = field(repr=False)

    @classmethod
    def of_home(cls, folder: Path) -> Self:
        path = folder / "serve.secret"
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_once(path, secrets.token_urlsafe(_SHORTEST))
        elif path.stat().st_mode & 0o077:  # A copy of a home may have lost its permissions.
            path.chmod(0o600)
        if len(text := path.read_text(errors="replace").strip()) < _SHORTEST:
            raise SettingsError(f"{path} is too short for a secret. Delete it to get a new one.")
        return cls(text)

    @property
    def cookie(self) -> tuple[str, str]:
        """Its name and value. Each home has its own name, so that several can be open."""
        return f"broadsheet-{self._derived('name')[:8]}", self._derived("cookie")

    @property
    def form_token(self) -> str:
        return self._derived("form")

    def _derived(self, purpose: str) -> str:
        return hmac.new(self.text.encode(), purpose.encode(), "sha256").hexdigest()


def open_in_browser(link: str, folder: Path) -> None:
    """By way of a private file, since every user can read the browser's command line."""
    path = folder / "serve.html"
    path.unlink(missing_ok=True)
    write_once(path, f'<meta http-equiv="refresh" content="0; url={escape(link)}">\n')
    # Some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=[path.as_uri()], daemon=True).start()
