"""The recogniser `spot`: a table map's test of the mean colour of a few pixels, give or take a shift."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tankfold.vision.network import Guess, Pixels
from tankfold.vision.options import Options
from tankfold.vision.recognisers import COMMON, UNREADABLE, Recogniser

SLACK = 2  # the region is this much larger than the spot on every side


def recogniser(options: Options) -> Recogniser:
    options.only(*COMMON, "colour", "radius")
    colour, radius = np.array(options.colour()), options.number("radius", -442, 442)

    def test(crop: Pixels) -> Guess:
        spot = [max(1, side - 2 * SLACK) for side in crop.shape[:2]]
        means = sliding_window_view(crop, (*spot, 1)).mean(axis=(3, 4, 5))
        near = np.linalg.norm(means - colour, axis=2) <= abs(radius)
        if radius >= 0:
            return Guess("yes" if near.any() else "", 1.0)
        # The colour is the bare table's, and a stray letter differs from it as much as a card does.
        if near.mean() > 0.9:
            return Guess("", 1.0)
        return Guess(UNREADABLE, 0) if near.any() else Guess("yes", 1.0)

    return lambda crops: [test(crop) for crop in crops]
