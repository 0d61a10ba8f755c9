"""Listens, and serves the pages until it is stopped."""

import logging
import signal
import socket
import threading
from contextlib import ExitStack, closing

from waitress.server import create_server

from broadsheet.errors import SettingsError
from broadsheet.home import Home
from broadsheet.web.app import create_app
from broadsheet.web.asking import Asker
from broadsheet.web.context import Services
from broadsheet.web.pasting import Reader
from broadsheet.web.safety import LARGEST_REQUEST, Access
from broadsheet.web.secret import Secret, open_in_browser
from broadsheet.web.updating import Updater
from storage.browsing.search import warm_up
from storage.browsing.serving import Database


def serve(
    home: Home, access: Access, port: int, time_limit: float, demo: bool, browser: bool
) -> None:
    shown = home.finished_demo() if demo else home
    # So that a service manager's signal ends it as cleanly as Ctrl+C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(access.host, port))
        if demo:
            stack.callback(shown.server.stop)
        with shown.connect():
            pass  # An unusable database is reported now, and an empty one gets its schema.
        database = stack.enter_context(closing(Database(shown.url, time_limit)))
        updater = Updater(home, shown)
        services = Services(database, Reader(home), updater, Asker(updater))
        secret = Secret.of_home(shown.folder)
        app = create_app(services, access, secret, demo)
        server = create_server(
            app, sockets=[listener], ident="", max_request_body_size=4 * LARGEST_REQUEST
        )
        threading.Thread(target=warm_up, daemon=True).start()
        link = access.link(listener.getsockname()[1], secret)
        print(f"Serving at {link} (Ctrl+C stops it)", flush=True)
        if browser:
            open_in_browser(link, shown.folder)
        server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise SettingsError(
            f"Cannot listen on {host}, port {port}: {reason}. Choose another --port or --host."
        ) from error
