"""The wheel holds all that an installed Broadsheet reads."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from discovery.reader.weights import SHIPPED, read_manifest

ROOT = Path(__file__).parents[1]
PACKAGES = ("broadsheet", "crawler", "dags", "discovery", "storage")


def test_the_wheel_has_every_file_of_the_packages_the_weights_and_the_licences(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
        wheel.extractall(tmp_path / "installed")
    files = {
        path.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in names if ".dist-info/" not in name} == files
    # This refuses a folder that lacks a file, as in a clone with no weights.
    assert read_manifest(tmp_path / "installed/discovery/reader/shipped") == read_manifest(SHIPPED)
    assert {name.partition(".dist-info/licenses/")[2] for name in names} >= {
        "LICENSE",
        "discovery/english/LICENSE-WordNet.txt",
        "discovery/reader/LICENSE-DeBERTa.txt",
    }
