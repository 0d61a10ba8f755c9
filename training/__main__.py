"""Check the labels, train the reader, export it in int8, add second opinions and calibrate it.

Run it again to carry on from the last checkpoint in WORK. The weights go to WORK/reader.
"""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

from msgspec import structs

from broadsheet.models import locate_model
from broadsheet.settings import Settings
from training import checks
from training.calibrate import calibrate, f_measure
from training.corpus import load_examples
from training.export import export
from training.fit import CHECKPOINT, Plan, Training
from training.labels import FOLDER
from training.news import read_news
from training.opinions import fit_opinions


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="holds the articles, as news/*/*.jsonl.xz")
    parser.add_argument("work", type=Path, help="for parses, checkpoint, curve and weights")
    parser.add_argument("--labels", type=Path, default=FOLDER, help="(default: the project's)")
    for name, default in structs.asdict(Plan()).items():
        option = f"--{name.replace('_', '-')}"
        parser.add_argument(option, type=type(default), default=default, help="(%(default)s)")
    parser.add_argument("--without", metavar="REGEX", help="leave out passages with such a kind")
    parser.add_argument("--float", action="store_true", help="export without quantising")
    return parser.parse_args()


def main() -> None:
    options = _parse_arguments()
    options.work.mkdir(parents=True, exist_ok=True)
    news, faults = read_news(options.data), Counter[str]()
    model = locate_model(Settings().model, options.work)
    examples = load_examples(options.labels, news, model, options.work, faults)
    print("Labels:", checks.summary(examples), dict(faults), flush=True)
    barred = checks.near_scored(news, checks.scored_ids(options.data))
    if problems := list(checks.problems(examples, barred, faults)):
        sys.exit("\n".join(problems))
    if options.without:
        unwanted = re.compile(options.without)
        examples = [e for e in examples if not any(unwanted.search(x.kind) for x in e.lines)]

    plan = Plan(**{name: vars(options)[name] for name in Plan.__struct_fields__})
    Training(plan, examples, options.work).run()
    folder = options.work / "reader"
    export(options.work / CHECKPOINT, examples, folder, int8=not options.float)
    fit_opinions(examples, folder)
    held_out = [example for example in examples if example.label.is_held_out]
    for threshold, figure in calibrate(folder, held_out).items():
        shown = (f"{name} {value:.3f}" for name, value in figure.items())
        print(f"From {threshold:.2f}:", *shown, f"F1 {f_measure(figure):.3f}")
    print(f"The weights are in {folder}.")


if __name__ == "__main__":
    main()
