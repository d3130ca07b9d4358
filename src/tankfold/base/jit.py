"""Compiling with Numba."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

from tankfold.base.clock import PAUSES
from tankfold.base.kernel_cache import KernelCache

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Singles = NDArray[np.float32]

_F = TypeVar("_F", bound=Callable[..., object])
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
    return _compile(function, forceinline=True, no_cpython_wrapper=True, is_kept=False)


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


def _compile(function: _F, *, is_kept: bool = True, **options: object) -> _F:
    usual = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    compiled = numba.njit(**usual | options)(function)
    if is_kept and not function.__closure__:  # what a closure holds is compiled in, and is in no source
        compiled._cache = KernelCache(function)
    return cast(_F, compiled)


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
