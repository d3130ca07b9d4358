"""Evaluating many hands at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tankfold.base.blocks import run_blocks
from tankfold.base.errors import InputError
from tankfold.base.jit import inline, kernel, popcount, unsigned
from tankfold.cards.batch_keys import CARDS, LANES, SPECIAL, write_keys
from tankfold.cards.card import Cards
from tankfold.cards.evaluator import plain_index, strength
from tankfold.cards.lookup import BIT, KEY, PLAIN

Bytes = NDArray[np.uint8]

_BLOCK = 1 << 19
_CHUNK = 16 * LANES
_KEY, _BIT = (np.pad(table, (0, 256 - len(table))) for table in (KEY, BIT))  # any other byte adds no card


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
        block, found = rows[start : start + _BLOCK], strengths[start : start + _BLOCK]
        bad = _evaluate_block(block.ravel(), block.shape[1], np.empty(_CHUNK, np.uint32), found)
        return bad if bad < 0 else start + bad

    for row in run_blocks(work, range(0, len(rows), _BLOCK), threads):
        if row >= 0:
            try:
                Cards.parse(given[row])
            except InputError as error:
                raise InputError(f"row {row}: {error}") from None
    return strengths


@kernel
def _evaluate_block(cards: Bytes, width: int, keys: NDArray[np.uint32], strengths: NDArray[np.uint16]) -> int:
    """Returns the first row that is no hand, or -1."""
    chunked = len(strengths) - len(strengths) % _CHUNK if width == CARDS else 0
    for start in range(0, chunked, _CHUNK):
        for at in range(0, _CHUNK, LANES):
            write_keys(cards, CARDS * (start + at), keys, at)
        for at in range(_CHUNK):
            key = np.int64(keys[at])
            if key < SPECIAL:
                strengths[unsigned(start + at)] = PLAIN[plain_index(int(key))]
            elif not _evaluate_row(cards, CARDS, start + at, strengths):
                return start + at
    for row in range(chunked, len(strengths)):
        if not _evaluate_row(cards, width, row, strengths):
            return row
    return -1


@inline
def _evaluate_row(cards: Bytes, width: int, row: int, strengths: NDArray[np.uint16]) -> bool:
    key = mask = 0
    for column in range(width):
        card = cards[unsigned(width * row + column)]
        key += _KEY[card]
        mask |= _BIT[card]
    if popcount(mask) != width:
        return False
    strengths[unsigned(row)] = strength(key, mask)
    return True
