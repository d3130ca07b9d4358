"""The rank keys of 32 seven-card hands at once, in vector instructions.

LLVM does not find this on its own, so it is written in LLVM's portable vector operations. Every processor
gets the same results; the gain is largest with AVX-512.
"""

from functools import reduce
from itertools import combinations
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from tankfold.base.jit import as_instructions
from tankfold.cards.lookup import KEY

LANES, CARDS = 32, 7
SPECIAL = 1 << 31  # set in the key of a flush, and of a row that is no hand

# Base-5 counts of up to three ranks fit in a byte. These groups follow the key's low and high parts.
_RANK_GROUPS = (range(3), range(3, 6), range(6, 7), range(7, 10), range(10, 13))


def _vector(bits: int, lanes: int = LANES) -> Any:
    return ir.VectorType(ir.IntType(bits), lanes)


def _each(value: int, bits: int = 8) -> Any:
    return ir.Constant(_vector(bits), [value] * LANES)


def _look_up(code: Any, table: list[int], indices: Any) -> Any:
    """Written lane by lane, which the back end turns into one byte shuffle."""
    entries, found = ir.Constant(_vector(8, 16), (table + [0] * 16)[:16]), _each(0)
    for lane in map(ir.IntType(32), range(LANES)):
        found = code.insert_element(
            found, code.extract_element(entries, code.extract_element(indices, lane)), lane
        )
    return found


def _is_special(code: Any, cards: list[Any]) -> Any:
    tests = [code.icmp_unsigned("==", first, second) for first, second in combinations(cards, 2)]
    tests += [code.icmp_unsigned(">", card, _each(51)) for card in cards]
    suits = [code.and_(card, _each(3)) for card in cards]
    for suit in range(4):
        matches = [code.zext(code.icmp_unsigned("==", held, _each(suit)), _vector(8)) for held in suits]
        tests.append(code.icmp_unsigned(">", reduce(code.add, matches), _each(4)))
    return reduce(code.or_, tests)


def _emit(context: Any, code: Any, signature: Any, arguments: list[Any]) -> Any:
    def pointer(array: int, vector: Any) -> Any:
        data = context.make_array(signature.args[array])(context, code, arguments[array]).data
        return code.bitcast(code.gep(data, [arguments[array + 1]]), vector.as_pointer())

    rows = code.load(pointer(0, _vector(8, CARDS * LANES)), align=1)
    columns = [ir.Constant(_vector(32), list(range(at, CARDS * LANES, CARDS))) for at in range(CARDS)]
    cards = [code.shuffle_vector(rows, rows, column) for column in columns]
    ranks = [code.and_(code.lshr(card, _each(2)), _each(15)) for card in cards]
    keys = code.select(_is_special(code, cards), _each(SPECIAL, 32), _each(0, 32))
    for group in _RANK_GROUPS:
        digits = [0] * group.start + [5**place for place in range(len(group))]
        counts = reduce(code.add, [_look_up(code, digits, rank) for rank in ranks])
        unit = int(KEY[4 * group.start]) % SPECIAL
        keys = code.add(keys, code.mul(code.zext(counts, _vector(32)), _each(unit, 32)))
    code.store(keys, pointer(2, _vector(32)), align=4)
    return context.get_dummy_value()


@as_instructions(numba.void, _emit)
def write_keys(cards: NDArray[np.uint8], start: int, keys: NDArray[np.uint32], at: int) -> None:
    """Read LANES hands from `cards[start:]` and put their keys in `keys[at:]`. For kernels only."""
    raise NotImplementedError("this exists only in compiled code")
