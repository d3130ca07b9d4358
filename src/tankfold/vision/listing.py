"""Finding images and videos by their names, which needs no extra."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from tankfold.base.errors import InputError

IMAGES = (".png", ".jpg", ".jpeg", ".bmp", ".webp", ".tif", ".tiff", ".gif", ".ppm")
VIDEOS = (".mp4", ".mkv", ".avi", ".mov", ".webm")


def pictures_in(path: Path, suffixes: tuple[str, ...] = IMAGES) -> list[Path]:
    """The file if it is one, or those in the folder by name, where 2 comes before 10."""
    try:
        files = list(path.iterdir()) if _is_folder(path) else [path]
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    named = [file for file in files if file.suffix.lower() in suffixes and not file.name.startswith(".")]
    return sorted(
        named, key=lambda file: (re.sub("[0-9]+", lambda run: run[0].zfill(20), file.name.lower()), file)
    )


def listed(paths: Iterable[Path]) -> list[Path]:
    """The paths, with each folder replaced by the images in it."""
    files: list[Path] = []
    for path in paths:
        if not (found := pictures_in(path) if _is_folder(path) else [path]):
            raise InputError(f"{path} holds no images")
        files += found
    return files


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
