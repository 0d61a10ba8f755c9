"""A small neural network, kept as plain arrays."""

import warnings
from typing import Self

import numpy as np
from msgspec import Struct

_BATCH = 256
_MOST_PASSES = 100


class Network(Struct, frozen=True):
    """One hidden layer of rectified units. Its outputs are log odds."""

    hidden_weights: np.ndarray
    hidden_bias: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def fit(
        cls, inputs: np.ndarray, labels: np.ndarray, units: int, decay: float, steps: int, seed: int
    ) -> Self:
        """`labels` has a column an output."""
        from sklearn.neural_network import MLPClassifier

        batch = min(_BATCH, len(inputs))
        classifier = MLPClassifier(
            (units,),
            alpha=decay,
            batch_size=batch,
            max_iter=int(np.clip(steps * batch // len(inputs), 3, _MOST_PASSES)),
            learning_rate_init=0.003,
            random_state=seed,
        )
        # With a spare column, one output is learnt as many are, even if its labels are all alike.
        padded = np.column_stack([labels, labels[:, 0]]).astype(int)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*Maximum iterations")
            classifier.fit(inputs.astype(np.float32), padded)
        (hidden, output), (hidden_bias, bias) = classifier.coefs_, classifier.intercepts_
        return cls(hidden, hidden_bias, output[:, :-1], bias[:-1])

    def margins(self, inputs: np.ndarray) -> np.ndarray:
        hidden = np.maximum(0, inputs @ self.hidden_weights + self.hidden_bias)
        margins: np.ndarray = hidden @ self.weights + self.bias
        return margins
