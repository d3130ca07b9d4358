"""Sixteen floats as one value in a kernel, in LLVM's portable vector operations.

It is one register with AVX-512 and several elsewhere. The operations exist in compiled code only.
A uint16 array holds the top halves of floats (bfloat16), and loads as floats.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numpy.typing import NDArray

from tankfold.base.jit import Singles, as_instructions

LANES = 16
Packed = NDArray[np.float32] | NDArray[np.uint16]

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_FLOATS, _WORDS, _HALVES = (ir.VectorType(kind, LANES) for kind in (ir.FloatType(), _I32, ir.IntType(16)))
_ONE = 0x3F800000  # the bits of 1.0


class Vector(Protocol):
    def __add__(self, other: "Vector", /) -> "Vector": ...
    def __sub__(self, other: "Vector", /) -> "Vector": ...
    def __mul__(self, other: "Vector", /) -> "Vector": ...
    def __truediv__(self, other: "Vector", /) -> "Vector": ...


class _VectorType(numba.types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("tankfold_vector")
numba.extending.register_model(_VectorType)(
    lambda manager, kind: numba.extending.models.PrimitiveModel(manager, kind, _FLOATS)
)


def _add_operator(symbol: Callable[..., Any], instruction: str) -> None:
    numba.extending.type_callable(symbol)(lambda _: lambda a, b: _VECTOR if a == b == _VECTOR else None)
    numba.extending.lower_builtin(symbol, _VECTOR, _VECTOR)(
        lambda _context, code, _signature, values: getattr(code, instruction)(*values, flags=["contract"])
    )


for _symbol, _instruction in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    _add_operator(getattr(operator, _symbol), _instruction)


def aligned(size: int, dtype: Any = np.float32, boundary: int = 64) -> NDArray[Any]:
    """Zeros that start at a multiple of `boundary` bytes, which by default is a cache line.

    Two boundaries are kept spare, since NumPy asks for pages of 2 MB only for arrays of 4 MB or more.
    """
    zeros = np.zeros(size + 2 * boundary // np.dtype(dtype).itemsize, dtype)
    start = -zeros.ctypes.data % boundary // zeros.itemsize
    return zeros[start : start + size]


def as_floats(array: NDArray[Any]) -> Singles:
    """What `load` would make of an array of either width."""
    return array if array.dtype.kind == "f" else (array.astype(np.uint32) << 16).view(np.float32)


def _address(context: Any, code: Any, signature: Any, values: list[Any], at: int = 0) -> Any:
    """Of the array and index that are arguments `at` and `at + 1`."""
    data = context.make_array(signature.args[at])(context, code, values[at]).data
    return code.gep(data, [context.cast(code, values[at + 1], signature.args[at + 1], numba.int64)])


def _check_bounds(context: Any, code: Any, array_type: Any, array: Any, address: Any) -> None:
    """With NUMBA_BOUNDSCHECK=1, raise IndexError unless a whole vector at this address is in the array."""
    if context.enable_boundscheck:
        fields = context.make_array(array_type)(context, code, array)
        offset = code.sub(code.ptrtoint(address, _I64), code.ptrtoint(fields.data, _I64))
        starts = code.sub(fields.nitems, _I64(LANES - 1))
        cgutils.do_boundscheck(context, code, code.sdiv(offset, fields.itemsize), starts)


def _lanes(numbers: Any) -> Any:
    numbers = list(numbers)
    return ir.Constant(ir.VectorType(_I32, len(numbers)), numbers)


def _broadcast(code: Any, value: Any) -> Any:
    empty = ir.Constant(ir.VectorType(value.type, LANES), ir.Undefined)
    return code.shuffle_vector(code.insert_element(empty, value, _I32(0)), empty, _lanes([0] * LANES))


def _read(code: Any, address: Any, kind: Any = _FLOATS) -> Any:
    return code.load(code.bitcast(address, kind.as_pointer()), align=2)


def _write(code: Any, address: Any, value: Any) -> None:
    code.store(value, code.bitcast(address, value.type.as_pointer()), align=2)


def _emit_load(context: Any, code: Any, signature: Any, values: list[Any]) -> Any:
    address = _address(context, code, signature, values)
    _check_bounds(context, code, signature.args[0], values[0], address)
    if signature.args[0].dtype == numba.float32:
        return _read(code, address)
    return code.bitcast(
        code.shl(code.zext(_read(code, address, _HALVES), _WORDS), _lanes([16] * LANES)), _FLOATS
    )


def _emit_store(context: Any, code: Any, signature: Any, values: list[Any]) -> Any:
    value, address = values[2], _address(context, code, signature, values)
    _check_bounds(context, code, signature.args[0], values[0], address)
    if signature.args[0].dtype != numba.float32:
        dither = _broadcast(code, context.cast(code, values[3], signature.args[3], numba.int32))
        value = code.trunc(
            code.lshr(code.add(code.bitcast(value, _WORDS), dither), _lanes([16] * LANES)), _HALVES
        )
    _write(code, address, value)
    return context.get_dummy_value()


def _emit_splat(context: Any, code: Any, signature: Any, values: list[Any]) -> Any:
    return _broadcast(code, context.cast(code, values[0], signature.args[0], numba.float32))


def _emit_if_above(_context: Any, code: Any, _signature: Any, values: list[Any]) -> Any:
    return code.select(code.fcmp_ordered(">", *values[:2]), *values[-2:])


def _emit_power(context: Any, code: Any, signature: Any, values: list[Any]) -> Any:
    exponent = _broadcast(code, context.cast(code, values[1], signature.args[1], numba.float32))
    bits, least = (code.sitofp(code.bitcast(value, _WORDS), _FLOATS) for value in values[::2])
    one = ir.Constant(_FLOATS, [float(_ONE)] * LANES)
    shift = code.fsub(one, code.fmul(one, exponent))
    bits = code.fadd(code.fmul(bits, exponent, flags=["contract"]), shift, flags=["contract"])
    bits = _emit_if_above(context, code, signature, [bits, least])
    return code.bitcast(code.fptosi(bits, _WORDS), _FLOATS)


def _emit_total(_context: Any, code: Any, _signature: Any, values: list[Any]) -> Any:
    value = values[0]
    for half in (8, 4, 2, 1):
        low, high = (code.shuffle_vector(value, value, _lanes(range(at, at + half))) for at in (0, half))
        value = code.fadd(low, high)
    return code.extract_element(value, _I32(0))


def _emit_transpose(context: Any, code: Any, signature: Any, values: list[Any]) -> Any:
    def starts(at: int) -> list[Any]:
        first = _address(context, code, signature, values, at)
        stride = context.cast(code, values[at + 2], signature.args[at + 2], numba.int64)
        addresses = [code.gep(first, [code.mul(stride, _I64(row))]) for row in range(LANES)]
        for address in addresses[0], addresses[-1]:
            _check_bounds(context, code, signature.args[at], values[at], address)
        return addresses

    # Swap the corners of ever smaller squares. Loading half rows does the first round without a shuffle.
    sources, half = starts(0), ir.VectorType(ir.FloatType(), 8)
    rows = [
        code.shuffle_vector(
            *(_read(code, code.gep(sources[row % 8 + low], [_I64(row & 8)]), half) for low in (0, 8)),
            _lanes(range(LANES)),
        )
        for row in range(LANES)
    ]
    for gap in (4, 2, 1):
        keep = [lane if lane & gap == 0 else LANES + lane - gap for lane in range(LANES)]
        rows = [
            code.shuffle_vector(rows[row & ~gap], rows[row | gap], _lanes(k + (row & gap) for k in keep))
            for row in range(LANES)
        ]
    for target, row in zip(starts(3), rows, strict=True):
        _write(code, target, row)
    return context.get_dummy_value()


def _emit_prefetch(context: Any, code: Any, signature: Any, values: list[Any]) -> Any:
    byte = ir.IntType(8).as_pointer()
    kind = ir.FunctionType(ir.VoidType(), [byte, _I32, _I32, _I32])
    function = cgutils.get_or_insert_function(code.module, kind, "llvm.prefetch.p0")
    code.call(
        function, [code.bitcast(_address(context, code, signature, values), byte), _I32(0), _I32(2), _I32(1)]
    )
    return context.get_dummy_value()


@as_instructions(_VECTOR, _emit_load)
def load(array: Packed, at: int) -> Vector:
    raise NotImplementedError


@as_instructions(numba.void, _emit_store)
def store(array: Singles, at: int, value: Vector) -> None:
    raise NotImplementedError


@as_instructions(numba.void, _emit_store)
def store_rounded(array: Packed, at: int, value: Vector, dither: int) -> None:
    """Store in either width. With `dither` spread evenly below 2**16, rounding to 16 bits has no bias."""
    raise NotImplementedError


@as_instructions(_VECTOR, _emit_splat)
def splat(value: float) -> Vector:
    raise NotImplementedError


@as_instructions(_VECTOR, _emit_if_above)
def if_above(value: Vector, limit: Vector, then: Vector, otherwise: Vector) -> Vector:
    raise NotImplementedError


@as_instructions(_VECTOR, _emit_if_above)
def larger(first: Vector, second: Vector) -> Vector:
    raise NotImplementedError


@as_instructions(_VECTOR, _emit_power)
def rough_power(value: Vector, exponent: float, least: Vector) -> Vector:
    """Within 10% for exponents from -0.5 to 1.5, as it takes a float's bits for its logarithm.

    The result is at least `least`, and must fit a float. With an exponent above 1, the value may be zero or
    negative, which gives `least`.
    """
    raise NotImplementedError


@as_instructions(numba.float32, _emit_total)
def total(value: Vector) -> float:
    raise NotImplementedError


@as_instructions(numba.void, _emit_transpose)
def transpose(source: Singles, at: int, stride: int, target: Singles, to: int, target_stride: int) -> None:
    """Copy a square of 16 vectors, turning rows into lanes."""
    raise NotImplementedError


@as_instructions(numba.void, _emit_prefetch)
def prefetch(array: Packed, at: int) -> None:
    """Start to bring a cache line nearer. Any index is safe."""
    raise NotImplementedError
