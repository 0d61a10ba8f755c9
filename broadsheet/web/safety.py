"""Who may see the pages, and what a browser may do with them.

Every request that is not a GET must carry the form token, so a new form is protected from the
start: build it with the macro `post` of forms.html.
"""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlencode

from flask import Flask, abort, redirect, request
from werkzeug import Response
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from broadsheet.errors import SettingsError
from broadsheet.web.secret import Secret

LARGEST_REQUEST = 1_000_000
_COOKIE_LASTS = timedelta(days=365)
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Access:
    """Where the server listens. Whatever other machines can reach needs a password."""

    def __init__(
        self, host: str = "127.0.0.1", names: Sequence[str] = (), password: str = ""
    ) -> None:
        self.host, self.password = host.strip("[]").lower(), password
        self._names = {name.lower() for name in names}
        if not password.strip() and (names or not _is_loopback(self.host)):
            raise SettingsError(
                f"Others could reach the pages at {names[0] if names else host!r}. "
                "Set BROADSHEET_PASSWORD first."
            )

    def link(self, port: int, secret: Secret) -> str:
        url = f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{port}/"
        return url if self.password else f"{url}?{urlencode({'secret': secret.text})}"

    def answers_to(self, header: str) -> bool:
        """A stranger can point their own name at this machine, to let their page read ours."""
        has_port = header.rpartition(":")[2].isdecimal() and ":" in header
        name = (header.rpartition(":")[0] if has_port else header).strip("[]").lower()
        if _is_loopback(name) or name in (self.host, *self._names):
            return True
        return not _is_loopback(self.host) and _address(name) is not None


def protect(app: Flask, access: Access, secret: Secret) -> None:
    token = secret.form_token
    app.jinja_env.globals["form_token"] = token
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST)

    @app.before_request
    def check() -> Response | None:
        if not access.answers_to(request.headers.get("Host", "")):
            advice = "This server does not answer to that host name. Start it with --name NAME."
            return Response(advice, 400, mimetype="text/plain")
        if request.endpoint == "watches.feed":
            return None  # Its address holds a token of its own, which opens nothing else.
        if access.password:
            _check_password(access.password)
        elif _equal(request.args.get("secret", ""), secret.text):
            # A script that downloads a table keeps no cookies, and is answered at once.
            if request.method == "GET" and "text/html" in request.accept_mimetypes.values():
                return _let_in(secret)
        elif request.endpoint != "static":
            _check_cookie(secret)
        if request.method not in ("GET", "HEAD") and request.routing_exception is None:
            is_own = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
            if not (is_own and _equal(request.form.get("token", ""), token)):
                abort(403, "This form is out of date, or not from here. Reload it and try again.")
        if "\0" in request.path or any("\0" in value for value in request.values.values()):
            abort(400, "The request holds a NUL character.")
        return None

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _check_password(password: str) -> None:
    given = request.authorization.password if request.authorization else None
    if not _equal(given or "", password):
        challenge = WWWAuthenticate("basic", {"realm": "Broadsheet", "charset": "UTF-8"})
        raise Unauthorized("Give the password, with any user name.", None, challenge)


def _check_cookie(secret: Secret) -> None:
    name, value = secret.cookie
    if not _equal(request.cookies.get(name, ""), value):
        abort(403, "Open the link that `broadsheet serve` printed. Its secret lets you in.")


def _let_in(secret: Secret) -> Response:
    """Set the cookie, and take the secret out of the address bar."""
    query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "secret"])
    response = redirect(f"{request.base_url}?{query}".removesuffix("?"), 303)
    response.set_cookie(*secret.cookie, max_age=_COOKIE_LASTS, httponly=True, samesite="Lax")
    return response


def _equal(given: str, secret: str) -> bool:
    return secrets.compare_digest(*(text.encode(errors="replace") for text in (given, secret)))


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"
