"""`broadsheet serve`."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from broadsheet.cli.options import add_port, number_up_to, text

if TYPE_CHECKING:
    from broadsheet.home import Home


def add_arguments(parser: ArgumentParser) -> None:
    add_port(parser, 8000)
    parser.add_argument(
        "--host",
        type=text,
        default="127.0.0.1",
        metavar="ADDRESS",
        help="any but loopback needs BROADSHEET_PASSWORD (default: 127.0.0.1)",
    )
    parser.add_argument(
        "--name",
        dest="names",
        action="append",
        default=[],
        type=text,
        metavar="NAME",
        help="a host name that the pages are reached by; needs BROADSHEET_PASSWORD",
    )
    parser.add_argument(
        "--time-limit",
        type=number_up_to(86400),
        default=10,
        metavar="SECONDS",
        help="for a query (default: 10)",
    )
    parser.add_argument("--demo", action="store_true", help="show what `broadsheet demo` found")
    parser.add_argument("--no-browser", action="store_true", help="print the link, but open none")


def run(home: Home, options: Namespace) -> None:
    from broadsheet.web.safety import Access
    from broadsheet.web.server import serve

    access = Access(options.host, options.names, os.environ.get("BROADSHEET_PASSWORD", ""))
    # Without a desktop, as over ssh, a text browser would take over the terminal.
    has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    browser = bool(has_desktop) and sys.stdout.isatty() and not options.no_browser
    serve(home, access, options.port, options.time_limit, options.demo, browser)
