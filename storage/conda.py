"""Programs and models from conda-forge, fetched once into a cache folder."""

import asyncio
import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Coroutine
from pathlib import Path

from filelock import FileLock

from storage.errors import StorageError, first_line

log = logging.getLogger(__name__)

CHANNEL = "conda-forge"


def program(spec: str, folder: Path, remedy: str) -> Path:
    """Install a package and the libraries that it needs into `folder`, unless it is there."""

    async def install(staging: Path) -> None:
        import rattler

        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], [spec], virtual_packages=machine)
        with tempfile.TemporaryDirectory(dir=folder.parent) as downloads:
            await rattler.install(
                records,
                staging,
                alternative_target_prefix=folder,
                cache_dir=Path(downloads),
                show_progress=False,
            )

    return _fetch_once(spec, folder, install, remedy)


def data(spec: str, folder: Path, remedy: str) -> Path:
    """Unpack one platform-independent package into `folder`, unless it is there."""

    async def unpack(staging: Path) -> None:
        import rattler
        from rattler.package_streaming import download_and_extract

        found = await rattler.Gateway().query([CHANNEL], ["noarch"], [spec], recursive=False)
        records = [record for channel in found for record in channel]
        newest = max(records, key=lambda record: (record.version, record.build_number))
        await download_and_extract(
            rattler.Client(), newest.url, staging, expected_sha=newest.sha256
        )

    return _fetch_once(spec, folder, unpack, remedy)


def _fetch_once(
    spec: str, folder: Path, fill: Callable[[Path], Coroutine[None, None, None]], remedy: str
) -> Path:
    if folder.exists():
        return folder
    # Root's server runs under another user id, which must be able to read these public files.
    umask = os.umask(0o022)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                log.info("Fetching %s from %s into %s", spec, CHANNEL, folder.parent)
                staging = Path(f"{folder}.partial")
                shutil.rmtree(staging, ignore_errors=True)
                asyncio.run(fill(staging))
                staging.rename(folder)
    except Exception as error:  # rattler's many error classes have no common base
        raise StorageError(
            f"Cannot fetch {spec} from {CHANNEL} ({first_line(error)}). "
            f"Connect to the internet once, or {remedy}."
        ) from error
    finally:
        os.umask(umask)
    return folder
