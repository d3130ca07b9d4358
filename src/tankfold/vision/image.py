"""From a file or an array to RGB pixels."""

import warnings
from os import PathLike
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from tankfold.base.errors import InputError
from tankfold.vision.network import Pixels

MAX_PIXELS = 36_000_000  # an 8K screen has 33 million
MAX_SIDE = 30_000
MAX_BYTES = 200 << 20
FORMATS = ("PNG", "JPEG", "BMP", "WEBP", "TIFF", "GIF", "PPM")
_WHOLE_PIXELS = 4_000_000
_PNG_END = b"IEND\xaeB`\x82"

Source = str | PathLike[str] | Pixels


def load(source: Source, *, name: str = "") -> Pixels:
    """Height x width x RGB. Transparency is dropped, as screen grabbers often leave it at zero.

    A refusal calls the file by `name`, or by its path.
    """
    if isinstance(source, np.ndarray):
        return _from_array(source)
    if not isinstance(source, str | PathLike):
        raise InputError(f"an image is a path or an array of RGB pixels, not {type(source).__name__}")
    path = Path(source)
    name = name or str(path)
    try:
        _check_file(path, name)
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as picture:
            _check_size(name, *picture.size)
            pixels = _plain_png(path, picture)
            return _decoded(picture) if pixels is None else pixels
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise InputError(f"{name} is above the limit of {MAX_PIXELS:,} pixels") from error
    except UnidentifiedImageError as error:
        raise InputError(f"{name} is damaged, or not an image ({', '.join(FORMATS)})") from error
    except Exception as error:  # Pillow's decoders raise many kinds for a damaged file
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"cannot read {name}: {error.strerror}") from error
        raise InputError(f"{name} is damaged: {error}") from error


def _check_file(path: Path, name: str) -> None:
    size = path.stat().st_size
    if path.is_file() and not size:
        raise InputError(f"{name} is empty")
    if size > MAX_BYTES:
        raise InputError(f"{name} is above the limit of {MAX_BYTES >> 20} MB for an image")


def _check_size(name: str, width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        limit = f"{MAX_PIXELS:,} pixels and {MAX_SIDE:,} a side"
        raise InputError(f"{name} is {width:,} x {height:,}, above the limit of {limit}")


def _plain_png(path: Path, picture: Image.Image) -> Any:
    """OpenCV decodes the usual screenshot in half of Pillow's time. None for any other, or a damaged one."""
    is_plain = picture.info.keys().isdisjoint(("exif", "icc_profile", "loop"))
    if not (picture.format == "PNG" and picture.mode in ("RGB", "RGBA") and is_plain and path.is_file()):
        return None
    data = path.read_bytes()
    return (
        cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB) if data.endswith(_PNG_END) else None
    )


def _decoded(picture: Image.Image) -> Pixels:
    picture.load()
    ImageOps.exif_transpose(picture, in_place=True)
    width, height = picture.size
    if picture.mode == "RGB" and width * height <= _WHOLE_PIXELS:
        return np.array(picture)
    pixels = np.empty((height, width, 3), np.uint8)
    rows = max(1, (1 << 18) // width)  # converting the whole at once would hold three more copies of it
    for top in range(0, height, rows):
        strip = picture.crop((0, top, width, min(top + rows, height)))
        if strip.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
            pixels[top : top + rows] = (np.asarray(strip) >> 8)[..., None]
        else:
            pixels[top : top + rows] = np.asarray(strip if strip.mode == "RGB" else strip.convert("RGB"))
    return pixels


def _from_array(array: Any) -> Pixels:
    if array.ndim != 3 or array.shape[2] not in (3, 4) or array.dtype not in (np.uint8, np.uint16):
        raise InputError(f"an image is height x width x RGB of uint8, not {array.shape} of {array.dtype}")
    if not array.size:
        raise InputError("the image is empty")
    _check_size("the image", array.shape[1], array.shape[0])
    array = np.ascontiguousarray(array if array.dtype == np.uint8 else array >> 8, np.uint8)
    pixels: Pixels = array if array.shape[2] == 3 else cv2.cvtColor(array, cv2.COLOR_RGBA2RGB)
    return pixels
