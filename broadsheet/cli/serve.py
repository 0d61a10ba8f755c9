"""`broadsheet serve`."""

from __future__ import annotations

import os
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


def run(home: Home, options: Namespace) -> None:
    from broadsheet.web.safety import Access
    from broadsheet.web.server import serve

    access = Access(options.host, options.names, os.environ.get("BROADSHEET_PASSWORD", ""))
    serve(home, access, options.port, options.time_limit, options.demo)
