"""The file of a network: NumPy arrays by name, with a version."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.files import open_regular

MAX_BYTES = 64 << 20
_LARGEST = 65_504  # what half a float holds, as weights are saved
# What zipfile and NumPy raise for damage, and what arrays of the wrong shape or type raise in use.
_FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, SyntaxError, TokenError),
    *(ValueError, TypeError, LookupError, ArithmeticError, MemoryError),
)


@contextmanager
def opened(path: Path, version: int, what: str) -> Iterator[dict[str, Any]]:
    """The arrays, which hold only text and finite real numbers. A ValueError in the block means damage."""
    try:
        with open_regular(path) as file, zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{path} is above the limit of {MAX_BYTES >> 20} MB for {what}")
            arrays = {name.removesuffix(".npy"): _array(archive, name) for name in archive.namelist()}
        if (found := int(arrays["version"])) != version:
            raise InputError(f"{path} has version {found}; this Tankfold reads version {version}")
        if not all(map(_is_plain, arrays.values())):
            raise ValueError("it holds an impossible number")
        with np.errstate(over="raise", invalid="raise"):
            yield arrays
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    except _FAULTS as error:
        raise InputError(f"{path} is not {what}, or is damaged") from error


def numbers(array: Any) -> Any:
    """As weights, of which no sum can overflow."""
    if array.dtype.kind != "f" or (np.abs(array) > _LARGEST).any():
        raise ValueError("these are no weights")
    return array.astype(np.float32)


def _array(archive: zipfile.ZipFile, name: str) -> Any:
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("zipfile would expand it at once, whatever size it states")
    with archive.open(name) as stream, np.errstate(all="raise"):  # a shape can overflow
        return np.lib.format.read_array(stream, allow_pickle=False)


def _is_plain(array: Any) -> bool:
    return bool(array.dtype.kind in "Uiu" or (array.dtype.kind == "f" and np.isfinite(array).all()))
