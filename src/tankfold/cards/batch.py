"""Evaluating many hands at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tankfold.base.blocks import run_blocks
from tankfold.base.errors import InputError
from tankfold.base.jit import kernel, popcount
from tankfold.cards.card import Cards
from tankfold.cards.evaluator import strength
from tankfold.cards.lookup import BIT, KEY

_BLOCK = 1 << 20


def evaluate_many(cards: ArrayLike, *, threads: int | None = None) -> NDArray[np.uint16]:
    """The strength of each row of 5 to 7 card numbers. A C-ordered uint8 array is read without a copy."""
    given = np.asarray(cards)
    if given.ndim != 2 or not 5 <= given.shape[1] <= 7 or given.dtype.kind not in "iu":
        raise InputError(
            f"hands must be integers in rows of 5 to 7, not {given.dtype} of shape {given.shape}"
        )
    rows = np.ascontiguousarray(
        given if given.dtype == np.uint8 else np.where((given < 0) | (given > 51), 52, given), np.uint8
    )
    strengths = np.empty(len(rows), np.uint16)

    def work(start: int) -> int:
        bad = _evaluate_rows(rows[start : start + _BLOCK], strengths[start : start + _BLOCK])
        return bad if bad < 0 else start + bad

    for row in run_blocks(work, range(0, len(rows), _BLOCK), threads):
        if row >= 0:
            try:
                Cards.parse(given[row])
            except InputError as error:
                raise InputError(f"row {row}: {error}") from None
    return strengths


@kernel
def _evaluate_rows(rows: NDArray[np.uint8], strengths: NDArray[np.uint16]) -> int:
    """Returns the first row that is no hand, or -1."""
    for row in range(len(rows)):
        key = mask = 0
        for card in rows[row]:
            if card < 52:
                key += KEY[card]
                mask |= BIT[card]
        if popcount(mask) != rows.shape[1]:
            return row
        strengths[row] = strength(key, mask)
    return -1
