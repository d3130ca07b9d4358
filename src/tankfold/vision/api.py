"""The public way in, which can be imported without the extra."""

from os import PathLike

import numpy as np
from numpy.typing import NDArray

from tankfold.base.extras import require
from tankfold.vision.reading import Reading


def scan(
    image: str | PathLike[str] | NDArray[np.uint8], *, layout: str | PathLike[str] | None = None
) -> Reading:
    """Read a poker table from an image file or an array of RGB pixels.

    `layout` is the name or file of a layout; by default each known one is tried. A field that is not certain
    is None, and `warnings` says why.
    """
    require("vision", "Reading screenshots")
    from tankfold.vision import reader

    return reader.scan(image, layout=layout)
