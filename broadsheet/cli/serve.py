"""`broadsheet serve`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from broadsheet.cli.options import count, text

if TYPE_CHECKING:
    from broadsheet.home import Home


def add_arguments(parser: ArgumentParser) -> None:
    """Runs for every command, so this module imports nothing heavy at its top."""
    parser.add_argument(
        "--port", type=_port, default=8000, metavar="N", help="0 takes a free one (default: 8000)"
    )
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
        type=_seconds,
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


def _port(argument: str) -> int:
    if (port := count(argument)) > 65535:
        raise ArgumentTypeError(f"{port} is not a port from 0 to 65535")
    return port


def _seconds(argument: str) -> float:
    if not argument.replace(".", "", 1).isdecimal() or not 0 < float(argument) <= 86400:
        raise ArgumentTypeError(f"{argument!r} is not a number of seconds above 0 and up to 86400")
    return float(argument)
