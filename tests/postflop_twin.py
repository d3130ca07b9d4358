"""A naive twin of the postflop engine: every real run-out, hand against hand, in 64 bits.

It shares with the engine only the `Spec` and the hand evaluator. A line is a tuple of words such as
`("check", "bet 50", "call", "7h")`, and locks must be written in those words.
"""

from fractions import Fraction
from functools import cache
from math import floor
from typing import NamedTuple

import numpy as np

from tankfold.cards.batch import evaluate_many
from tankfold.cards.card import NAMES
from tankfold.cards.combos import COMBOS


class State(NamedTuple):
    street: int
    sunk: int = 0
    totals: tuple = (0, 0)
    player: int = 0
    raises: int = 0
    after_call: bool = False  # OOP ended the street before by calling
    end: str = ""  # "fold" by `player`, or "closed"


class Record(NamedTuple):
    """Lists are by player. Sums are over the opponent's hands, by their reach."""

    state: State
    dealt: tuple
    reach: list
    average: list  # sums of payoffs when both follow the strategy
    best: list  # and when this player replies as well as the locks allow
    strategy: np.ndarray | None
    children: list  # of each action: its `average` and `best`


class Twin:
    def __init__(self, spec):
        self.spec = spec
        weights = [hands.without(spec.board).weights for hands in spec.ranges]
        self.combos = [np.flatnonzero(row) for row in weights]
        self.weights = [row[combos] / row.max() for row, combos in zip(weights, self.combos, strict=True)]
        self.holds = [np.eye(52)[COMBOS[combos]].sum(1) for combos in self.combos]
        self.apart = (self.holds[0] @ self.holds[1].T == 0).astype(float)
        self.deals = self.weights[0] @ self.apart @ self.weights[1]
        self.root = State(len(spec.board) - 3, end="" if spec.stack else "closed")
        self.played = tuple(action.text() for action in spec.played)
        self.moves, self._outcomes, self.payoffs = map(cache, (self._moves, self._outcomes, self._payoffs))

    def options(self, state, line):
        """The words of the actions here, and the state after each."""
        on_line = len(line) < len(self.played) and line == self.played[: len(line)]
        return self.moves(state, self.spec.played[len(line)] if on_line else None)

    def _moves(self, state, played):
        me, other = state.player, 1 - state.player
        faced = state.totals[other]
        if faced:
            closed = state._replace(totals=(faced, faced), end="closed", after_call=me == 0)
            moves = {"fold": state._replace(end="fold"), "call": closed}
        else:
            moves = {
                "check": state._replace(end="closed", after_call=False) if me else state._replace(player=1)
            }
        for to in self._sizes(state, played):
            totals = (faced, to) if me else (to, faced)
            following = state._replace(totals=totals, player=other, raises=state.raises + bool(faced))
            moves[f"{'raise' if faced else 'bet'} {to}"] = following
        return moves

    def _sizes(self, state, played):
        spec, sizing = self.spec, self.spec.sizings[state.street][state.player]
        mine, his = state.totals[state.player], state.totals[1 - state.player]
        left, pot = spec.stack - state.sunk, spec.pot + 2 * (state.sunk + his)
        if his:
            sizes = (
                () if sizing.max_raises is not None and state.raises >= sizing.max_raises else sizing.raises
            )
        elif state.player == 0 and state.after_call and sizing.donks is not None:
            sizes = sizing.donks
        else:
            sizes = sizing.bets
        totals = set()
        for kind, amount in sizes:
            wanted = {"percent": his + pot * amount / 100, "times": his * amount, "chips": his + amount}
            to = min(
                left, max(floor(wanted.get(kind, left) + Fraction(1, 2)), his + spec.min_bet, 2 * his - mine)
            )
            called_pot = spec.pot + 2 * (state.sunk + to)
            totals.add(left if left - to <= called_pot * spec.force_all_in / 100 else to)
            if left - his <= pot * spec.add_all_in / 100:
                totals.add(left)
        if played and played.is_aggressive:
            ratios = {to: Fraction(to - his, played.to - his) for to in totals}
            totals = {to for to, ratio in ratios.items() if not Fraction(2, 3) < ratio < Fraction(3, 2)}
            totals.add(played.to)
        return sorted(to for to in totals if to > his)

    def next_street(self, state):
        sunk = state.sunk + state.totals[0]
        end = "closed" if sunk == self.spec.stack else ""
        return State(state.street + 1, sunk, after_call=state.after_call, end=end)

    def random_line(self, rng):
        """Each beginning of one line to the end of the hand, with its state. Folds are rare."""
        line, state, deck = (
            (),
            self.root,
            [name for card, name in enumerate(NAMES) if card not in self.spec.board],
        )
        while True:
            yield line, state
            if state.end == "fold" or (state.end and state.street == 2):
                return
            if state.end:
                word, state = deck.pop(rng.randrange(len(deck))), self.next_street(state)
            else:
                options = self.options(state, line)
                (word,) = rng.choices(list(options), [0.3 if word == "fold" else 1 for word in options])
                state = options[word]
            line = (*line, word)

    def _payoffs(self, stake):
        if self.spec.worth:
            return self.spec.worth(stake)
        pot = self.spec.pot + 2 * stake
        rake = min(pot * self.spec.rake / 100, pot if self.spec.rake_cap is None else self.spec.rake_cap)
        return [
            [float((pot - rake) * Fraction(halves, 2) - stake) / self.spec.scale for halves in (2, 1, 0)]
        ] * 2

    def _outcomes(self, dealt):
        """By hand of OOP and of IP: 0 if OOP wins, 1 for a tie and 2 if IP wins."""
        board, strengths = [*self.spec.board, *dealt], []
        for player, combos in enumerate(self.combos):
            live = self.live(player, dealt) > 0
            strengths.append(np.zeros(len(combos), int))
            strengths[-1][live] = evaluate_many(np.c_[COMBOS[combos[live]], np.tile(board, (live.sum(), 1))])
        return (1 - np.sign(strengths[0][:, None] - strengths[1])).astype(np.int8)

    def outcomes(self, player, dealt):
        return self._outcomes(tuple(sorted(dealt))) if player == 0 else 2 - self.outcomes(0, dealt).T

    def live(self, player, dealt):
        return 1 - self.holds[player][:, list(dealt)].max(1, initial=0)

    def faces(self, player):
        return self.apart.T if player else self.apart

    def equity(self, player, dealt, reach):
        """Summed over the opponent's hands by their `reach`."""
        if len(self.spec.board) + len(dealt) == 5:
            return (self.faces(player) * (1 - self.outcomes(player, dealt) / 2)) @ reach
        cards = [card for card in range(52) if card not in (*self.spec.board, *dealt)]
        return sum(
            self.live(player, [card])
            * self.equity(player, (*dealt, card), reach * self.live(1 - player, [card]))
            for card in cards
        ) / (len(cards) - 4)

    def fixed(self, line, player, words):
        """By action and hand: the shares that a lock or the tremble fixes."""
        shares = np.zeros((len(words), len(COMBOS) if self.spec.locks or self.spec.tremble else 1))
        if len(line) < len(self.played) and line == self.played[: len(line)] and len(words) > 1:
            shares[words.index(self.played[len(line)])] = self.spec.tremble
        for lock in self.spec.locks:
            pattern = lock.line.split(",") if lock.line else []
            if len(pattern) == len(line) and all(a in (b, "*") for a, b in zip(pattern, line, strict=True)):
                shares[:] = 0
                for word, hands in lock.strategy:
                    shares[words.index(word)] = hands.weights
                if lock.rest:
                    shares[words.index(lock.rest)] += np.where(shares.sum(0) < 1 - 1e-6, 1 - shares.sum(0), 0)
        return shares[:, self.combos[player]] if shares.shape[1] > 1 else shares

    def walk(self, strategy, keep=(), river_weight=None):
        """The Record of the root and of each line in `keep`, or of all if that is None.

        `strategy(line, dealt, words)` is by action and hand. `river_weight(dealt)` reweights the rivers, and
        what the weights of a deal leave over counts as a split of the starting pot.
        """
        records = {}

        def visit(line, state, dealt, reach):
            shares, children = None, []
            if not state.end:
                me, options = state.player, self.options(state, line)
                shares = strategy(line, dealt, list(options))
                for share, (word, following) in zip(shares, options.items(), strict=True):
                    moved = [reach[p] * share if p == me else reach[p] for p in range(2)]
                    children.append(visit((*line, word), following, dealt, moved))
                average, best = ([sum(child[k][p] for child in children) for p in range(2)] for k in range(2))
                follows, replies = (np.array([child[k][me] for child in children]) for k in range(2))
                fixed = self.fixed(line, me, list(options))
                assert (shares >= fixed - 1e-6).all()
                assert abs(shares.sum(0) - 1).max() < 1e-6
                average[me] = (shares * follows).sum(0)
                best[me] = (fixed * replies).sum(0) + (1 - fixed.sum(0)) * replies.max(0)
            elif state.end == "fold" or state.street == 2:
                average = best = [self._ending(p, state, dealt, reach[1 - p]) for p in range(2)]
            else:
                average, best = deal(line, state, dealt, reach)
            if keep is None or line in keep or not line:
                records[line] = Record(state, dealt, reach, average, best, shares, children)
            return average, best

        def deal(line, state, dealt, reach):
            cards = [card for card in range(52) if card not in (*self.spec.board, *dealt)]
            splits = [self.payoffs(0)[p][1] for p in range(2)]
            sums = [[splits[p] * (self.faces(p) @ reach[1 - p]) for p in range(2)] for _ in range(2)]
            for card in cards:
                weight = river_weight((*dealt, card)) if river_weight and state.street == 1 else 1
                if not weight:
                    continue
                live = [1 - self.holds[p][:, card] for p in range(2)]
                left = [reach[p] * live[p] for p in range(2)]
                found = visit((*line, NAMES[card]), self.next_street(state), (*dealt, card), left)
                for p in range(2):
                    split = splits[p] * (self.faces(p) @ left[1 - p])
                    for k in range(2):
                        sums[k][p] += weight * live[p] * (found[k][p] - split) / (len(cards) - 4)
            return sums

        visit((), self.root, (), self.weights)
        return records

    def _ending(self, player, state, dealt, reach):
        payoffs = np.array(self.payoffs(state.sunk + min(state.totals))[player])
        outcomes = 2 * (state.player == player) if state.end == "fold" else self.outcomes(player, dealt)
        return (self.faces(player) * payoffs[outcomes]) @ reach

    def means(self, sums):
        """Each player's value, from the sums at the root."""
        return np.array([self.weights[p] @ sums[p] / self.deals for p in range(2)])

    def solve(self, iterations):
        """CFR+ with alternating updates and linear averaging. Returns the root's Record for the average."""
        regrets, sums = {}, {}

        def matching(table):
            def strategy(line, _dealt, words):
                player = (
                    len(line) - max((n + 1 for n, word in enumerate(line) if word in NAMES), default=0)
                ) % 2
                shares = table.setdefault(line, np.zeros((len(words), len(self.combos[player])))) + 1e-30
                fixed = self.fixed(line, player, words)
                return fixed + (1 - fixed.sum(0)) * shares / shares.sum(0)

            return strategy

        for step in range(2 * iterations):
            me = step % 2
            for line, record in self.walk(matching(regrets), keep=None).items():
                if record.children and record.state.player == me:
                    values = np.array([average[me] for average, _ in record.children])
                    free = (regrets[line] + 1e-30) / (regrets[line] + 1e-30).sum(0)
                    regrets[line] = np.maximum(0, regrets[line] + values - (free * values).sum(0))
                    sums[line] = sums.get(line, 0) + (step + 1) * record.reach[me] * free
        return self.walk(matching(sums))[()]
