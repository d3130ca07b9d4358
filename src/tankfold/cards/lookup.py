"""The evaluator's lookup tables, built on import in a few hundredths of a second.

A set of cards has a *key*, the sum of its cards' keys, and a *mask*, the union of their bits.

    key    bits 0-16: how many of each rank from 2 to 8, in base 5
           bits 17-30: the same for 9 to A
           bits 32-47: how many of each suit, four bits each
    mask   bit 16 * suit + rank

Low rank patterns are numbered by how many cards they hold, so those that can join a given high pattern are
a prefix, and START[high] + SLOT[low] indexes PLAIN without gaps. FLUSH is indexed by the ranks in one suit.
Strengths run from 1 (7-5-4-3-2) to 7,462 (a royal flush).
"""

import numpy as np
from numpy.typing import NDArray

from tankfold.base.jit import Ints

LOW_RANKS, HIGH_RANKS = 7, 6
LOW_BITS, HIGH_BITS = 17, 14
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH_MADE, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)

_RANK_SETS = np.arange(1 << 13)


def _highest() -> list[Ints]:
    """`[k][ranks]` is the k highest of a set of ranks."""
    top_bit = np.concatenate([[0], 1 << np.log2(_RANK_SETS[1:]).astype(np.int64)])
    highest = [np.zeros_like(_RANK_SETS)]
    for _ in range(5):
        highest.append(highest[-1] | top_bit[_RANK_SETS ^ highest[-1]])
    return highest


_TOP = _highest()


def _straight_tops() -> Ints:
    """The top rank of the best straight in each set of ranks, as a bit, or 0."""
    ranks = _RANK_SETS << 1 | _RANK_SETS >> 12  # the ace also plays low
    lowest = ranks & ranks >> 1 & ranks >> 2 & ranks >> 3 & ranks >> 4
    return np.left_shift(_TOP[1].take(lowest), 3)


_RUN = _straight_tops()


def _score(category: int, main: Ints, kickers: Ints | int = 0) -> Ints:
    """A number that orders hands: the category, then the ranks that make it, then the kickers."""
    return category << 26 | main << 13 | kickers


def _plain_scores(held: Ints, paired: Ints, tripled: Ints, quads: Ints) -> Ints:
    trips, pairs = _TOP[1][tripled], _TOP[2][paired]
    cases = [
        (quads > 0, _score(QUADS, quads, _TOP[1][held ^ quads])),
        ((trips > 0) & (paired != trips), _score(FULL_HOUSE, trips, _TOP[1][paired ^ trips])),
        (_RUN[held] > 0, _score(STRAIGHT, _RUN[held])),
        (trips > 0, _score(TRIPS, trips, _TOP[2][held ^ trips])),
        (pairs != _TOP[1][paired], _score(TWO_PAIR, pairs, _TOP[1][held ^ pairs])),
        (paired > 0, _score(PAIR, paired, _TOP[3][held ^ paired])),
    ]
    return np.select([case for case, _ in cases], [score for _, score in cases], _TOP[5][held] << 13)


def _patterns(ranks: int) -> tuple[Ints, Ints, Ints]:
    """Each way to hold up to 7 cards of some ranks: its code, its size, and the ranks held 1 to 4 times."""
    counts = np.indices((5,) * ranks, np.int8).reshape(ranks, -1)[::-1]
    sizes = counts.sum(0, dtype=np.int64)
    codes = np.flatnonzero(sizes <= 7)
    codes = codes[np.argsort(sizes[codes], kind="stable")]
    bits = 1 << np.arange(ranks)
    return codes, sizes[codes], np.array([bits @ (counts[:, codes] >= times) for times in (1, 2, 3, 4)])


def _build() -> tuple[NDArray[np.uint16], NDArray[np.uint32], NDArray[np.uint16], NDArray[np.uint16], Ints]:
    low_codes, low_sizes, low_sets = _patterns(LOW_RANKS)
    high_codes, high_sizes, high_sets = _patterns(HIGH_RANKS)
    widths = np.searchsorted(low_sizes, 7 - high_sizes, "right")
    firsts = np.cumsum(widths) - widths
    slot = np.zeros(5**LOW_RANKS, np.uint16)
    slot[low_codes] = np.arange(len(low_codes))
    start = np.zeros(5**HIGH_RANKS, np.uint32)
    start[high_codes] = firsts

    high = np.repeat(np.arange(len(high_codes)), widths)
    low = np.arange(len(high)) - firsts[high]
    plain = _plain_scores(*(high_sets[:, high] << LOW_RANKS | low_sets[:, low]))
    flush = np.where(_RUN > 0, _score(STRAIGHT_FLUSH, _RUN), _score(FLUSH_MADE, _TOP[5]))
    five_cards = [plain[high_sizes[high] + low_sizes[low] == 5], flush[np.bitwise_count(_RANK_SETS) == 5]]
    scores = np.unique(np.concatenate([[0], *five_cards]))
    plain_strengths, flush_strengths = (np.searchsorted(scores, s).astype(np.uint16) for s in (plain, flush))
    return slot, start, plain_strengths, flush_strengths, scores


SLOT, START, PLAIN, FLUSH, SCORES = _build()

_RANK_KEYS = [5**rank for rank in range(LOW_RANKS)] + [5**rank << LOW_BITS for rank in range(HIGH_RANKS)]
KEY = np.array([_RANK_KEYS[card >> 2] + (1 << 32 + 4 * (card & 3)) for card in range(52)], np.int64)
BIT = np.array([1 << 16 * (card & 3) + (card >> 2) for card in range(52)], np.int64)
