"""Counters that threads share. These functions exist in compiled code only."""

from typing import Any

import numba
from llvmlite import ir

from tankfold.base.jit import Ints, as_instructions


def _operands(context: Any, code: Any, signature: Any, values: list[Any]) -> list[Any]:
    """The counter's address, then the other arguments."""
    data = context.make_array(signature.args[0])(context, code, values[0]).data
    at, *rest = (
        context.cast(code, *pair, numba.int64) for pair in zip(values[1:], signature.args[1:], strict=True)
    )
    return [code.gep(data, [at]), *rest]


def _emit_peek(context: Any, code: Any, *call: Any) -> Any:
    return code.load_atomic(*_operands(context, code, *call), "acquire", 8)


def _emit_bump(context: Any, code: Any, *call: Any) -> Any:
    return code.atomic_rmw("add", *_operands(context, code, *call), ir.IntType(64)(1), "acq_rel")


def _emit_claim(context: Any, code: Any, *call: Any) -> Any:
    address, expected = _operands(context, code, *call)
    following = code.add(expected, ir.IntType(64)(1))
    return code.extract_value(code.cmpxchg(address, expected, following, "acq_rel", "acquire"), 1)


@as_instructions(numba.int64, _emit_peek)
def peek(counters: Ints, at: int) -> int:
    """A counter. What other threads wrote before they moved it is then visible."""
    raise NotImplementedError


@as_instructions(numba.int64, _emit_bump)
def bump(counters: Ints, at: int) -> int:
    raise NotImplementedError


@as_instructions(numba.boolean, _emit_claim)
def claim(counters: Ints, at: int, expected: int) -> bool:
    """Add one if the counter is still as expected."""
    raise NotImplementedError
