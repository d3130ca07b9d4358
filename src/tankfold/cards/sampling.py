"""Sampled equity. Trials are independent, and a deal is as likely as the product of its hands' weights.

Trials go through each stage in batches, in loops without unpredictable branches. Ranges are drawn
independently and a deal in which they clash is dropped whole, as redrawing one hand would be biased. Where
nearly all deals clash, hands are drawn in turn from what is left and the deal is weighted to make up for it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.blocks import run_blocks
from tankfold.base.jit import Floats, Ints, inline, kernel, unsigned
from tankfold.base.splitmix import advance, below, block_state
from tankfold.cards.deals import COMBO_KEY, COMBO_MASK, Matchup, card_sets
from tankfold.cards.evaluator import strength

Strengths = NDArray[np.uint16]

_BATCH = 512
_PROBE = 32 * _BATCH
_BLOCK_NANOSECONDS = 4e6
_COIN = 1 << 32


class Dealer(NamedTuple):
    """Players are in dealing order: first the `drawn` with a real range, then any with a random hand."""

    seats: Ints  # the caller's number for each player
    sizes: Ints
    combos: Ints  # by player and entry
    weights: Floats
    keep: Ints  # Walker's alias method: keep the entry if a 32-bit coin is below this, else take the alias
    alias: Ints
    drawn: int
    random: int  # the rest hold one known hand
    run_out: Ints  # (key, mask) of every set of three cards that can come, if that many must
    last_cards: Ints  # and of every set of the remaining one or two
    board_key: int
    board_mask: int
    in_turn: bool  # draw hands in turn and weight the deal


class _Batch(NamedTuple):
    hands: Ints  # the combination by player and trial
    used: Ints
    trials: Ints  # those not dropped so far
    keys: Ints  # of the board
    masks: Ints
    weights: Floats
    strengths: Strengths
    best: Strengths
    winners: NDArray[np.uint16]


def make_dealer(matchup: Matchup) -> tuple[Dealer, float] | None:
    """The quicker dealer and its rough nanoseconds per trial, or None if it finds no possible deal."""
    dealer = _lay_out(matchup)
    players = len(dealer.seats)
    in_turn = dealer._replace(in_turn=True)
    kept = _fill(dealer, _new_batch(players, _PROBE), np.uint64(1))[0] / _PROBE
    cost = 10 + 5 * players + 6 * dealer.drawn / kept if kept else np.inf
    in_turn_cost = 10 + 5 * players + 3.0 * int(dealer.sizes[: dealer.drawn].sum())
    if cost <= in_turn_cost:
        return dealer, cost
    kept = _fill(in_turn, _new_batch(players, _PROBE), np.uint64(1))[0] / _PROBE
    return (in_turn, in_turn_cost / kept) if kept else None


def tally(dealer: Dealer, cost: float, trials: int, seed: int, threads: int | None) -> Floats:
    """The sums of the trials' weights (row 0) and squared weights (row 1), by the bits of their winners."""
    size, players = max(_BATCH, int(_BLOCK_NANOSECONDS / cost)), len(dealer.seats)

    def work(block: int) -> Floats:
        won = np.zeros((2, 1 << players))
        count = min(size, trials - block * size)
        _count_winners(dealer, _new_batch(players, _BATCH), block_state(seed, block), count, won)
        return won

    return sum(run_blocks(work, range(-(-trials // size)), threads), np.zeros((2, 1 << players)))


def showdowns(dealer: Dealer, trials: int, seed: int) -> tuple[Strengths, Floats]:
    """At least `trials` deals: the strengths by player and deal, and each deal's weight."""
    batch = _new_batch(len(dealer.seats), trials)
    state, strengths, weights, dealt = block_state(seed, 0), [], [], 0
    while dealt < trials:
        count, state = _fill(dealer, batch, np.uint64(state))
        dealt += count
        strengths.append(batch.strengths[:, :count].copy())
        weights.append(batch.weights[:count].copy())
    return np.concatenate(strengths, axis=1), np.concatenate(weights)


def _lay_out(matchup: Matchup) -> Dealer:
    sizes, known = np.array(matchup.sizes, np.int64), matchup.known
    is_random = (matchup.weights == (COMBO_MASK & known == 0)).all(1) & (sizes > 1)
    seats = np.lexsort((sizes, is_random, sizes == 1)).astype(np.int64)
    combos = np.argsort(matchup.weights[seats] == 0, axis=1, kind="stable").astype(np.int64)
    weights = np.take_along_axis(matchup.weights[seats], combos, 1)
    aliases = [_alias_table(row, size) for row, size in zip(weights, sizes[seats], strict=True)]

    def free_sets(size: int) -> Ints:
        keys, masks = card_sets(size)
        return np.stack([keys, masks], 1).compress(masks & known == 0, axis=0)

    first = 3 if matchup.to_come == 5 else 0
    return Dealer(
        seats,
        sizes[seats],
        combos,
        weights,
        np.array([keep for keep, _ in aliases]),
        np.take_along_axis(combos, np.array([alias for _, alias in aliases]), 1),
        int((~is_random & (sizes > 1)).sum()),
        int(is_random.sum()),
        free_sets(first),
        free_sets(matchup.to_come - first),
        *matchup.board_cards,
        in_turn=False,
    )


def _alias_table(weights: Floats, size: int) -> tuple[Ints, Ints]:
    keep, alias = np.full(len(weights), _COIN, np.int64), np.arange(len(weights), dtype=np.int64)
    heights = (weights[:size] * size / weights.sum()).tolist()
    short = [entry for entry, height in enumerate(heights) if height < 1]
    tall = [entry for entry, height in enumerate(heights) if height >= 1]
    while short and tall:
        entry, donor = short.pop(), tall[-1]
        keep[entry], alias[entry] = round(heights[entry] * _COIN), donor
        heights[donor] -= 1 - heights[entry]
        if heights[donor] < 1:
            short.append(tall.pop())
    return keep, alias


def _new_batch(players: int, size: int) -> _Batch:
    used, trials, keys, masks = (np.zeros(size, np.int64) for _ in range(4))
    hands, strengths = np.zeros((players, size), np.int64), np.zeros((players, size), np.uint16)
    return _Batch(hands, used, trials, keys, masks, np.ones(size), strengths, *np.zeros((2, size), np.uint16))


@kernel
def _count_winners(dealer: Dealer, batch: _Batch, state: np.uint64, trials: int, won: Floats) -> None:
    best, winners = batch.best, batch.winners
    while trials > 0:
        count, state = _fill(dealer, batch, state)
        count = min(count, trials)
        trials -= count
        for trial in range(count):
            best[trial] = winners[trial] = 0
        for player in range(len(dealer.seats)):
            for trial in range(count):
                best[trial] = max(best[trial], batch.strengths[player, trial])
        for player in range(len(dealer.seats)):
            for trial in range(count):
                winners[trial] |= (batch.strengths[player, trial] == best[trial]) << player
        for trial in range(count):
            weight = batch.weights[trial]
            won[0, winners[trial]] += weight
            won[1, winners[trial]] += weight * weight


@kernel
def _fill(dealer: Dealer, batch: _Batch, state: np.uint64) -> tuple[int, np.uint64]:
    """Try a batch of deals. Those that succeed come first in `strengths` and `weights`: returns how many."""
    count = len(batch.used)
    for trial in range(count):
        batch.used[trial], batch.trials[trial] = 0, trial
        batch.keys[trial], batch.masks[trial], batch.weights[trial] = dealer.board_key, dealer.board_mask, 1.0
    for player in range(dealer.drawn):
        if dealer.in_turn:
            count, state = _draw_in_turn(dealer, batch, player, count, state)
        else:
            count, state = _draw_or_drop(dealer, batch, player, count, state)
    for player in range(dealer.drawn, dealer.drawn + dealer.random):
        state = _draw_until_free(dealer, batch, player, count, state)
    state = _add_to_board(dealer.run_out, batch, count, state)
    state = _add_to_board(dealer.last_cards, batch, count, state)
    for player in range(len(dealer.seats)):
        strengths, hands = batch.strengths[dealer.seats[player]], batch.hands[player]
        if dealer.sizes[player] == 1:
            key, mask = COMBO_KEY[dealer.combos[player, 0]], COMBO_MASK[dealer.combos[player, 0]]
            for at in range(count):
                strengths[at] = strength(batch.keys[at] + key, batch.masks[at] | mask)
        else:
            for at in range(count):
                combo = unsigned(hands[unsigned(batch.trials[at])])
                strengths[at] = strength(
                    batch.keys[at] + COMBO_KEY[combo], batch.masks[at] | COMBO_MASK[combo]
                )
    return count, state


@inline
def _draw_or_drop(
    dealer: Dealer, batch: _Batch, player: int, count: int, state: np.uint64
) -> tuple[int, np.uint64]:
    combos, keep, alias = dealer.combos[player], dealer.keep[player], dealer.alias[player]
    hands, size, kept = batch.hands[player], dealer.sizes[player], 0
    for at in range(count):
        state, bits = advance(state)
        entry = below(bits, size)
        own, other = combos[entry], alias[entry]
        combo = own if np.int64(bits & np.uint64(_COIN - 1)) < keep[entry] else other
        mask, used, trial = COMBO_MASK[unsigned(combo)], batch.used[at], batch.trials[at]
        hands[unsigned(trial)] = combo
        batch.used[unsigned(kept)], batch.trials[unsigned(kept)] = used | mask, trial
        kept += used & mask == 0
    return kept, state


@inline
def _draw_in_turn(
    dealer: Dealer, batch: _Batch, player: int, count: int, state: np.uint64
) -> tuple[int, np.uint64]:
    combos, weights, kept = dealer.combos[player], dealer.weights[player], 0
    for at in range(count):
        used, free = batch.used[at], 0.0
        for entry in range(dealer.sizes[player]):
            free += weights[entry] * (used & COMBO_MASK[unsigned(combos[entry])] == 0)
        state, bits = advance(state)
        target, combo = free * (bits >> np.uint64(11)) / 2**53, -1
        for entry in range(dealer.sizes[player]):
            if not used & COMBO_MASK[unsigned(combos[entry])]:
                combo = combos[entry]
                target -= weights[entry]
                if target < 0:
                    break
        if combo >= 0:
            batch.hands[player, batch.trials[at]] = combo
            batch.used[kept], batch.trials[kept] = used | COMBO_MASK[combo], batch.trials[at]
            batch.weights[kept] = batch.weights[at] * free
            kept += 1
    return kept, state


@inline
def _draw_until_free(dealer: Dealer, batch: _Batch, player: int, count: int, state: np.uint64) -> np.uint64:
    """A random hand may be redrawn alone: every deal leaves it the same number of choices."""
    combos, hands, size, done = dealer.combos[player], batch.hands[player], dealer.sizes[player], 0
    while done < count:
        state, bits = advance(state)
        combo, at = combos[below(bits, size)], unsigned(done)
        mask, used = COMBO_MASK[unsigned(combo)], batch.used[at]
        free = used & mask == 0
        hands[unsigned(batch.trials[at])] = combo
        batch.used[at] = used | mask & -np.int64(free)
        done += free
    return state


@inline
def _add_to_board(sets: Ints, batch: _Batch, count: int, state: np.uint64) -> np.uint64:
    done = 0 if sets[0, 1] else count
    while done < count:
        state, bits = advance(state)
        entry, at = below(bits, len(sets)), unsigned(done)
        free = batch.used[at] & sets[entry, 1] == 0
        mask = sets[entry, 1] & -np.int64(free)
        batch.keys[at] += sets[entry, 0] & -np.int64(free)
        batch.masks[at] |= mask
        batch.used[at] |= mask
        done += free
    return state
