"""Fit discovery/tables/weights.json to the samples in scripts/labels.

Each line of a sample has a model's verdict on one row or table of real news, judged from its
sentences, and then its signals (discovery/tables/confidence.py and quality.py). A new or changed
signal needs a new sample.
"""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

HERE = Path(__file__).parent
TARGET = HERE.parent / "discovery" / "tables" / "weights.json"
INVERSE_PENALTIES = {"row": 0.5, "table": 3.0}


def fit(name: str) -> dict[str, float]:
    header, *lines = (HERE / "labels" / f"{name}.csv").read_text().splitlines()
    sample = np.loadtxt(lines, delimiter=",")
    verdicts, signals = sample[:, 0], sample[:, 1:]
    model = LogisticRegression(C=INVERSE_PENALTIES[name], max_iter=2000)
    area = cross_val_score(model, signals, verdicts, cv=10, scoring="roc_auc").mean()
    print(f"{name}: {len(sample)} verdicts, cross-validated area under the ROC curve {area:.2f}")
    model.fit(signals, verdicts)
    names = ["bias", *header.split(",")[1:]]
    weights = [model.intercept_[0], *model.coef_[0]]
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


if __name__ == "__main__":
    fitted = {name: fit(name) for name in INVERSE_PENALTIES}
    TARGET.write_text(json.dumps(fitted, indent=1) + "\n")
