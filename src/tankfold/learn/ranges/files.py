"""A model as a file: JSON, with a version."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.files import write_text
from tankfold.learn.ranges.holdings import POSTFLOP_WIDTH, PREFLOP_WIDTH
from tankfold.learn.ranges.model import RangeModel
from tankfold.learn.ranges.network import OUTPUTS, Layer, Network
from tankfold.learn.ranges.situations import WIDTH

FORMAT = "tankfold-ranges"
VERSION = 1  # it also stands for the meaning of each input of the networks
MAX_BYTES = 10**7

_COUNTS, _TALLIES = ("hands", "players", "known"), ("games", "actions")
_MOST_LAYERS, _LARGEST_WEIGHT = 4, 1000  # so that no sum overflows


def save_model(model: RangeModel, path: Path) -> None:
    document = {"format": FORMAT, "version": VERSION}
    document |= {name: getattr(model, name) for name in (*_COUNTS, *_TALLIES)}
    document |= {"preflop": _rows(model.preflop), "postflop": _rows(model.postflop)}
    write_text(path, json.dumps(document, separators=(",", ":")) + "\n")


def _rows(network: Network) -> list[list[list[float]]]:
    """Each layer's weights, and then its biases as one more row, in the fewest digits that keep them."""
    return [[[float(str(number)) for number in row] for row in np.vstack(layer)] for layer in network]


def load_model(path: str | Path) -> RangeModel:
    document = _read(Path(path))
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path} is not a model of ranges; make one with tankfold mine ranges --save")
    if document.get("version") != VERSION:
        raise InputError(f"{path} is not a model of version {VERSION}; a newer Tankfold may open it")
    try:
        return RangeModel(
            preflop=_network(document["preflop"], WIDTH + PREFLOP_WIDTH),
            postflop=_network(document["postflop"], WIDTH + POSTFLOP_WIDTH),
            hands=_count(document["hands"]),
            players=_count(document["players"]),
            known=_count(document["known"]),
            games={name: _count(count) for name, count in document["games"].items()},
            actions={name: _count(count) for name, count in document["actions"].items()},
        )
    except KeyError as error:
        raise InputError(f"the model {path} is damaged: it has no {error}") from None
    except (AttributeError, OverflowError, TypeError, ValueError) as error:
        raise InputError(f"the model {path} is damaged: {error}") from None


def _read(path: Path) -> Any:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is larger than a model's limit of {MAX_BYTES:,} bytes")
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() in data[:200]:
            raise InputError(f"the model {path} is damaged: {error}") from None
        return None


def _count(value: object) -> int:
    if not isinstance(value, int) or not 0 <= value < 2**53:
        raise ValueError("a count is not a whole number of 0 or more")
    return value


def _network(layers: Any, width: int) -> Network:
    network = []
    for rows in layers:
        values = np.array(rows, np.float64)
        if values.ndim != 2 or len(values) != width + 1 or not (np.abs(values) <= _LARGEST_WEIGHT).all():
            raise ValueError("a layer has the wrong shape, or a weight out of range")
        network.append(Layer(values[:-1].astype(np.float32), values[-1].astype(np.float32)))
        width = values.shape[1]
    if width != OUTPUTS or len(network) > _MOST_LAYERS:
        raise ValueError("a network has the wrong layers")
    return network
