"""Running PostgreSQL's programs, which refuse to run as root."""

import os
import pwd
import stat
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from platformdirs import site_cache_path

from storage import conda

MAJOR_VERSION = 18

# Root's server runs under an id that belongs to no account, so no local user shares its rights.
_SERVER_ID = 65521


def binaries(cache: Path) -> Path:
    """The folder of PostgreSQL's programs, fetched on first use."""
    if server_user() is not None and not _open_to_all(cache.resolve()):
        cache = site_cache_path("broadsheet")
    prefix = conda.program(
        f"postgresql {MAJOR_VERSION}.*",
        cache / f"postgresql-{MAJOR_VERSION}",
        remedy="set BROADSHEET_DATABASE_URL to a PostgreSQL server of your own",
    )
    return prefix / "bin"


def server_user() -> int | None:
    """The user id that the server must change to, if any."""
    return _SERVER_ID if os.geteuid() == 0 else None


def setup_user() -> int | None:
    """The same for initdb, which insists on an id that has an account."""
    return pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else None


@contextmanager
def opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def run(
    command: list[str | Path],
    data: Path,
    descriptor: int,
    user: int | None,
    output: IO[bytes],
    script: str = "",
) -> bool:
    """Run a program on the cluster in `data`, whose open `descriptor` it inherits."""
    data.chmod(0o700)
    if user is not None and data.stat().st_uid != user:
        for path in [*data.rglob("*"), data]:
            os.lchown(path, user, user)
    # Through the descriptor, another user reaches the folder while its parents stay closed.
    location = str(data) if user is None else f"/proc/self/fd/{descriptor}"
    finished = subprocess.run(
        command,
        input=script.encode(),
        stdout=output,
        stderr=output,
        env={"PGDATA": location, "PATH": os.defpath, "LC_ALL": "C", "TZ": "UTC"},
        cwd="/",
        pass_fds=[descriptor],
        user=user,
        group=user,
        extra_groups=None if user is None else [],
        start_new_session=True,
    )
    return finished.returncode == 0


def _open_to_all(folder: Path) -> bool:
    existing = (path for path in [folder, *folder.parents] if path.exists())
    return all(path.stat().st_mode & stat.S_IXOTH for path in existing)
