"""What a user sees at one point of a solution: strategy, EV and equity, by hand and by hand class."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tankfold.base.amounts import to_units
from tankfold.base.errors import InputError
from tankfold.cards.card import Cards
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF, COMBOS
from tankfold.solve.postflop.engine import Engine
from tankfold.solve.postflop.spec import IP, OOP, PLAYERS
from tankfold.solve.postflop.view import View

_Floats = NDArray[np.float64]

_RARE = 0.01  # of the deals; play below this adds too little to the exploitability to be held in check
_FAR = 2  # percent of the pot at the node


class Figures(NamedTuple):
    """Of a hand, a class or a whole range. A value is None if the opponent can hold nothing against it."""

    combos: float  # each counted by its weight in the range and by how often it plays this way
    share: float  # of the player's range here, allowing for the cards that the opponent holds
    equity: float | None
    ev: float | None
    strategy: dict[str, float]  # by action; empty for a player who is not to act
    action_ev: dict[str, float | None]


class _Columns(NamedTuple):
    """One player's hands, of which only those that get here are kept."""

    combos: NDArray[np.int64]
    weights: _Floats
    shares: _Floats
    values: _Floats  # equity, EV, then the EV of each action
    strategy: _Floats


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class SolvedNode:
    """An EV is the chips collected less those added from here on, so folding is worth 0.

    It takes the hand's later decisions to be the best against the opponent's strategy. That also prices
    actions which the solution never takes, and it is too high by about the solve's error.
    """

    line: str
    board: Cards
    pot: float  # with this street's bets
    stacks: tuple[float, ...]  # behind, for OOP and IP
    to_call: float
    player: int | None  # 0 is OOP and 1 is IP; None where a card comes next or the hand is over
    actions: tuple[str, ...]
    reach: float  # how often play takes this line when these cards come
    _columns: tuple[_Columns, ...]

    def hands(self, player: int | None = None) -> dict[str, Figures]:
        """By combination, like `AhKh`, with the higher card first. By default, of the player to act."""
        columns = self._of(player)
        names = [str(Cards(cards)) for cards in COMBOS[columns.combos].tolist()]
        order = np.lexsort((-columns.combos, CLASS_OF[columns.combos]))
        return {names[at]: self._figures(columns, np.array([at])) for at in order}

    def classes(self, player: int | None = None) -> dict[str, Figures]:
        """By starting hand, like `AKs`, along the rows of the 13x13 grid."""
        columns = self._of(player)
        classes = CLASS_OF[columns.combos]
        return {
            CLASS_NAMES[hand]: self._figures(columns, np.flatnonzero(classes == hand))
            for hand in np.unique(classes)
        }

    def total(self, player: int | None = None) -> Figures:
        """Of the whole range."""
        columns = self._of(player)
        return self._figures(columns, np.arange(len(columns.combos)))

    @property
    def warning(self) -> str:
        """Why the figures here cannot be relied on, or nothing."""
        oop, ip = self.total(OOP).ev, self.total(IP).ev
        if oop is None or ip is None:
            return "Play never gets here, so these figures mean nothing."
        if self.reach < _RARE:
            return (
                f"Play gets here under {_RARE:.0%} of the time, too rarely for these figures to be reliable. "
                "To study it, lock the line in, or solve it as a spot of its own."
            )
        # Two best replies can together take more than the pot only by exploiting each other.
        if (gap := 50 * (oop + ip - self.pot) / self.pot) > _FAR:
            return (
                f"Play from here is exploitable for at least {gap:.1f}% of the pot, so these figures are "
                "rough. Solve to a lower target."
            )
        return ""

    def __repr__(self) -> str:
        turn = "nobody" if self.player is None else PLAYERS[self.player]
        return f"<SolvedNode {self.board} {self.line!r}: {turn} to act>"

    def _of(self, player: int | None) -> _Columns:
        chosen = self.player if player is None else player
        if chosen is None:
            raise InputError("nobody is to act here; name a player: 0 for OOP or 1 for IP")
        if chosen not in (OOP, IP):
            raise InputError(f"a player is 0 for OOP or 1 for IP, not {chosen!r}")
        return self._columns[chosen]

    def _figures(self, columns: _Columns, hands: NDArray[np.intp]) -> Figures:
        weights, shares = columns.weights[hands], columns.shares[hands]
        equity, ev, *action_ev = (_mean(row[hands], shares) for row in columns.values)
        mix = shares if shares.any() else weights
        strategy = (columns.strategy[:, hands] @ mix / mix.sum()).tolist() if len(hands) else []
        return Figures(
            float(weights.sum()),
            float(shares.sum()),
            equity,
            ev,
            dict(zip(self.actions, strategy, strict=False)),
            dict(zip(self.actions, action_ev, strict=False)),
        )


def _mean(values: _Floats, shares: _Floats) -> float | None:
    known = np.isfinite(values) & (shares > 0)
    if not known.any():
        return None
    return round(float(np.average(values[known], weights=shares[known])), 9) + 0.0  # a fold is exactly 0


def solved_node(engine: Engine, line: str, threads: int | None) -> SolvedNode:
    spec, path = engine.spec, engine.lines.follow(line)
    view = View(engine, path, threads)
    node, sunk = view.node, engine.lines.round_at(view.position).start.sunk
    put_in = [sunk + total for total in node.totals]
    return SolvedNode(
        line=engine.lines.text(path),
        board=view.board,
        pot=to_units(spec.pot + sum(put_in), spec.scale),
        stacks=tuple(to_units(spec.stack - chips, spec.scale) for chips in put_in),
        to_call=to_units(max(put_in) - put_in[node.player], spec.scale) if node.actions else 0,
        player=node.player if node.actions else None,
        actions=tuple(action.text(spec.scale) for action in node.actions),
        reach=_reach(engine, view),
        _columns=tuple(_columns(engine, view, player, put_in[player] / spec.scale) for player in (OOP, IP)),
    )


def _reach(engine: Engine, view: View) -> float:
    runouts = engine.runouts
    oop, ip = (runouts.weights[player] * runouts.live(player, view.board) for player in (OOP, IP))
    possible = float(oop @ runouts.facing(OOP, ip)) / runouts.deals
    return min(1.0, float(view.frequencies(OOP).sum()) / possible) if possible > 1e-12 else 0.0


def _columns(engine: Engine, view: View, player: int, put_in: float) -> _Columns:
    runouts, here = engine.runouts, view.reach[player] > 0
    acts, nothing = player == view.node.player, np.zeros((0, len(here)))
    evs = np.vstack([view.values(player), view.action_values(player) if acts else nothing]) + put_in
    frequencies = view.frequencies(player) * np.isfinite(evs[0])
    return _Columns(
        runouts.combos[player][here],
        view.reach[player][here] * runouts.heaviest[player],
        frequencies[here] / (frequencies.sum() or 1),
        np.vstack([view.equity(player), evs])[:, here],
        (view.strategy if acts else nothing)[:, here],
    )
