"""Sampled equity. A deal is as likely as the product of its hands' weights.

Trials go through each stage in batches, in loops without unpredictable branches. Ranges are drawn
independently and a deal in which they clash is dropped whole, as redrawing one hand would be biased. Where
nearly all deals clash, hands are drawn in turn from what is left and the deal is weighted to make up for it.

A deal that was costly to find is played on several boards. Results are therefore kept in independent groups
of deals, and the error bar comes from the spread between the groups.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.blocks import run_blocks
from tankfold.base.jit import Floats, Ints, inline, kernel, unsigned
from tankfold.base.splitmix import below, block_state, fill_noise
from tankfold.cards.dealer import COIN, Dealer, lay_out
from tankfold.cards.deals import COMBO_KEY, COMBO_MASK, Matchup
from tankfold.cards.evaluator import strength

Strengths = NDArray[np.uint16]

GROUPS = 64

_TRIES = 512  # deals tried at once; a batch is played when it has as many, so it holds up to twice that
_PROBES = 32
_BLOCK_NANOSECONDS = 4e6
_MOST_BOARDS = 8
_BOARD_SHARE = 0.8  # a typical share of the variance that comes from the board and not from the hands

# Drawn in turn, each hand gains this many times the mean weight. A deal in which an early player holds a hand
# of little weight can be as likely as any, and if it is hardly ever drawn the error bar misses it.
_LIFT = 1.0


class Plan(NamedTuple):
    dealer: Dealer
    boards: int  # for each deal
    nanoseconds: float  # for each trial, roughly


class _Batch(NamedTuple):
    state: NDArray[np.uint64]  # of the generator
    noise: NDArray[np.uint64]
    pending: Ints  # the tries still alive, or the deals that still need a draw
    picks: Ints  # by player and try
    tried: Ints  # the cards of each try still alive
    tried_weights: Floats
    keys: Ints  # by player and deal; the last row is the board
    masks: Ints
    held: Ints  # all hole cards of a deal
    used: Ints  # and its board so far
    weights: Floats
    strengths: Strengths  # by seat and deal
    best: Strengths
    winners: NDArray[np.uint16]


def make_plan(matchup: Matchup) -> Plan | None:
    """The quicker way to deal, or None if no possible deal is found."""
    dealer = lay_out(matchup)
    play = 6.0 + 3 * len(dealer.seats)
    kept = _share_kept(dealer)
    deal = 5.0 * min(dealer.drawn, 3) / kept if kept else np.inf
    if deal > (in_turn := 3.0 * int(dealer.sizes[: dealer.drawn].sum())):
        dealer = dealer._replace(in_turn=True)
        if not (kept := _share_kept(dealer)):
            return None
        deal = in_turn / kept
    deal += 6 * dealer.random
    # The least variance for the time: the usual optimum of sampling in two stages.
    best = np.sqrt(deal / play * _BOARD_SHARE / (1 - _BOARD_SHARE)) if matchup.to_come == 5 else 1
    boards = int(np.clip(round(best), 1, _MOST_BOARDS))
    return Plan(dealer, boards, play + deal / boards)


def tally(plan: Plan, trials: int, seed: int, threads: int | None) -> Floats:
    """The weight won, by group and by the bits of the winners."""
    size, players = max(_TRIES, int(_BLOCK_NANOSECONDS / plan.nanoseconds)), len(plan.dealer.seats)

    def work(block: int) -> Floats:
        won, count = np.zeros((GROUPS, 1 << players)), min(size, trials - block * size)
        _count_winners(plan.dealer, _new_batch(players, block_state(seed, block)), count, plan.boards, won)
        return won

    return sum(run_blocks(work, range(-(-trials // size)), threads), np.zeros((GROUPS, 1 << players)))


def showdowns(plan: Plan, trials: int, seed: int) -> tuple[Strengths, Floats]:
    """At least `trials` independent deals: the strengths by player and deal, and each deal's weight."""
    batch = _new_batch(len(plan.dealer.seats), block_state(seed, 0))
    strengths, weights, dealt = [], [], 0
    while dealt < trials:
        count = _deal(plan.dealer, batch)
        _play(plan.dealer, batch, count)
        strengths.append(batch.strengths[:, :count].copy())
        weights.append(batch.weights[:count].copy())
        dealt += count
    return np.concatenate(strengths, axis=1), np.concatenate(weights)


