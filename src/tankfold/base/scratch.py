"""Temporary files and folders. Each is named after its process, so that what a killed one left is removed."""

import hashlib
import os
import platform
import re
import secrets
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from pathlib import Path

from tankfold.base.errors import InputError

_NAME = re.compile(r"\.tankfold-([0-9a-f]{8})-([0-9]{1,10})-[0-9a-f]{12}\.tmp")
_ABANDONED_SECONDS = 30 * 24 * 3600  # for those of another computer, whose processes cannot be seen


def scratch_name(folder: Path) -> Path:
    _sweep(folder)
    return folder / f".tankfold-{_computer()}-{os.getpid()}-{secrets.token_hex(6)}.tmp"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private folder, by default among the system's temporary files."""
    try:
        folder = scratch_name(parent or Path(tempfile.gettempdir()))
        folder.mkdir(0o700)
    except OSError as error:
        place = parent or "the temporary folder, which TMPDIR names"
        raise InputError(f"cannot write in {place}: {error.strerror or error}") from error
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@cache
def _computer() -> str:
    """A container may share its host's name and folders, and still number its own processes.

    Two computers with one name may share a folder too, and their namespaces have the same numbers.
    """
    place = platform.node()
    with suppress(OSError):
        place += str(Path("/proc/self/ns/pid").readlink())
    with suppress(OSError):
        place += Path("/proc/sys/kernel/random/boot_id").read_text("ascii")
    return hashlib.sha256(os.fsencode(place)).hexdigest()[:8]


@lru_cache(maxsize=1000)
def _sweep(folder: Path) -> None:
    """Only once, or writing many files to one folder would take the square of their number."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if _is_abandoned(entry):
                    (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)


def _is_abandoned(entry: os.DirEntry[str]) -> bool:
    if not (found := _NAME.fullmatch(entry.name)):
        return False
    if found[1] != _computer():
        return time.time() - entry.stat(follow_symlinks=False).st_mtime > _ABANDONED_SECONDS
    return _has_ended(int(found[2]))


def _has_ended(process: int) -> bool:
    if sys.platform == "win32":  # where signal 0 is Ctrl-C
        import psutil

        return process not in psutil.pids()
    try:
        os.kill(process, 0)  # a list of processes may leave out those of other users
    except (OSError, OverflowError) as error:
        return isinstance(error, ProcessLookupError)
    return False
