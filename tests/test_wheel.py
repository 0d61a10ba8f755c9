"""The wheel holds all that an installed Broadsheet reads."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[1]
PACKAGES = ("broadsheet", "crawler", "dags", "discovery", "storage")


def test_the_wheel_has_every_file_of_the_packages_and_the_licences(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = set(wheel.namelist())
    files = {
        path.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in names if ".dist-info/" not in name} == files
    assert {name.partition(".dist-info/licenses/")[2] for name in names} >= {
        "LICENSE",
        "discovery/english/LICENSE-WordNet.txt",
        "discovery/reader/LICENSE-DeBERTa.txt",
    }
