"""`broadsheet airflow`."""

from __future__ import annotations

import os
from argparse import REMAINDER, ArgumentParser, Namespace
from importlib.util import find_spec
from typing import TYPE_CHECKING

from broadsheet.cli.options import add_port
from broadsheet.errors import SettingsError

if TYPE_CHECKING:
    from broadsheet.home import Home

# Started singly, most of these would open a port to the network.
_SERVERS = {"api-server", "celery", "dag-processor", "scheduler", "standalone", "triggerer"}


def add_arguments(parser: ArgumentParser) -> None:
    add_port(parser, 8080)
    parser.add_argument(
        "airflow_command",
        nargs=REMAINDER,
        metavar="...",
        help="start nothing, and run this command of Airflow's own, such as: dags list",
    )


def run(home: Home, options: Namespace) -> None:
    # Any folder named airflow on the path would pass for the top package, but has no origin.
    if not (found := find_spec("airflow")) or not found.origin:
        raise SettingsError(
            "Airflow is not installed. In Broadsheet's clone, run: pip install '.[airflow]'"
        )
    from broadsheet.local_airflow.installation import AIRFLOW, prepare
    from broadsheet.local_airflow.serving import serve

    command = options.airflow_command
    if not command:
        serve(home, options.port)
    elif command[0] in _SERVERS:
        raise SettingsError(f"`broadsheet airflow` starts all servers. Leave out `{command[0]}`.")
    else:
        os.execve(AIRFLOW[0], [*AIRFLOW, *command], prepare(home))
