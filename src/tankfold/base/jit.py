"""Compiling with Numba, and the cache of compiled code.

Numba's own cache notices an edit only in the file that holds a kernel, not in the kernels it calls. So the
cache folder is named after a hash of every module that imports this one, and of all that those import, since
their constants are compiled in.
"""

import contextlib
import hashlib
import logging
import os
import re
import shutil
import time
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import caching, event
from numpy.typing import NDArray

from tankfold.base.clock import PAUSES

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]

_F = TypeVar("_F", bound=Callable[..., object])
_UNUSED_SECONDS = 30 * 24 * 3600
_IMPORT = re.compile(r"\nfrom tankfold\.([\w.]+) import (\([^)]*|.*)")
_log = logging.getLogger(__name__)


def kernel(function: _F) -> _F:
    """Compile on first use, cached, without the GIL. There are no bounds checks: validate first.

    A kernel cannot allocate or return arrays; its caller passes them in. That spares it reference counts,
    which are slow to compile, and atomic, so that threads sharing a table would fight over them.
    """
    return _compile(function)


def inline(function: _F) -> _F:
    """A kernel that is always merged into its callers."""
    return _compile(function, forceinline=True)


def inner(function: _F) -> _F:
    """An `inline` kernel that only other kernels call. Sparing it a Python entry shortens compiling.

    A call from Python crashes the process.
    """
    return _compile(function, forceinline=True, no_cpython_wrapper=True, cache=False)


def fast_kernel(function: _F) -> _F:
    """A kernel that may reorder and fuse floating-point sums, so that they vectorise."""
    return _compile(function, fastmath={"reassoc", "contract", "nsz", "arcp"})


class Direct:
    """`call` is a kernel without the choice among compiled versions, which takes longer than a small one.

    The first call decides the types, so every caller must pass the same.
    """

    __slots__ = ("_kernel", "call")

    def __init__(self, function: Callable[..., Any]) -> None:
        self._kernel: Any = function
        self.call: Callable[..., Any] = self._first_call if hasattr(function, "compile") else function

    def _first_call(self, *arguments: object) -> Any:
        self.call = self._kernel.compile(tuple(map(numba.typeof, arguments)))
        return self.call(*arguments)


def as_instructions(returns: Any, emit: Callable[..., Any]) -> Callable[[_F], _F]:
    """Have kernels replace calls of a function with the LLVM instructions that `emit` builds."""

    def register(function: _F) -> _F:
        typer = wraps(function)(lambda *_types: returns)
        numba.extending.type_callable(function)(lambda _context: typer)
        numba.extending.lower_builtin(function, numba.types.VarArg(numba.types.Any))(emit)
        return function

    return register


def _word(context: Any, code: Any, signature: Any, arguments: list[Any]) -> Any:
    return context.cast(code, arguments[0], signature.args[0], numba.int64)


@as_instructions(numba.uint64, _word)
def unsigned(index: int) -> int:
    """Mark an index as not negative, which spares a kernel the wrap-around test."""
    return index


@as_instructions(numba.int64, lambda context, code, *call: code.ctpop(_word(context, code, *call)))
def popcount(bits: int) -> int:
    return int(bits).bit_count()


def _compile(function: _F, **options: object) -> _F:
    folder = _cache_folder()
    # Numba reads its settings while decorating; putting them back leaves a host program's kernels alone.
    config = numba.config
    previous = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(folder or ""), f"{__name__}.{_Locator.__name__}"
    try:
        usual = {"cache": folder is not None, "nogil": True, "error_model": "numpy", "_nrt": False}
        compiler = numba.njit(no_cfunc_wrapper=True, **usual | options)
        return cast(_F, compiler(function))
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = previous


class _Locator(caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """Leaves out where the package is installed, so that its copies share their compiled code."""

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        return Path(py_file).parent.name


@cache
def _cache_folder() -> Path | None:
    root = Path(os.environ.get("TANKFOLD_CACHE") or platformdirs.user_cache_dir("tankfold", appauthor=False))
    folder = root / f"kernels-{fingerprint(Path(__file__).parents[1])}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
    except OSError as error:
        _log.warning("Cannot keep compiled code in %s (%s). Set TANKFOLD_CACHE to a folder.", root, error)
        return None
    for other in root.glob("kernels-" + "[0-9a-f]" * 16):
        with contextlib.suppress(OSError):
            if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(other)
    return folder


def awaits_compiling(module: str) -> bool:
    """Whether there is a cache, and it has no kernel yet of a module with this last name."""
    folder = _cache_folder()
    return folder is not None and not any(folder.glob(f"*/{module}.*.nbi"))


def fingerprint(package: Path) -> str:
    """A hash of everything that decides what the kernels of a package compile to."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    sources = _sources(package)
    used = [name for name, source in sources.items() if b"tankfold.base.jit" in source]
    for name in used:  # which grows
        for module, names in _IMPORT.findall(sources[name].decode()):
            named = {module, *(f"{module}.{word}" for word in re.findall(r"\w+", names))}
            used += (named & sources.keys()).difference(used)
    for name in sorted(used):
        digest.update(sources[name])
    for table in sorted(package.glob("cards/tables/*")):
        digest.update(table.read_bytes())
    return digest.hexdigest()[:16]


def _sources(package: Path) -> dict[str, bytes]:
    """By module name. Every start runs this, so it does without Path, which takes twice as long."""
    sources = {}
    for folder, below, files in os.walk(package):
        below[:] = [name for name in below if name not in ("__pycache__", "static")]
        parents = folder[len(str(package)) :].split(os.sep)[1:]  # noqa: PTH206
        for name in files:
            if name.endswith(".py"):
                with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                    sources[".".join([*parents, name[:-3]]).removesuffix(".__init__")] = file.read()
    return sources


class _PauseClock(event.Listener):  # type: ignore[misc]
    def on_start(self, _event: Any) -> None:
        PAUSES.begin()

    def on_end(self, _event: Any) -> None:
        PAUSES.end()


class _Announce(event.Listener):  # type: ignore[misc]
    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith("tankfold."):
            self.said = True
            _log.info("Compiling for this computer. It takes some seconds, on first use only.")

    def on_end(self, _event: Any) -> None:
        pass


event.register("numba:compiler_lock", _PauseClock())
event.register("numba:compile", _Announce())
