"""Frames from a video file."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from tankfold.base.errors import InputError
from tankfold.vision.image import MAX_PIXELS
from tankfold.vision.network import Pixels

MAX_FRAMES = 5_000_000  # two days, at 30 a second
_SAMPLES_A_SECOND = 4
_NOISE = 24  # of a colour's 255, from compression


def samples(path: Path) -> Iterator[tuple[int, Pixels | None]]:
    """A few frames of each second with their numbers, and None for one that is like the last one given."""
    if not path.is_file():
        raise InputError(f"cannot read {path}: there is no such file")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    video = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    try:
        if not video.isOpened():
            raise InputError(f"{path} is damaged, or not a video of a known kind")
        if video.get(cv2.CAP_PROP_FRAME_WIDTH) * video.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_PIXELS:
            raise InputError(f"{path} has frames above the limit of {MAX_PIXELS:,} pixels")
        if video.get(cv2.CAP_PROP_FRAME_COUNT) > MAX_FRAMES:
            raise InputError(f"{path} has more frames than the limit of {MAX_FRAMES:,}")
        rate = video.get(cv2.CAP_PROP_FPS)
        yield from _changes(video, round(rate / _SAMPLES_A_SECOND) if 4 <= rate <= 240 else 1)
    finally:
        video.release()


def _changes(video: cv2.VideoCapture, step: int) -> Iterator[tuple[int, Pixels | None]]:
    last = None
    for number in count():
        if number == MAX_FRAMES or not video.grab():
            return
        if number % step == 0 and (frame := video.retrieve()[1]) is not None:
            if last is not None and last.shape == frame.shape and cv2.absdiff(last, frame).max() <= _NOISE:
                yield number + 1, None
            else:
                last = frame
                yield number + 1, np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB), np.uint8)
