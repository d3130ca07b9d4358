"""The recogniser `pictures`: the nearest of some stored pictures of cards, anywhere in the region."""

from typing import Any

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tankfold.vision import image
from tankfold.vision.network import Guess, Pixels
from tankfold.vision.options import Options
from tankfold.vision.recognisers import COMMON, UNREADABLE, Recogniser

_MAX_MISFIT = 22  # the root mean square of the differences, in shades of 255
_MAX_SLACK = 16
_FACE_TOLERANCE = 30
_BARE_SPREAD = 25


def recogniser(options: Options) -> Recogniser:
    options.only(*COMMON, "file", "labels")
    listed, strip = options.items("labels"), image.load(options.path("file"))
    labels = np.array([listed.text(at) for at in listed])
    if not len(labels) or len(strip) % len(labels):
        options.fail("labels", "must name each picture of the file, from the top")
    pictures = np.stack([_softened(picture) for picture in np.split(strip, len(labels))])
    face, shape = np.median(strip, axis=(0, 1)), pictures.shape[1:]
    known = pictures.reshape(len(labels), -1)

    def read(crop: Pixels) -> Guess:
        if not all(
            2 <= have - need <= _MAX_SLACK + 2 for have, need in zip(crop.shape, shape[:2], strict=False)
        ):
            options.fail("file", f"needs regions 0 to {_MAX_SLACK} pixels larger than its pictures")
        if (np.abs(crop - face).max(axis=2) < _FACE_TOLERANCE).mean() < 0.05:
            return Guess("", 1.0) if crop.std(axis=(0, 1)).max() < _BARE_SPREAD else Guess(UNREADABLE, 0)
        views = sliding_window_view(_softened(crop), shape).reshape(-1, known.shape[1])
        squares = (views**2).sum(axis=1)[:, None] - 2 * views @ known.T + (known**2).sum(axis=1)
        misfits = np.sqrt(np.maximum(squares.min(axis=0), 0) / known.shape[1])
        best = int(misfits.argmin())
        if misfits[best] > _MAX_MISFIT:
            return Guess(UNREADABLE, 0)
        rival = misfits[labels != labels[best]].min(initial=2 * _MAX_MISFIT)
        return Guess(str(labels[best]), float(1 - ((misfits[best] + 1) / (rival + 1)) ** 6))

    return lambda crops: [read(crop) for crop in crops]


def _softened(picture: Pixels) -> Any:
    """Blurred, so that resampling matters less, and without the rim, which blurs with what is outside."""
    return cv2.GaussianBlur(picture.astype(np.float32), (3, 3), 0.7)[1:-1, 1:-1] - 128
