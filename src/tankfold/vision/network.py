"""A three-layer perceptron that names small pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError, quote
from tankfold.base.files import replacing
from tankfold.vision import arrays

Pixels = NDArray[np.uint8]  # height x width, or height x width x RGB
Floats = NDArray[np.float32]

VERSION = 1
COLOURS = ("colour", "grey", "black-white")
MAX_INPUTS = 20_000
_BATCH = 64
_DECAY = 2e-5
_ARRAYS = ("hidden", "hidden_bias", "output", "output_bias")
_RANGES = {
    "scale": (0.05, 2),
    "hidden": (1, 512),
    "learning_rate": (1e-6, 10),
    "momentum": (0, 0.999),
    "iterations": (1, 100_000),
    "target_error": (0, 1),
    "seed": (0, 2**32 - 1),
}


class Guess(NamedTuple):
    label: str
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Training:
    """Training stops after `iterations` passes, or once the mean cross-entropy is `target_error` or less."""

    scale: float = 1.0
    colours: str = "grey"
    hidden: int = 64
    learning_rate: float = 0.03
    momentum: float = 0.9
    iterations: int = 100
    target_error: float = 0.002
    seed: int = 0

    def __post_init__(self) -> None:
        if self.colours not in COLOURS:
            raise InputError(f"colours: {quote(self.colours)} is not one of {', '.join(COLOURS)}")
        for name, (low, high) in _RANGES.items():
            if not low <= (value := getattr(self, name)) <= high:
                raise InputError(f"{name.replace('_', ' ')}: {value} is not from {low:g} to {high:,}")


@dataclass(frozen=True, eq=False)
class Network:
    labels: tuple[str, ...]
    size: tuple[int, int]  # the width and height that pictures are brought to
    colours: str
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats
    iterations: int = 0  # the passes that training took
    error: float = 0.0  # and the error it ended with

    def probabilities(self, images: Sequence[Pixels]) -> Floats:
        """A row for each picture, a column for each label."""
        inputs = flatten(images, self.size, self.colours)
        units = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        return _softmax(units @ self.output + self.output_bias)

    def classify(self, images: Sequence[Pixels]) -> list[Guess]:
        return [Guess(self.labels[row.argmax()], float(row.max())) for row in self.probabilities(images)]

    def save(self, path: Path) -> None:
        facts = ("labels", "size", "colours", "iterations", "error")
        saved: dict[str, Any] = {name: np.array(getattr(self, name)) for name in facts}
        saved |= {name: getattr(self, name).astype(np.float16) for name in _ARRAYS}
        with replacing(path) as stream:
            np.savez_compressed(stream, version=VERSION, **saved)

    @staticmethod
    def load(path: Path) -> "Network":
        with arrays.opened(path, VERSION, "a Tankfold network") as saved:
            return _unpacked(saved)


def _unpacked(saved: dict[str, Any]) -> Network:
    width, height = map(int, saved["size"])
    hidden, hidden_bias, output, output_bias = (arrays.numbers(saved[name]) for name in _ARRAYS)
    labels, colours = tuple(map(str, saved["labels"])), str(saved["colours"])
    trained = int(saved["iterations"]), float(saved["error"])
    shapes = hidden.shape, hidden_bias.shape, output.shape, output_bias.shape
    units, names = len(hidden_bias), len(labels)
    if shapes != ((_inputs((width, height), colours), units), (units,), (units, names), (names,)):
        raise ValueError("the layers do not fit together")
    if min(width, height, names) < 1 or colours not in COLOURS:
        raise ValueError("nothing can be read with it")
    return Network(labels, (width, height), colours, hidden, hidden_bias, output, output_bias, *trained)


def _inputs(size: tuple[int, int], colours: str) -> int:
    return size[0] * size[1] * (3 if colours == "colour" else 1)


def flatten(images: Sequence[Pixels], size: tuple[int, int], colours: str) -> Floats:
    """A row of numbers from -0.5 to 0.5 for each picture."""
    rows = np.empty((len(images), _inputs(size, colours)), np.float32)
    for row, image in zip(rows, images, strict=True):
        row[:] = _converted(image, size, colours).ravel()
    rows /= 255
    rows -= 0.5
    return rows


def _converted(image: Any, size: tuple[int, int], colours: str) -> Any:
    if (image.ndim == 3) != (colours == "colour"):
        image = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY if image.ndim == 3 else cv2.COLOR_GRAY2RGB)
    if image.shape[1::-1] != size:
        image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    if colours == "black-white":
        image = cv2.threshold(image, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)[1]
    return image


def train(
    images: Sequence[Pixels], labels: Sequence[str], options: Training, size: tuple[int, int] | None = None
) -> Network:
    """Back-propagation with momentum. `size`, by default the first picture's, is multiplied by the scale."""
    names, targets = np.unique(np.array(labels, str), return_inverse=True)
    if len(names) < 2:
        raise InputError("training needs examples of at least two different things")
    width, height = size or images[0].shape[1::-1]
    size = max(1, round(width * options.scale)), max(1, round(height * options.scale))
    if _inputs(size, options.colours) > MAX_INPUTS:
        raise InputError(f"pictures of {size[0]}x{size[1]} need over {MAX_INPUTS:,} inputs; lower the scale")
    inputs = flatten(images, size, options.colours)
    centre = inputs.mean(axis=0)  # centred inputs bear far higher learning rates
    inputs -= centre
    rng = np.random.default_rng(options.seed)
    layers = [*_layer(rng, len(centre), options.hidden), *_layer(rng, options.hidden, len(names))]
    with np.errstate(all="ignore"):  # divergence is caught below
        passes, error = _descend(layers, inputs, targets, options, rng)
    hidden, hidden_bias, output, output_bias = layers
    weights = hidden, hidden_bias - centre @ hidden, output, output_bias
    if not all(np.abs(array).max() < np.finfo(np.float16).max for array in weights):
        raise InputError(f"training diverged; try a learning rate below {options.learning_rate:g}")
    stored = (array.astype(np.float16).astype(np.float32) for array in weights)  # as a saved one will be
    arrays = dict(zip(_ARRAYS, stored, strict=True))
    return Network(tuple(map(str, names)), size, options.colours, **arrays, iterations=passes, error=error)


