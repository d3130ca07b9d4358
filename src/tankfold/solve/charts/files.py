"""Finding chart files, and writing out the bundled ones."""

import os
from importlib.resources import files
from pathlib import Path

from tankfold.base.errors import InputError
from tankfold.base.files import replacing

SUFFIX = ".txt"
MAX_FILES = 200
MAX_BYTES = 1_000_000  # of all files together


def bundled_files() -> dict[str, bytes]:
    found = (files("tankfold.solve.charts") / "bundled").iterdir()
    return dict(sorted((file.name, file.read_bytes()) for file in found if file.name.endswith(SUFFIX)))


def user_files(path: Path) -> dict[str, bytes]:
    """The file, or the chart files directly in the folder."""
    contents, room = {}, MAX_BYTES
    try:
        for file in _in_folder(path) if path.is_dir() else [path]:
            with file.open("rb") as stream:
                contents[str(file)] = data = stream.read(room + 1)
            room -= len(data)
            if room < 0:
                raise InputError(f"{file}: the charts are larger than the limit of {MAX_BYTES:,} bytes")
    except OSError as error:
        raise InputError(f"cannot read {error.filename or path}: {error.strerror or error}") from error
    return contents


def _in_folder(folder: Path) -> list[Path]:
    named = [file for file in folder.iterdir() if file.suffix.lower() == SUFFIX]
    found = sorted(file for file in named if not file.name.startswith((".", "~$")) and file.is_file())
    if not found:
        raise InputError(f"{folder} holds no chart file; their names end in {SUFFIX}")
    if len(found) > MAX_FILES:
        raise InputError(f"{folder} holds {len(found):,} chart files, above the limit of {MAX_FILES}")
    return found


def export(folder: Path) -> tuple[list[Path], list[Path]]:
    """Write the bundled files that the folder lacks. Returns those written, and those left as they were."""
    written, kept = [], []
    for name, data in bundled_files().items():
        path = folder / name
        if os.path.lexists(path):
            kept.append(path)
            continue
        with replacing(path) as stream:
            stream.write(data)
        written.append(path)
    return written, kept
