"""A small network from a situation and a hand to the chance of each action.

It is written out here because it needs what scikit-learn's lacks: illegal actions, an output for the size
that only raises train, and inputs that change between passes.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tankfold.base.jit import Ints, Singles
from tankfold.learn.ranges.situations import KINDS, NO_SIZE, SIZES

OUTPUTS = KINDS + SIZES
ILLEGAL = -30.0  # added to such an action's output

_MOMENTUM, _SMOOTHING = 0.9, 0.995  # Adam's


class Layer(NamedTuple):
    weights: Singles  # by input and output
    biases: Singles


Network = list[Layer]


def activations(network: Network, inputs: Singles) -> list[Singles]:
    """From the inputs to the outputs."""
    values = [inputs]
    for layer in network:
        sums = values[-1] @ layer.weights
        sums += layer.biases
        values.append(sums if layer is network[-1] else np.maximum(sums, 0, out=sums))
    return values


def log_chances(outputs: Singles, barred: Singles) -> tuple[Singles, Singles]:
    """By kind and row, and by a raise's size and row. `barred` is ILLEGAL or 0, by row and kind."""
    return _log_softmax(outputs[:, :KINDS] + barred), _log_softmax(outputs[:, KINDS:])


def _log_softmax(outputs: Singles) -> Singles:
    values = np.array(outputs.T, order="C")  # NumPy is slow along a short last axis
    values -= values.max(0)
    return np.asarray(values - np.log(np.exp(values).sum(0)))


class Learner:
    """Adam on the log-likelihood. `decay` is the weight of a Gaussian prior, for each example."""

    def __init__(self, widths: tuple[int, ...], decay: float, rng: np.random.Generator) -> None:
        shapes = list(pairwise((*widths, OUTPUTS)))
        self._values, self._gradient, self._mean, self._square, self._decay = np.zeros(
            (5, sum((inputs + 1) * outputs for inputs, outputs in shapes)), np.float32
        )
        self.network, self._slopes = _layers(self._values, shapes), _layers(self._gradient, shapes)
        for layer, prior in zip(self.network, _layers(self._decay, shapes), strict=True):
            prior.weights[:] = decay
            if layer is not self.network[-1]:  # so that without training, every hand plays alike
                layer.weights[:] = rng.normal(0, len(layer.weights) ** -0.5, layer.weights.shape)
        self._steps = 0

    def gradient(self, inputs: Singles, barred: Singles, kinds: Ints, sizes: Ints) -> Singles:
        """Of the mean loss, as one vector."""
        *values, outputs = activations(self.network, inputs)
        errors, rows = np.exp(np.vstack(log_chances(outputs, barred))).T, np.arange(len(inputs))
        is_sized = sizes != NO_SIZE
        errors[rows, kinds] -= 1
        errors[rows[is_sized], KINDS + sizes[is_sized]] -= 1
        errors[~is_sized, KINDS:] = 0
        errors /= len(inputs)
        for layer, slope, value in reversed(list(zip(self.network, self._slopes, values, strict=True))):
            slope.weights[:], slope.biases[:] = value.T @ errors, errors.sum(0)
            if value is not inputs:
                errors = errors @ layer.weights.T * (value > 0)
        return self._gradient + self._decay * self._values

    def step(self, gradient: Singles, rate: float) -> None:
        self._steps += 1
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _SMOOTHING) * (gradient * gradient - self._square)
        rate *= (1 - _SMOOTHING**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        self._values -= rate * self._mean / (np.sqrt(self._square) + 1e-7)
        if self._steps % 16 == 0:  # unused weights decay into subnormal numbers, which are very slow
            self._values[np.abs(self._values) < 1e-6] = 0
            self._mean[np.abs(self._mean) < 1e-15] = 0


def _layers(vector: Singles, shapes: list[tuple[int, int]]) -> Network:
    """Views of one vector."""
    ends = np.cumsum([(inputs + 1) * outputs for inputs, outputs in shapes])
    parts = [
        part.reshape(-1, shape[1]) for part, shape in zip(np.split(vector, ends[:-1]), shapes, strict=True)
    ]
    return [Layer(part[:-1], part[-1]) for part in parts]
