"""Writing files so that a failure never leaves half of one."""

import csv
import errno
import io
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from tankfold.base.errors import InputError
from tankfold.base.scratch import scratch_name

_FORMULA_MARKS = ("=", "+", "-", "@")
_RENAME_PAUSES = (0.01, 0.05, 0.2, 0.5)  # seconds


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that takes the place of `path` only once the block has ended without an error."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be renamed over
            with io.BufferedWriter(_Device(path, "w")) as stream:
                yield stream
            return
        target = _real(path)
        _refuse_read_only(target)
        with suppress(FileExistsError):  # a file in a folder's place: opening names that better
            target.parent.mkdir(parents=True, exist_ok=True)
        temporary = scratch_name(target.parent)
        try:
            with temporary.open("xb") as stream:
                with suppress(OSError):  # a private file stays private
                    shutil.copymode(target, temporary)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            _rename(temporary, target)
        finally:
            with suppress(OSError):
                temporary.unlink()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error


class _Device(io.FileIO):
    """/dev/null claims that it can seek and is always at 0, which makes a zip's offsets negative."""

    def seekable(self) -> bool:
        return False

    def tell(self) -> int:
        raise io.UnsupportedOperation("tell")


def open_regular(path: Path) -> BinaryIO:
    """For a format that is read from its end, as a zip is. A device may have no end, and a pipe may wait."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise OSError(errno.ESPIPE, "it must be a file, not a pipe or a device", str(path))
    return path.open("rb")


def _real(path: Path) -> Path:
    """Where links lead. For a loop of them, what `resolve` does depends on the version of Python."""
    if (place := Path(os.path.realpath(path))).is_symlink():
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
    return place


def _refuse_read_only(path: Path) -> None:
    """A rename would get past the file's own protection, except on Windows."""
    if path.is_file() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")


def _rename(source: Path, target: Path) -> None:
    """Windows refuses while a reader or a virus scanner has either file open, which is mostly brief."""
    for pause in _RENAME_PAUSES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode("utf-8", "replace"))


def write_csv(path: Path, rows: Iterable[Iterable[str | float | None]], *, digits: int = 7) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe. None is an empty cell."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([_cell(value, digits) for value in row] for row in rows)
    text = buffer.getvalue()
    write_text(path, text if text.isascii() else "\ufeff" + text)  # Excel takes UTF-8 only with the mark


def _cell(value: str | float | None, digits: int) -> str | float | None:
    if isinstance(value, str):
        return "'" + value if value.lstrip().startswith(_FORMULA_MARKS) else value
    return f"{round(value, 9) + 0.0:.{digits}g}" if isinstance(value, float) else value


def check_output(path: Path, *, force: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before long work, a name that could not be written or that would lose a file."""
    try:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if _is_among(path, inputs):
            raise InputError(f"cannot write {path}: this command also uses it for something else")
        if path.is_file() and path.stat().st_size and not force:
            raise InputError(f"{path} is already there; choose another name, or add --force to replace it")
        _refuse_read_only(place := _real(path))
        folder = next(filter(Path.exists, place.parents), Path(place.anchor))  # a drive may be missing
        if (path.is_file() or not path.exists()) and not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise InputError(f"cannot write {path}: {folder} is not a folder that can be written to")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error


def check_report_path(path: Path, sources: Iterable[Path]) -> None:
    """Refuse, before the work, a name that would lose a hand history, as `--html *.txt` would."""
    check_output(path, force=True)
    is_other = path.is_file() and path.stat().st_size and path.suffix.lower() not in (".html", ".htm")
    if is_other or _is_among(path, sources):
        raise InputError(f"the report would replace {path}; give it a name that ends in .html")


def _is_among(path: Path, others: Iterable[Path]) -> bool:
    """On macOS, names that differ in capitals are one file, and resolving them does not show it."""
    for other in others:
        with suppress(OSError):
            if _real(path) == _real(other) or path.samefile(other):
                return True
    return False


def unused_name(path: Path) -> Path:
    """This name, or the first of `name-2`, `name-3` and so on that is free."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in chain([path], numbered) if not os.path.lexists(name))
