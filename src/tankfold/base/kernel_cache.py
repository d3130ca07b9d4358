"""Compiled code on disk.

Numba's own cache will not do. It misses an edit in a kernel that is called from another file. It numbers a
kernel's files in an index that has no lock, so when two processes save at once, one signature can get the
code of another. And it raises an error for a damaged file or a full disk.
"""

import hashlib
import logging
import os
import pickle
import re
import shutil
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import numba
import numpy as np
import platformdirs

from tankfold.base import IMPORTED
from tankfold.base.errors import InputError
from tankfold.base.files import replacing

VERSION = 1

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from tankfold\.([\w.]+) import (\([^)]*|.*)", re.MULTILINE)
_UNUSED_SECONDS = 30 * 24 * 3600
_CHECK_BYTES = hashlib.sha256().digest_size
# Numba's settings that change the code. Some would make every later run slow; SVML's needs its library.
_SETTINGS = ("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "DEBUGINFO_DEFAULT", "USING_SVML")
_log = logging.getLogger(__name__)


class KernelCache:
    """Each compiled version of a kernel is one file: a checksum, what it was compiled for, and the code.

    Numba calls the public methods. All that they use of it is private, so any failure means "compile it".
    """

    cache_path = None
    _can_write = True

    def __init__(self, function: Any) -> None:
        self._file = Path(function.__code__.co_filename)
        self._name = f"{function.__name__}-{function.__code__.co_firstlineno}"
        with suppress(Exception):  # the key is taken now, while the source is what was imported
            _folder_in_use(self._file)

    def load_overload(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            return self._load(*arguments, **keywords)
        except Exception as error:
            _warn_once(f"Cannot load compiled code with Numba {numba.__version__}", type(error).__name__)
            return None

    def save_overload(self, *arguments: Any, **keywords: Any) -> None:
        if not KernelCache._can_write:
            return
        try:
            self._save(*arguments, **keywords)
        except InputError as error:
            KernelCache._can_write = False
            cause = getattr(error.__cause__, "strerror", error)
            _log.warning(
                "Cannot keep compiled code in %s (%s). Set TANKFOLD_CACHE to a folder.", _root(), cause
            )
        except Exception as error:
            _warn_once(f"Cannot keep compiled code with Numba {numba.__version__}", type(error).__name__)

    def flush(self) -> None:
        """Nothing is held back."""

    def _load(self, sig: Any, target_context: Any) -> Any:
        """None for code that is missing or damaged."""
        from numba.core.compiler import CompileResult

        target_context.refresh()
        key = (sig, target_context.codegen().magic_tuple())  # the processor and its features
        try:
            data = memoryview(self._path(key).read_bytes())
        except OSError:
            return None
        if data[:_CHECK_BYTES] != hashlib.sha256(data[_CHECK_BYTES:]).digest():
            return None
        saved_key, code = pickle.loads(data[_CHECK_BYTES:])
        return CompileResult._rebuild(target_context, *code) if saved_key == key else None

    def _save(self, sig: Any, cres: Any) -> None:
        from numba.core.serialize import dumps

        # Code that holds an address is of no use to another process.
        if cres.library.has_dynamic_globals or _was_edited(self._file):
            return
        _remove_unused()
        key = (sig, cres.codegen.magic_tuple())
        data = dumps((key, cres._reduce()))
        with replacing(self._path(key)) as stream:
            stream.write(hashlib.sha256(data).digest() + data)

    def _path(self, key: object) -> Path:
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
        return _folder_in_use(self._file) / f"{self._name}-{digest}"


@cache
def _warn_once(failure: str, kind: str) -> None:
    _log.warning("%s (%s). That costs only the time to compile it.", failure, kind)


def awaits_compiling(module: str) -> bool:
    """Whether the cache can be written, and has no kernel yet of a module such as `cards.batch`."""
    with suppress(OSError):
        _root().mkdir(parents=True, exist_ok=True)
    folder = _folder(_PACKAGE / f"{module.replace('.', '/')}.py")
    return os.access(_root(), os.W_OK) and not any(folder.glob("[!.]*"))


@cache
def _root() -> Path:
    try:
        chosen = os.environ.get("TANKFOLD_CACHE") or platformdirs.user_cache_dir("tankfold", appauthor=False)
    except RuntimeError:  # a user without a home, as in some containers; nothing can be written below this
        chosen = os.devnull
    return Path(chosen).absolute() / "kernels"


def _folder(file: Path) -> Path:
    return _root() / f"{file.stem}-{fingerprint(file, _PACKAGE)}"


@cache
def _folder_in_use(file: Path) -> Path:
    folder = _folder(file)
    with suppress(OSError):
        os.utime(folder)
    return folder


@cache
def _remove_unused() -> None:
    with suppress(OSError):
        for folder in _root().glob("*-" + "[0-9a-f]" * 16):
            if time.time() - folder.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def _was_edited(file: Path) -> bool:
    """After an update under a running program, its code may not be what the fingerprint was taken of.

    Installers that link or copy a file keep its old time of writing, but not its `st_ctime`.
    """
    try:
        states = [used.stat() for used in _used_by(file, _PACKAGE)]
    except OSError:
        return True
    return any(IMPORTED < at <= time.time() for state in states for at in (state.st_mtime, state.st_ctime))


def fingerprint(file: Path, package: Path) -> str:
    """A hash of all that decides what the kernels of a file compile to, wherever the package is installed.

    That includes every module that it imports at the top, since kernels and constants are compiled in.
    Only `from tankfold.x import y` is followed. A test holds the kernels' modules to that form.
    """
    python = sys.implementation.cache_tag, getattr(sys, "abiflags", "")
    tools = [tool.__version__ for tool in (numba, llvmlite, np)]
    digests = [_source(used, package).digest for used in _used_by(file, package)]
    settings = repr((VERSION, python, tools, [getattr(numba.config, n, None) for n in _SETTINGS])).encode()
    return hashlib.sha256(b"".join([settings, _tables(package), *digests])).hexdigest()[:16]


def _used_by(file: Path, package: Path) -> list[Path]:
    used, seen = [file], {file}
    for importer in used:  # which grows
        used += [other for other in _source(importer, package).imports if other not in seen]
        seen.update(_source(importer, package).imports)
    return used


class _Source(NamedTuple):
    digest: bytes
    imports: tuple[Path, ...]


@cache
def _source(file: Path, package: Path) -> _Source:
    text, found = file.read_bytes(), dict[Path | None, None]()
    for module, names in _IMPORT.findall(text.decode()):
        if module != "base.kernel_cache":  # how code is kept does not change it
            place = _file_of(module, package)
            is_package = place is not None and place.name == "__init__.py"
            below = re.findall(r"\w+", names) if is_package else []
            found |= dict.fromkeys([place, *(_file_of(f"{module}.{name}", package) for name in below)])
    return _Source(hashlib.sha256(text).digest(), tuple(filter(None, found)))


@cache
def _file_of(module: str, package: Path) -> Path | None:
    name = module.replace(".", "/")
    return next(filter(Path.is_file, (package / f"{name}.py", package / name / "__init__.py")), None)


@cache
def _tables(package: Path) -> bytes:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(package.glob("cards/tables/*"))))).digest()