def _share_kept(dealer: Dealer) -> float:
    batch, kept, probes = _new_batch(len(dealer.seats), np.uint64(1)), 0, 0
    while probes < _PROBES and kept < _TRIES:
        kept, probes = kept + _try_deals(dealer, batch), probes + 1
    return kept / (probes * _TRIES)


def _new_batch(players: int, state: np.uint64) -> _Batch:
    size = 2 * _TRIES + 24  # rows a power of two apart would compete for the same cache lines
    pending, tried, held, used = np.zeros((4, size), np.int64)
    picks, keys, masks = np.zeros((3, players + 1, size), np.int64)
    best, winners = np.zeros((2, size), np.uint16)
    return _Batch(
        state=np.array([state], np.uint64),
        noise=np.zeros(size, np.uint64),
        pending=pending,
        picks=picks,
        tried=tried,
        tried_weights=np.ones(size),
        keys=keys,
        masks=masks,
        held=held,
        used=used,
        weights=np.ones(size),
        strengths=np.zeros((players, size), np.uint16),
        best=best,
        winners=winners,
    )


@kernel
def _count_winners(dealer: Dealer, batch: _Batch, trials: int, boards: int, won: Floats) -> None:
    best, winners = batch.best, batch.winners
    while trials > 0:
        dealt = _deal(dealer, batch)
        for _ in range(boards):
            count = min(dealt, trials)
            trials -= count
            _play(dealer, batch, count)
            for deal in range(count):
                best[deal] = winners[deal] = 0
            for seat in range(len(dealer.seats)):
                for deal in range(count):
                    best[deal] = max(best[deal], batch.strengths[seat, deal])
            for seat in range(len(dealer.seats)):
                bit = np.uint16(1 << seat)
                for deal in range(count):
                    winners[deal] |= bit if batch.strengths[seat, deal] == best[deal] else np.uint16(0)
            for deal in range(count):
                won[deal & GROUPS - 1, winners[deal]] += batch.weights[deal]


@kernel
def _deal(dealer: Dealer, batch: _Batch) -> int:
    """Fill the batch with hole cards, and return how many deals it has."""
    count = 0
    while count < _TRIES:
        kept = _try_deals(dealer, batch)
        for player in range(dealer.drawn):
            picks, keys, masks = batch.picks[player], batch.keys[player, count:], batch.masks[player, count:]
            for at in range(kept):
                combo = unsigned(picks[unsigned(batch.pending[at])])
                keys[at], masks[at] = COMBO_KEY[combo], COMBO_MASK[combo]
        held, weights = batch.held[count:], batch.weights[count:]
        for at in range(kept):
            held[at], weights[at] = batch.tried[at], batch.tried_weights[at]
        count += kept
    for player in range(dealer.drawn, len(dealer.seats)):
        is_random, known = player < dealer.drawn + dealer.random, dealer.combos[player, 0]
        key, mask = (0, 0) if is_random else (COMBO_KEY[known], COMBO_MASK[known])
        for deal in range(count):
            batch.keys[player, deal], batch.masks[player, deal] = key, mask
        if is_random:
            _add_free_cards(dealer.any_two, batch, batch.held, player, count)
    return count


@kernel
def _play(dealer: Dealer, batch: _Batch, count: int) -> None:
    """Run out a new board for each deal, and fill in `strengths`."""
    board = len(dealer.seats)
    board_keys, board_masks = batch.keys[board], batch.masks[board]
    for deal in range(count):
        batch.used[deal], board_keys[deal], board_masks[deal] = (
            batch.held[deal],
            dealer.board_key,
            dealer.board_mask,
        )
    _add_free_cards(dealer.run_out, batch, batch.used, board, count)
    _add_free_cards(dealer.last_cards, batch, batch.used, board, count)
    for player in range(board):
        strengths, keys, masks = (
            batch.strengths[dealer.seats[player]],
            batch.keys[player],
            batch.masks[player],
        )
        for deal in range(count):
            key = board_keys[deal] + keys[deal]
            if key == 0:  # never so; an exit keeps LLVM from using gather instructions, which are slower
                break
            strengths[deal] = strength(key, board_masks[deal] | masks[deal])


