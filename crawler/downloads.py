"""Large files from a busy server: asked for again and again, and resumed where they broke off."""

import io
import ssl
import time
from collections.abc import Iterator
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, HTTPSHandler, Request, build_opener

from crawler.certificates import authorities_file
from crawler.errors import Refused
from crawler.records import Limits
from crawler.text import one_line
from crawler.web.manners import TRY_AGAIN, USER_AGENT, retry_after

# Common Crawl advises a thousand tries, a second apart. Its rate limit answers 403.
_TRIES = 1000
_BUSY = TRY_AGAIN | {403}
_PAUSE_SECONDS = 1.0
# For a server that has never answered, or that the last file waited for in vain.
_FEW_TRIES = 6
_SKIP_BYTES = 1 << 20


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object) -> None:
        return None


class Server:
    """Keeps the pace across files."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        trust = ssl.create_default_context()
        trust.load_verify_locations(authorities_file())
        self._opener = build_opener(_NoRedirects, HTTPSHandler(context=trust))
        self._next_request = 0.0
        self._has_answered = self._gave_out = False

    def responses(self, url: str, headers: dict[str, str]) -> Iterator[HTTPResponse]:
        """A good response whenever the last one proved useless, and in the end `Refused`."""
        tries = 0
        while tries < (_TRIES if self._has_answered and not self._gave_out else _FEW_TRIES):
            tries += 1
            time.sleep(max(0, self._next_request - time.monotonic()))
            request, pause = Request(url, headers={"User-Agent": USER_AGENT, **headers}), 0.0
            try:
                response = self._opener.open(request, timeout=self._limits.page_seconds)
            except HTTPError as error:
                error.close()
                self._has_answered, refusal = True, Refused(f"HTTP {error.code}")
                asked = retry_after(error.headers.get("Retry-After"))
                if error.code not in _BUSY or asked > self._limits.wait_seconds:
                    raise refusal from None
                pause = asked
                continue
            except (OSError, HTTPException) as error:
                refusal = Refused("broken download", one_line(error))
                continue
            finally:
                self._next_request = time.monotonic() + max(_PAUSE_SECONDS, pause)
            self._has_answered, self._gave_out = True, False
            yield response
            refusal = Refused("broken download", "the connection keeps closing")
        self._gave_out = True
        raise refusal


class Download(io.RawIOBase):
    """A file as one unbroken stream. Reading raises `Refused` once all patience is spent."""

    def __init__(self, server: Server, url: str) -> None:
        self._server, self._url = server, url
        self._position = self._behind = 0
        self._version: str | None = None
        self._response: HTTPResponse | None = None
        self._tries: Iterator[HTTPResponse] | None = None

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def read(self, size: int = -1) -> bytes:
        while True:
            response = self._response = self._response or self._resume()
            try:
                data = response.read1(min(self._behind, _SKIP_BYTES) or size)
                broken = bool(size and not data and response.length)
            except (OSError, HTTPException):
                broken = True
            if broken:
                response.close()
                self._response = None
            elif self._behind:
                if not data:
                    raise Refused("broken download", "the file changed while it was read")
                self._behind -= len(data)
            else:
                self._position += len(data)
                self._tries = None  # Progress renews the patience.
                return data

    def close(self) -> None:
        if self._response:
            self._response.close()
        super().close()

    def _resume(self) -> HTTPResponse:
        headers = {"Range": f"bytes={self._position}-"} if self._position else {}
        self._tries = self._tries or self._server.responses(self._url, headers)
        response = next(self._tries)
        version = response.headers.get("ETag")
        if self._position and version and self._version and version != self._version:
            response.close()
            raise Refused("broken download", "the file changed while it was read")
        self._version = version or self._version
        # A server that knows no ranges sends the whole file again.
        self._behind = 0 if response.status == 206 else self._position
        return response
