"""Lay SHARED out again, with only the news that the reader was not trained on, as yours will be.

    python benchmarks/unseen.py SHARED FOLDER

FOLDER then stands in for SHARED in any benchmark. Copies of trained articles are left out too.
"""

import argparse
import json
import lzma
from pathlib import Path

from sample import trained_on

from training.news import json_lines

OPENING = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    shared, folder, trained = options.shared.resolve(), options.folder, trained_on()
    (folder / "data").mkdir(parents=True)
    for path in [shared / "tools", *(shared / "data").iterdir()]:
        if path.name != "news":
            (folder / path.relative_to(shared)).symlink_to(path)
    files = {path: list(json_lines(path)) for path in shared.glob("data/news/*/*.xz")}
    seen = {a["text"][:OPENING] for own in files.values() for a in own if a["id"] in trained}
    for path, articles in files.items():
        (target := folder / path.relative_to(shared)).parent.mkdir(parents=True, exist_ok=True)
        with lzma.open(target, "wt", encoding="utf-8", preset=0) as lines:
            lines.writelines(
                f"{json.dumps(a)}\n" for a in articles if a["text"][:OPENING] not in seen
            )


if __name__ == "__main__":
    main()