@kernel
def _add_free_cards(sets: Ints, batch: _Batch, used: Ints, row: int, count: int) -> None:
    """Give each deal one of these sets of cards. It may be redrawn alone: all deals leave equally many."""
    pending, picks, noise = batch.pending, batch.picks[row], batch.noise
    if not sets[0, 1]:
        return
    for deal in range(count):
        pending[deal] = deal
    left = count
    while left:
        fill_noise(batch.state, noise, left)
        again = 0
        for at in range(left):
            deal, entry = unsigned(pending[at]), below(noise[at], len(sets))
            picks[deal], pending[unsigned(again)] = entry, deal
            again += used[deal] & sets[entry, 1] != 0
        left = again
    keys, masks = batch.keys[row], batch.masks[row]
    for deal in range(count):
        key, mask = sets[unsigned(picks[deal]), 0], sets[unsigned(picks[deal]), 1]
        if mask == 0:  # never so, as in `_play`
            break
        keys[deal] += key
        masks[deal] |= mask
        used[deal] |= mask


@kernel
def _try_deals(dealer: Dealer, batch: _Batch) -> int:
    """Draw the ranges' hands, and return how many tries succeed. They lead `pending` and `tried`."""
    count = _TRIES
    for at in range(count):
        batch.pending[at], batch.tried[at], batch.tried_weights[at] = at, 0, 1.0
    for player in range(dealer.drawn):
        fill_noise(batch.state, batch.noise, count)
        if dealer.in_turn:
            count = _draw_in_turn(dealer, batch, player, count)
        else:
            count = _draw_or_drop(dealer, batch, player, count)
    return count


@inline
def _draw_or_drop(dealer: Dealer, batch: _Batch, player: int, count: int) -> int:
    combos, keep, alias = dealer.combos[player], dealer.keep[player], dealer.alias[player]
    picks, size, kept = batch.picks[player], dealer.sizes[player], 0
    for at in range(count):
        entry, coin = below(batch.noise[at], size), np.int64(batch.noise[at] & np.uint64(COIN - 1))
        own, other = combos[entry], alias[entry]
        combo = own if coin < keep[entry] else other
        mask, used, attempt = COMBO_MASK[unsigned(combo)], batch.tried[at], batch.pending[at]
        picks[unsigned(attempt)] = combo
        batch.tried[unsigned(kept)], batch.pending[unsigned(kept)] = used | mask, attempt
        kept += used & mask == 0
    return kept


@inline
def _draw_in_turn(dealer: Dealer, batch: _Batch, player: int, count: int) -> int:
    combos, weights, kept = dealer.combos[player], dealer.weights[player], 0
    for at in range(count):
        used, free, choices = batch.tried[at], 0.0, 0
        for entry in range(dealer.sizes[player]):
            is_free = used & COMBO_MASK[unsigned(combos[entry])] == 0
            free += weights[entry] * is_free
            choices += is_free
        lift, total = _LIFT * free / max(1, choices), (1 + _LIFT) * free
        target, combo, weight = total * (batch.noise[at] >> np.uint64(11)) / 2**53, -1, 0.0
        for entry in range(dealer.sizes[player]):
            if not used & COMBO_MASK[unsigned(combos[entry])]:
                combo, weight = combos[entry], weights[entry]
                target -= weight + lift
                if target < 0:
                    break
        if combo >= 0:
            batch.picks[player, batch.pending[at]] = combo
            batch.tried[kept], batch.pending[kept] = used | COMBO_MASK[combo], batch.pending[at]
            batch.tried_weights[kept] = batch.tried_weights[at] * total * weight / (weight + lift)
            kept += 1
    return kept
