"""A second push/fold game, dealt with real cards, to check solutions against.

It shares only the evaluator with the solver: the pots, ICM and the line of play are written out again here,
plainly. Stacks must cover the blinds and antes.
"""

from functools import cache
from itertools import product

import numpy as np

import tankfold as tf
from tankfold.cards.combos import CLASS_NAMES

CLASS_OF_CARDS = np.array(
    [[CLASS_NAMES.index(tf.Hole((a, b)).name) if a != b else 0 for b in range(52)] for a in range(52)]
)


def naive_icm(stacks, prizes):
    if not len(prizes) or not any(stacks):
        return np.zeros(len(stacks))
    values = np.zeros(len(stacks))
    for first in np.flatnonzero(stacks):
        rest = [0 if seat == first else stack for seat, stack in enumerate(stacks)]
        values += (
            stacks[first]
            / sum(stacks)
            * (naive_icm(rest, prizes[1:]) + prizes[0] * (np.arange(len(stacks)) == first))
        )
    return values


class Game:
    def __init__(self, stacks, blinds, ante=0, payouts=None):
        self.stacks, self.payouts, self.seats = np.array(stacks, float), payouts, len(stacks)
        self.posted = ante + np.array([0] * (self.seats - 2) + list(blinds))
        self.payoffs = cache(self._payoffs)

    def _worth(self, all_in, levels):
        paid = np.array([self.stacks[s] if s in all_in else self.posted[s] for s in range(self.seats)])
        after, floor = self.stacks - paid, 0
        for cap in sorted(set(paid)):
            pot = (np.clip(paid, floor, cap) - floor).sum()
            live = {seat: level for seat, level in zip(all_in, levels, strict=True) if paid[seat] >= cap}
            winners = [s for s in live if live[s] == max(live.values())] or np.flatnonzero(paid >= cap)
            after[winners] += pot / len(winners)
            floor = cap
        if self.payouts is None:
            return after
        prizes, out = [*self.payouts, *[0] * self.seats], np.flatnonzero(after == 0)
        values = naive_icm(after, self.payouts)
        for seat in out:
            place = self.seats - len(out) + (self.stacks[out] > self.stacks[seat]).sum()
            values[seat] = np.mean(prizes[place : place + (self.stacks[out] == self.stacks[seat]).sum()])
        return values

    def _payoffs(self, all_in):
        """By the base-3 number of how many of the others each all-in player beats, and by seat."""
        return np.array([self._worth(all_in, levels) for levels in product(range(3), repeat=len(all_in))])

    def _play(self, strategy, hands, strengths, seat=0, all_in=(), gains=None, reach=1.0):
        """Every seat's expected payoff in each deal. Adds each node's reach and push gain to `gains`."""
        if seat == self.seats - 1 and not all_in:
            all_in = (seat,)
        if (seat, all_in) not in strategy:
            held = strengths[list(all_in)]
            levels = (held[:, None] > held[None]).sum(1)
            return self.payoffs(all_in)[3 ** np.arange(len(all_in))[::-1] @ levels]
        push = strategy[seat, all_in][hands[seat]]
        pushed = self._play(strategy, hands, strengths, seat + 1, (*all_in, seat), gains, reach * push)
        folded = self._play(strategy, hands, strengths, seat + 1, all_in, gains, reach * (1 - push))
        gain = pushed[:, seat] - folded[:, seat]
        reach = np.broadcast_to(reach, gain.shape)
        for row, weights in enumerate([reach, reach * gain, (reach * gain) ** 2]):
            gains[seat, all_in][row] += np.bincount(hands[seat], weights, 169)
        return folded + push[:, None] * (pushed - folded)

    def measure(self, solution, deals, seed=1, batch=200_000):
        """Each seat's EV, and by node and hand the sums of reach, reach * push gain and its square."""
        strategy = {(r.seat, r.all_in): np.array(list(r.hands.values())) for r in solution.ranges}
        gains, ev, rng = {node: np.zeros((3, 169)) for node in strategy}, 0, np.random.default_rng(seed)
        for _ in range(deals // batch):
            cards = rng.permuted(np.tile(np.arange(52, dtype=np.uint8), (batch, 1)), axis=1)
            holes = [cards[:, 5 + 2 * seat : 7 + 2 * seat] for seat in range(self.seats)]
            hands = [CLASS_OF_CARDS[hole[:, 0], hole[:, 1]] for hole in holes]
            strengths = np.array(
                [tf.evaluate_many(np.hstack([cards[:, :5], hole]), threads=1) for hole in holes]
            )
            ev += self._play(strategy, hands, strengths, gains=gains).sum(0)
        return ev / deals, gains

    def best_response_gains(self, solution, gains, deals):
        """What each seat gains by switching wherever the sample favours it. Noise overstates this."""
        by_seat = np.zeros(self.seats)
        for found in solution.ranges:
            gain, push = gains[found.seat, found.all_in][1], np.array(list(found.hands.values()))
            by_seat[found.seat] += (np.maximum(gain, 0) - push * gain).sum() / deals
        return by_seat
