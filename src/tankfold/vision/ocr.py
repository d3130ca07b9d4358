"""One line of text from a picture, by the recogniser that comes inside the rapidocr package.

The model file is run directly: rapidocr's own loader is slow to import, logs, and downloads what it misses.
"""

import threading
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from tankfold.base.errors import InputError
from tankfold.vision.network import Pixels

_HEIGHT = 48  # the model's
_STRIDE = 8  # columns of input for each step of output
_MAX_WIDTH = 1600
_MIN_CONTRAST = 24
_LOADING = threading.Lock()


class Line(NamedTuple):
    text: str
    confidence: float  # that of the weakest character


def read_line(image: Pixels, *, stretch: float = 1.0, alike: Sequence[str] = (), given: str = "") -> Line:
    """The text of a picture that holds one line, light or dark. A `stretch` below 1 is quicker.

    In each group of `alike`, such as `$S`, the other characters are taken for the first. `given` is a
    character that the text is known to start with, so that doubt about it does not count.
    """
    ink = _trimmed(image)
    if ink is None:
        return Line("", 1.0)
    steps = round(ink.shape[1] * _HEIGHT / ink.shape[0] * stretch / _STRIDE)
    width = min(max(steps, 3) * _STRIDE, _MAX_WIDTH)
    plane = cv2.resize(ink, (width, _HEIGHT), interpolation=cv2.INTER_CUBIC).astype(np.float32) / 127.5 - 1
    with _LOADING:  # once, not by each thread
        session, alphabet = _recogniser()
    odds = session.run(None, {"x": np.stack([plane] * 3)[None]})[0][0]
    for group in alike:
        first, *others = map(alphabet.index, group)
        odds[:, first] += odds[:, others].sum(axis=1)
        odds[:, others] = 0
    return _decoded(odds, alphabet, given)


def _trimmed(image: Pixels) -> Any:
    """Dark text on white with an even margin, or None for a blank picture."""
    if not image.size:
        return None
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY) if image.ndim == 3 else image
    ground, low, high = float(np.median(grey)), float(grey.min()), float(grey.max())
    peak = high if high - ground > ground - low else low
    if abs(peak - ground) < _MIN_CONTRAST:
        return None
    ink = np.clip((grey.astype(np.float32) - ground) / (peak - ground), 0, 1)
    x, y, width, height = cv2.boundingRect((ink > 0.35).astype(np.uint8))
    margin = max(2, round(height * 0.3))
    padded = np.pad(ink, margin)[y : y + height + 2 * margin, x : x + width + 2 * margin]
    return (255 - 255 * padded).astype(np.uint8)


def _decoded(odds: Any, alphabet: list[str], given: str) -> Line:
    """Greedy CTC: a run of one class is one character, and class 0 is the gap between characters."""
    best = odds.argmax(axis=1)
    sure = odds[np.arange(len(best)), best]
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    peaks = np.maximum.reduceat(sure, starts)
    text = "".join(alphabet[index] for index in best[starts] if alphabet[index].isprintable()).strip()
    printed = (best[starts] > 0) & (best[starts] < len(alphabet) - 1)
    if not printed.any():
        return Line("", 0.0)
    if given and text.startswith(given):
        peaks[printed.argmax()] = 1
    # A character that was nearly seen in a gap, such as a decimal point, is as bad as a weak one.
    space, around = len(alphabet) - 1, [0, *best.tolist(), 0]
    gaps = (at for at, index in enumerate(around[1:-1]) if index in (0, space))
    quiet = (sum(odds.item(at, index) for index in {0, space, around[at], around[at + 2]}) for at in gaps)
    return Line(text, float(min(peaks[printed].min(), min(quiet, default=1), 1)))


@cache
def _recogniser() -> tuple[Any, list[str]]:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(_model_file()), options, providers=["CPUExecutionProvider"])
    characters = session.get_modelmeta().custom_metadata_map["character"].removesuffix("\n").split("\n")
    return session, ["", *characters, " "]


def _model_file() -> Path:
    package = find_spec("rapidocr")
    models = (
        sorted(Path(package.origin).parent.glob("models/*_rec_*.onnx")) if package and package.origin else []
    )
    if not models:
        raise InputError("reading text needs the recogniser that comes with rapidocr; reinstall rapidocr")
    return next((model for model in models if model.name.startswith("PP-OCRv6")), models[0])
