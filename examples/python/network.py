"""An untrained network for 5x5, to stand where yours will. It has AlphaZero's input and its two heads."""

import numpy as np
from numpy.typing import NDArray

random = np.random.default_rng(0)
HIDDEN, POLICY, VALUE = (random.normal(0, 0.3, shape) for shape in [(2 * 25, 64), (64, 25), (64,)])


def predict(planes: NDArray[np.float32]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """From the mover's marks and the other side's, (n, 2, 5, 5), to the logits of the cells and the value."""
    hidden = np.maximum(planes.reshape(len(planes), -1) @ HIDDEN, 0)
    return hidden @ POLICY, np.tanh(hidden @ VALUE)
