"""Secrets, generated once into files that only their owner can read.

`python3 -m broadsheet.local_airflow.secret_files` writes the .env of docker-compose.yml. It needs
nothing but the standard library.
"""

import os
import sys
import tempfile
from base64 import urlsafe_b64encode
from contextlib import suppress
from pathlib import Path
from secrets import token_bytes, token_hex


def airflow_keys() -> dict[str, str]:
    """Left unset, each of Airflow's processes would invent its own and refuse the others'."""
    return {
        "AIRFLOW__API__SECRET_KEY": token_hex(32),
        "AIRFLOW__API_AUTH__JWT_SECRET": token_hex(32),
        "AIRFLOW__CORE__FERNET_KEY": urlsafe_b64encode(token_bytes(32)).decode(),
    }


def write_once(path: Path, text: str) -> None:
    """A file that exists stays as it is, and a new one appears whole or not at all."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)


def write_compose_secrets(path: Path) -> None:
    users = ("POSTGRES", "AIRFLOW_DATABASE", "NEWS_DATABASE", "BROKER")
    values = airflow_keys() | {f"{user}_PASSWORD": token_hex(16) for user in users}
    write_once(path, "".join(f"{name}={value}\n" for name, value in values.items()))


if __name__ == "__main__":
    if Path(".env").exists():
        sys.exit(".env exists and was left as it is: the databases know its passwords.")
    write_compose_secrets(Path(".env"))
    print("Wrote .env")