def _layer(rng: np.random.Generator, inputs: int, outputs: int) -> tuple[Floats, Floats]:
    reach = (6 / (inputs + outputs)) ** 0.5  # Glorot and Bengio's
    return rng.uniform(-reach, reach, (inputs, outputs)).astype(np.float32), np.zeros(outputs, np.float32)


def _descend(
    layers: list[Floats], inputs: Floats, targets: Any, options: Training, rng: np.random.Generator
) -> tuple[int, float]:
    """Changes the layers in place."""
    steps, passes, error = [np.zeros_like(array) for array in layers], 0, np.inf
    while passes < options.iterations and error > options.target_error:
        passes, error = passes + 1, 0.0
        for batch in np.array_split(rng.permutation(len(inputs)), -(-len(inputs) // _BATCH)):
            loss, slopes = _slopes(layers, inputs[batch], targets[batch])
            error += loss / len(inputs)
            for array, step, slope in zip(layers, steps, slopes, strict=True):
                step *= options.momentum
                step -= options.learning_rate * (slope / len(batch) + _DECAY * array)
                array += step
    return passes, error


def _slopes(layers: list[Floats], inputs: Floats, targets: Any) -> tuple[float, list[Any]]:
    """The summed cross-entropy of a batch, and its gradient."""
    hidden, hidden_bias, output, output_bias = layers
    units = np.maximum(inputs @ hidden + hidden_bias, 0)
    errors, right = _softmax(units @ output + output_bias), (np.arange(len(targets)), targets)
    loss = -float(np.log(errors[right]).sum())
    errors[right] -= 1
    behind = errors @ output.T * (units > 0)
    return loss, [inputs.T @ behind, behind.sum(axis=0), units.T @ errors, errors.sum(axis=0)]


def _softmax(scores: Any) -> Floats:
    odds: Floats = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
