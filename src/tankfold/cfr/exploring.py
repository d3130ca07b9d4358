"""The same Monte Carlo CFR for a game too large for arrays. It asks the game as it goes, in Python."""

from dataclasses import dataclass, field
from hashlib import sha256
from math import inf
from random import Random
from statistics import fmean, stdev
from typing import Any

from tankfold.base.errors import InputError, quote
from tankfold.cfr.infosets import NO_CHOICE, Choice, InfoSets
from tankfold.cfr.probing import own_moves
from tankfold.cfr.protocol import ENDED, MAX_MOVES, Checked, GameError, Turn, never_ends
from tankfold.cfr.sampling import FULL_EVERY, MAX_ITERATION_MOVES, PRUNE_BELOW

MAX_INFOSETS = 5_000_000
_OUTLINE_PLAYS = 20
_PLAYS, _PLAY_MOVES = 20_000, 50_000  # at most, to estimate the value

Name = tuple[int, str, tuple[str, ...]]  # a set's player, view and actions, as text that a file can hold
Row = tuple[list[float], list[float]]  # a set's regrets, and the sums of its strategies


def proportions(weights: list[float]) -> list[float]:
    total = sum(weight for weight in weights if weight > 0)
    return [max(weight, 0) / total if total else 1 / len(weights) for weight in weights]


@dataclass(slots=True)
class _Open:
    """A turn of the player who tries every action."""

    state: Any
    number: int
    last: tuple[Choice, ...]
    depth: int
    mix: list[float]
    gains: list[float | None] = field(default_factory=list)  # None where it was pruned


class Explorer:
    def __init__(self, game: Checked) -> None:
        if own_moves(game) > 2 * MAX_ITERATION_MOVES:
            raise _too_large()
        if game.merges and game.start() != game.start():
            raise InputError("to be sampled, a game without a view needs states that compare by value")
        self.asked = 0  # states, in this run
        self.game, self._sets = game, InfoSets(merges=game.merges)
        self.rows: dict[Name, Row] = {}
        self.low, self.high = inf, -inf  # of the payoffs met
        self._by_number: list[Row] = []
        self._named: set[Name] = set()
        self._moves: list[Any] = []

    def iterate(self, seed: int, turn: int, *, prunes: bool) -> None:
        rng, spread = Random(seed << 64 | turn), self.high - self.low
        floor = PRUNE_BELOW * spread if prunes and turn % FULL_EVERY and spread > 0 else -inf
        try:
            for player in range(self.game.players):
                self._traverse(player, rng, floor)
        except GameError as error:
            raise error.at(self._moves) from error.__cause__

    def _traverse(self, player: int, rng: Random, floor: float) -> None:
        stack: list[_Open] = []
        self._moves.clear()
        value = self._advance(self.game.start(), (NO_CHOICE,) * self.game.players, player, rng, stack)
        for _ in range(MAX_ITERATION_MOVES):
            if not stack:
                return
            top = stack[-1]
            regrets, gains = self._by_number[top.number][0], top.gains
            gains += [] if value is None else [value]
            while len(gains) < len(regrets) and regrets[len(gains)] < floor and not top.mix[len(gains)]:
                gains.append(None)
            if (at := len(gains)) < len(regrets):
                action = self._sets.sets[top.number].actions[at]
                self._moves[top.depth :] = [action]
                last = (*top.last[:player], (top.number, at), *top.last[player + 1 :])
                value = self._advance(self.game.play(top.state, action), last, player, rng, stack)
                continue
            value = sum(chance * (gain or 0) for chance, gain in zip(top.mix, gains, strict=True))
            regrets[:] = [
                r if gain is None else r + gain - value for r, gain in zip(regrets, gains, strict=True)
            ]
            stack.pop()
        raise _too_large()

    def _advance(
        self, state: Any, last: tuple[Choice, ...], player: int, rng: Random, stack: list[_Open]
    ) -> float | None:
        """Draw moves up to the end, and give its payoff; or up to the player's turn, and open that."""
        while (turn := self._turn(state)).player != ENDED:
            if len(self._moves) >= MAX_MOVES:
                raise never_ends()
            if (mover := turn.player) < 0:
                action = rng.choices(turn.actions, turn.numbers)[0]
            else:
                number = self._sets.number(turn, last[mover])
                regrets, sums = self._row(number, turn)
                mix = proportions(regrets)
                if mover == (player + 1) % self.game.players:
                    sums[:] = map(sum, zip(sums, mix, strict=True))
                if mover == player:
                    stack.append(_Open(state, number, last, len(self._moves), mix))
                    return None
                at = rng.choices(range(len(mix)), mix)[0]
                action, last = (
                    self._sets.sets[number].actions[at],
                    (*last[:mover], (number, at), *last[mover + 1 :]),
                )
            self._moves.append(action)
            state = self.game.play(state, action)
        self.low, self.high = min(self.low, *turn.numbers), max(self.high, *turn.numbers)
        return turn.numbers[player]

    def _turn(self, state: Any) -> Turn:
        """With a player's actions in an order that is the same whichever state of the set comes first."""
        turn = self.game.turn(state)
        self.asked += 1
        return turn._replace(actions=tuple(sorted(turn.actions, key=str))) if turn.player >= 0 else turn

    def _row(self, number: int, turn: Turn) -> Row:
        if number == len(self._by_number):
            if len(self.rows) >= MAX_INFOSETS:
                raise InputError(f"more information sets were met than the limit of {MAX_INFOSETS:,}")
            if (name := _name(turn)) in self._named:
                raise GameError(
                    f"two different views both read {quote(name[1])}; each needs a text of its own"
                )
            self._named.add(name)
            empty = [0.0] * len(turn.actions)
            self._by_number.append(self.rows.setdefault(name, (empty, empty.copy())))
        return self._by_number[number]

    def outline(self) -> str:
        """A digest of a few fixed plays, by which a saved file knows its game again."""
        plays = [self._random_play(Random(number), {}) for number in range(_OUTLINE_PLAYS)]
        return sha256(
            ascii([(_name(turn), turn.numbers) for play in plays for turn in play]).encode()
        ).hexdigest()

    def estimate(self, seed: int) -> tuple[float, float]:
        """The first player's value under the average strategies, from random plays; and its 95% margin."""
        rng, payoffs, moves = Random(seed), list[float](), 0
        while len(payoffs) < 2 or (len(payoffs) < _PLAYS and moves < _PLAY_MOVES):
            play = self._random_play(rng, self.rows)
            payoffs.append(play[-1].numbers[0])
            moves += len(play)
        return fmean(payoffs), 1.96 * stdev(payoffs) / len(payoffs) ** 0.5

    def _random_play(self, rng: Random, rows: dict[Name, Row]) -> list[Turn]:
        state, turns = self.game.start(), []
        while (turn := self._turn(state)).player != ENDED:
            turns.append(turn)
            if len(turns) > MAX_MOVES:
                raise never_ends()
            row = rows.get(_name(turn)) if turn.player >= 0 else None
            weights = proportions(row[1]) if row else turn.numbers or None
            state = self.game.play(state, rng.choices(turn.actions, weights)[0])
        return [*turns, turn]


def _too_large() -> InputError:
    return InputError(
        "the game is too large even to sample: one iteration tries every order of a player's own moves, and "
        f"that is over {MAX_ITERATION_MOVES:,} moves"
    )


def _name(turn: Turn) -> Name:
    return turn.player, str(turn.view), tuple(map(str, turn.actions))
