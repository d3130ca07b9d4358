"""The recogniser `puck`: the dealer's button, by a taught network or as a solid patch of its colour."""

import cv2
import numpy as np

from tankfold.vision.corners import taught
from tankfold.vision.network import Guess, Pixels
from tankfold.vision.options import Options
from tankfold.vision.recognisers import COMMON, UNREADABLE, Recogniser


def recogniser(options: Options) -> Recogniser:
    options.only(*COMMON, "colour", "tolerance", "solid", "area")
    if network := taught(options.file, "dealer"):
        return network.classify
    if "colour" not in options:
        return lambda crops: [Guess(UNREADABLE, 0)] * len(crops)
    colour, tolerance = np.array(options.colour(), float), options.number("tolerance", 0, 255, 40)
    square = np.ones((round(options.number("solid", 1, 50, 3)),) * 2, np.uint8)
    area = options.number("area", 1, 100_000, 30)

    def test(crop: Pixels) -> Guess:
        # Letters and lines of the same colour are too thin to hold the square.
        near = cv2.inRange(crop, colour - tolerance, colour + tolerance)
        solid = cv2.morphologyEx(near, cv2.MORPH_OPEN, square, borderValue=(0,))
        fill = cv2.countNonZero(solid) / area
        return Guess("yes" if fill >= 1 else "", min(1.0, 0.5 + abs(fill - 1)))

    return lambda crops: [test(crop) for crop in crops]
