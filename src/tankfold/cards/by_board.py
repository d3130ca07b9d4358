"""Exact equity against one range, one board at a time.

On each board the hands are sorted by strength and swept once from the weakest. Running sums of the
opponent's weight, in all and by card, give what each hand beats without the hands that it blocks.
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np

from tankfold.base.blocks import run_blocks
from tankfold.base.jit import Floats, Ints, inline, kernel, unsigned
from tankfold.cards.card import Cards
from tankfold.cards.combos import COMBOS
from tankfold.cards.deals import COMBO_KEY, COMBO_MASK, Matchup, card_sets
from tankfold.cards.evaluator import key_of, mask_of, strength
from tankfold.cards.symmetry import NOT_CANONICAL, ORDER, refine, symmetry_of

BEATEN, TIED, FACED = range(3)

_NANOSECONDS_PER_HAND = 9
_NANOSECONDS_PER_BLOCK = 5e6
_DIGIT = 7  # two passes of a radix sort cover the 13 bits of a strength
BINS = 1 << _DIGIT


class _Job(NamedTuple):
    combos: Ints  # every hand that either side holds
    opposing: Floats  # the opponent's weight for each of them
    board_key: int
    board_mask: int
    gone: int
    symmetry: int
    powers: int  # how many powers of the pot share to add up after the three sums


class _Scratch(NamedTuple):
    hands: Ints
    spare: Ints
    bins: Ints
    by_card: Floats
    below: Floats


def applies(matchup: Matchup) -> bool:
    """It takes two players, and hands that do not nearly always clash: subtracting would drown the rest."""
    if len(matchup.weights) != 2:
        return False
    mine, theirs = matchup.weights
    by_card = np.bincount(COMBOS.ravel(), theirs.repeat(2))
    faced = theirs.sum() - by_card[COMBOS].sum(1) + theirs
    return bool(mine @ faced > 1e-4 * mine.sum() * theirs.sum())


def nanoseconds(matchup: Matchup) -> float:
    """A rough estimate of the work, for choosing a method."""
    symmetry = symmetry_of(matchup.weights, matchup.board, matchup.dead)
    boards = comb(52 - len(matchup.board + matchup.dead), matchup.to_come) / int(ORDER[symmetry])
    return boards * (50 + int(matchup.weights.any(0).sum())) * _NANOSECONDS_PER_HAND


def tally(matchup: Matchup, threads: int | None) -> Floats:
    """For two players, the weight won by nobody, the first, the second and both."""
    mine, theirs = matchup.weights
    combos = np.flatnonzero(mine + theirs).astype(np.int64)
    symmetry = symmetry_of(matchup.weights, matchup.board, matchup.dead)
    job = _Job(
        combos, theirs[combos], *matchup.board_cards, mask_of(matchup.board + matchup.dead), symmetry, 0
    )
    blocks = max(1, int(nanoseconds(matchup) / _NANOSECONDS_PER_BLOCK))
    sums = run_blocks(lambda boards: _sweep(job, *boards), _run_outs(matchup.to_come, blocks), threads)
    beaten, tied, faced = mine[combos] @ sum(sums, np.zeros((len(combos), 3)))
    return np.array([0, beaten, faced - beaten - tied, tied])


def shares_against_random(board: Cards, powers: int = 1) -> Floats:
    """By combination and power N: the mean over run-outs of (its pot share against one random hand) ** N.

    The board has 3 to 5 cards. Combinations that it blocks get 0.
    """
    combos = np.arange(len(COMBOS), dtype=np.int64)
    job = _Job(combos, np.ones(len(combos)), key_of(board), mask_of(board), mask_of(board), 0, powers)
    return _sweep(job, *card_sets(5 - len(board)))[:, FACED + 1 :] / comb(50 - len(board), 5 - len(board))


def showdowns_against(board: Cards, opposing: Floats) -> Floats:
    """By combination: how much of these weights it has BEATEN, TIED and FACED, summed over the run-outs."""
    combos = np.arange(len(COMBOS), dtype=np.int64)
    job = _Job(combos, opposing.astype(np.float64), key_of(board), mask_of(board), mask_of(board), 0, 0)
    return _sweep(job, *card_sets(5 - len(board)))


def _run_outs(to_come: int, blocks: int) -> Iterator[tuple[Ints, Ints]]:
    keys, masks = card_sets(to_come)
    return zip(np.array_split(keys, blocks), np.array_split(masks, blocks), strict=True)


def _sweep(job: _Job, keys: Ints, masks: Ints) -> Floats:
    sums = np.zeros((len(job.combos), FACED + 1 + job.powers))
    hands, spare = np.empty((2, len(job.combos)), np.int64)
    scratch = _Scratch(hands, spare, np.empty(BINS, np.int64), np.empty(52), np.empty((len(hands), 2)))
    _sweep_boards(job, keys, masks, scratch, sums)
    return sums


@kernel
def _sweep_boards(job: _Job, keys: Ints, masks: Ints, scratch: _Scratch, sums: Floats) -> None:
    hands, spare, bins, by_card, below = scratch
    for board in range(len(keys)):
        refined = NOT_CANONICAL if masks[board] & job.gone else refine(job.symmetry, masks[board])
        if refined == NOT_CANONICAL:
            continue
        key, mask, count = job.board_key + keys[board], job.board_mask | masks[board], 0
        for hand in range(len(job.combos)):
            combo = unsigned(job.combos[hand])
            if not COMBO_MASK[combo] & mask:
                value = strength(key + COMBO_KEY[combo], mask | COMBO_MASK[combo])
                # One word holds it all: strength, place in the job, and the two cards.
                hands[unsigned(count)] = value << 32 | hand << 16 | COMBOS[combo, 0] << 8 | COMBOS[combo, 1]
                count += 1
        sort_by_strength(hands, spare, count, bins)
        total = _climb(hands, count, job.opposing, by_card, below)
        for at in range(count):
            entry = hands[at]
            hand = unsigned(entry >> 16 & 0xFFFF)
            faced = total - _blocked(by_card, entry) + job.opposing[hand]
            beaten, tied = below[at, 0], below[at, 1] - below[at, 0] + job.opposing[hand]
            times = 1 / ORDER[refined]
            sums[hand, BEATEN] += times * beaten
            sums[hand, TIED] += times * tied
            sums[hand, FACED] += times * faced
            for power in range(job.powers):
                times *= (beaten + tied / 2) / faced
                sums[hand, FACED + 1 + power] += times


@inline
def sort_by_strength(hands: Ints, spare: Ints, count: int, bins: Ints) -> None:
    """Sort words that hold a strength from bit 32 up. `bins` is working space for BINS numbers."""
    _sort_by_digit(hands, spare, count, 32, bins)
    _sort_by_digit(spare, hands, count, 32 + _DIGIT, bins)


@inline
def _sort_by_digit(source: Ints, target: Ints, count: int, shift: int, bins: Ints) -> None:
    for digit in range(len(bins)):
        bins[digit] = 0
    for at in range(count):
        bins[unsigned(source[at] >> shift & len(bins) - 1)] += 1
    start = 0
    for digit in range(len(bins)):
        bins[digit], start = start, start + bins[digit]
    for at in range(count):
        digit = unsigned(source[at] >> shift & len(bins) - 1)
        target[unsigned(bins[digit])] = source[at]
        bins[digit] += 1


@inline
def _blocked(by_card: Floats, entry: int) -> float:
    """The weight so far of hands that share a card with this one. It counts the hand itself twice."""
    return float(by_card[unsigned(entry >> 8 & 0xFF)] + by_card[unsigned(entry & 0xFF)])


@inline
def _climb(hands: Ints, count: int, opposing: Floats, by_card: Floats, below: Floats) -> float:
    """For each sorted hand, the unblocked weight strictly below it, and up to its equals. Returns all."""
    for card in range(52):
        by_card[card] = 0
    total, start = 0.0, 0
    while start < count:
        end, value = start, hands[unsigned(start)] >> 32
        while end < count and hands[unsigned(end)] >> 32 == value:
            below[unsigned(end), 0] = total - _blocked(by_card, hands[unsigned(end)])
            end += 1
        for at in range(start, end):
            entry = hands[unsigned(at)]
            weight = opposing[unsigned(entry >> 16 & 0xFFFF)]
            total += weight
            by_card[unsigned(entry >> 8 & 0xFF)] += weight
            by_card[unsigned(entry & 0xFF)] += weight
        for at in range(start, end):
            below[unsigned(at), 1] = total - _blocked(by_card, hands[unsigned(at)])
        start = end
    return total
