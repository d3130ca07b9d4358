"""One position of a solved game, on its real cards: who holds what, the strategy, and what it is worth."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from tankfold.base.jit import Floats
from tankfold.base.vector import as_floats
from tankfold.cards.by_board import showdowns_against
from tankfold.cards.card import Cards
from tankfold.cards.combos import COMBOS
from tankfold.solve.postflop.engine import Engine
from tankfold.solve.postflop.layout import SUMS
from tankfold.solve.postflop.lines import Position
from tankfold.solve.postflop.locks import free_share
from tankfold.solve.postflop.spec import RIVER
from tankfold.solve.postflop.tree import FOLDED

# Where a hand blocks all but this much of the opponent's reach, rounding drowns its value. The river is
# summed here in 64 bits; earlier streets use the engine's 32-bit sums, which also lose a very faint reach.
_NOISE, _RIVER_NOISE, _FAINTEST = 1e-3, 1e-9, 1e-30


class View:
    """Arrays run along a player's `engine.runouts.combos`. A hand that cannot be here has NaN for a value.

    Values are payoffs, so they count from the root. They are what a hand gets by playing as well as it can
    against the other's strategy. That also prices hands and actions that the solution never brings here.
    """

    def __init__(
        self, engine: Engine, path: list[Position], threads: int | None = None, *, obeys_locks: bool = True
    ) -> None:
        """Without `obeys_locks`, a hand is valued as if its own choices on this street were all free."""
        self._obeys_locks = obeys_locks
        self._swept: dict[int, Floats] = {}
        self._engine, self._threads, self.position = engine, threads, path[-1]
        self.node = engine.lines.node_at(self.position)
        self.board = Cards((*engine.spec.board, *self.position.dealt))
        self._live = [engine.runouts.live(player, self.board) for player in range(2)]
        self.reach = [
            weights * live for weights, live in zip(engine.runouts.weights, self._live, strict=True)
        ]
        for here, following in pairwise(path):
            node = engine.lines.node_at(here)
            if node.actions:
                self.reach[node.player] *= self._strategy(here)[following.node - node.first]

    @cached_property
    def strategy(self) -> Floats:
        """By action and hand of the player to act."""
        return self._strategy(self.position)

    def frequencies(self, player: int) -> Floats:
        """How often each hand is here, allowing for the cards that the other holds. 1 is every deal."""
        runouts = self._engine.runouts
        facing = runouts.facing(player, self.reach[1 - player]).clip(0)
        return np.asarray(self.reach[player] * facing / runouts.deals)

    def action_values(self, player: int) -> Floats:
        """By action and hand of the player to act."""
        reach = self.reach[1 - player]
        children = range(self.node.first, self.node.first + len(self.node.actions))
        return self._mean(player, np.array([self._sum(player, child, reach) for child in children]))

    def values(self, player: int) -> Floats:
        if player == self.node.player:
            return np.asarray((self.strategy * self.action_values(player)).sum(0))
        return self._mean(player, self._sum(player, self.position.node, self.reach[1 - player]))

    def equity(self, player: int) -> Floats:
        beaten, tied, faced = self._showdowns_here(player)
        shares = (beaten + tied / 2) / np.where(faced > 0, faced, np.nan)
        return np.asarray(shares.clip(0, 1) + self._mean(player, np.zeros(len(shares))))

    def showdown_values(self, player: int, stake: int) -> Floats:
        """With no more betting once both have put `stake` in. It deals every run-out, sampled or not."""
        win, tie, lose = self._engine.spec.payoffs(stake)[player]
        beaten, tied, faced = self._showdowns_here(player)
        return np.asarray(
            lose + (beaten * (win - lose) + tied * (tie - lose)) / np.where(faced > 0, faced, np.nan)
        )

    def _mean(self, player: int, sums: Floats) -> Floats:
        reach = self.reach[1 - player]
        faced = self._engine.runouts.facing(player, reach) * self._live[player]
        least = _RIVER_NOISE * reach.sum() if len(self.board) == 5 else max(_NOISE * reach.sum(), _FAINTEST)
        return sums / np.where(faced > least, faced, np.nan)

    def _showdowns_here(self, player: int) -> Floats:
        """Kept, since from a flop it sweeps every run-out."""
        if player not in self._swept:
            self._swept[player] = self._showdowns(player, self.reach[1 - player])
        return self._swept[player]

    def _showdowns(self, player: int, reach: Floats) -> Floats:
        combos, opposing = self._engine.runouts.combos, np.zeros(len(COMBOS))
        opposing[combos[1 - player]] = reach
        return showdowns_against(self.board, opposing)[combos[player]].T

    def _sum(self, player: int, at: int, reach: Floats) -> Floats:
        """The value at a node of this round, summed over the opponent's hands by their `reach`."""
        engine, here = self._engine, self.position._replace(node=at)
        node, start = engine.lines.node_at(here), engine.lines.round_at(here).start
        children = range(node.first, node.first + len(node.actions))
        if node.player == player:
            sums = np.array([self._sum(player, child, reach) for child in children])
            fixed = self._locked(here) * self._obeys_locks
            return np.asarray((fixed * sums).sum(0) + free_share(fixed) * sums.max(0))
        if node.actions:
            shares = zip(children, self._strategy(here), strict=True)
            return np.asarray(np.sum([self._sum(player, child, reach * share) for child, share in shares], 0))
        win, tie, lose = engine.spec.payoffs(start.sunk + min(node.totals))[player]
        mass = engine.runouts.facing(player, reach)
        if node.player == FOLDED:
            return mass * (lose if node.totals[player] < node.totals[1 - player] else win)
        if start.street == RIVER:
            beaten, tied, _ = self._showdowns(player, reach)
            return np.asarray(mass * lose + beaten * (win - lose) + tied * (tie - lose))
        engine.best_replies(self._threads)
        place, swap = engine.runouts.locate(here.dealt)
        later = engine.layout.next_street_values(here.depth, place, player, engine.lines.next_round(here))
        later = later[engine.runouts.swapped(player, swap)]
        return later * engine.spec.pot_worth + mass * engine.program.centre(player)

    def _strategy(self, here: Position) -> Floats:
        engine, node = self._engine, self._engine.lines.node_at(here)
        program, player = engine.program, node.player
        if len(node.actions) == 1:
            return np.ones((1, len(engine.runouts.combos[player])))
        place, swap = engine.runouts.locate(here.dealt)
        chunk, edge, _ = program.places[here.depth, here.round, player]
        _, first, count = program.sequences[here.depth][here.round].nodes[player][here.node]
        pieces = engine.layout.pieces(SUMS, here.depth, place, player)
        rows = pieces[program.street_chunks[here.depth][player].index(chunk)][edge + first :][:count]
        sums = as_floats(rows)[:, engine.runouts.swapped(player, swap)].astype(np.float64)
        sums[:, ~sums.any(0)] = 1
        fixed = self._locked(here)
        return np.asarray(fixed + free_share(fixed) * sums / sums.sum(0))

    def _locked(self, here: Position) -> Floats:
        node = self._engine.lines.node_at(here)
        combos = self._engine.runouts.combos[node.player]
        for lock in reversed(self._engine.locks):
            if lock.position[:3] == here[:3] and lock.covers(here.dealt):
                return lock.shares[:, combos]
        return np.zeros((len(node.actions), len(combos)))
