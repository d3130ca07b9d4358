"""Walking a game once, depth first and without recursion, into arrays."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from statistics import fmean, median
from typing import Any

import numpy as np

from tankfold.cfr.infosets import NO_CHOICE, Choice, InfoSets
from tankfold.cfr.protocol import (
    ENDED,
    MAX_MOVES,
    Checked,
    GameError,
    TooLargeError,
    Turn,
    never_ends,
    shown_as,
)
from tankfold.cfr.tree import Arrays, Tree

MAX_MOVES_WALKED = 5_000_000
POINTER = "use the sampling solver, --algorithm mccfr"

_ESTIMATE_AFTER = 20_000  # moves walked
_PROBE_MOVES = 100_000
_OPEN = None  # in place of the number of a position that is still being walked


@dataclass(slots=True)
class _Frame:
    state: Any
    turn: Turn
    number: int  # of the information set
    last: tuple[Choice, ...]  # by player
    children: list[int] = field(default_factory=list)  # an end is the complement of its number


def walk(game: Checked) -> Tree:
    return _Walk(game).run()


class _Walk:
    def __init__(self, game: Checked) -> None:
        self._game, self._sets = game, InfoSets(merges=game.merges)
        self._path: list[_Frame] = []
        self._known: dict[Any, int | None] = {}
        self._ends: dict[tuple[float, ...], int] = {}
        self._owner, self._where, self._depths = array("b"), array("q"), array("q")
        self._first, self._child, self._chances = array("q", [0]), array("q"), array("d")

    def run(self) -> Tree:
        path, walked = self._path, 0
        try:
            if self._enter(self._game.start(), (NO_CHOICE,) * self._game.players) is not None:
                raise GameError("the game is over before anybody moves")
            while path:
                frame = path[-1]
                if (at := len(frame.children)) == len(frame.turn.actions):
                    self._leave()
                    continue
                self._check_size(walked := walked + 1)
                last, player = frame.last, frame.turn.player
                if player >= 0:
                    last = (*last[:player], (frame.number, at), *last[player + 1 :])
                if (
                    child := self._enter(self._game.play(frame.state, frame.turn.actions[at]), last)
                ) is not None:
                    frame.children.append(child)
        except GameError as error:
            raise error.at([frame.turn.actions[len(frame.children)] for frame in path]) from error.__cause__
        return self._tree()

    def _check_size(self, walked: int) -> None:
        if walked > MAX_MOVES_WALKED or (walked == _ESTIMATE_AFTER and _seems_too_large(self._game)):
            raise TooLargeError(
                f"the game is too large to enumerate, with over {MAX_MOVES_WALKED:,} moves; {POINTER}"
            )

    def _enter(self, state: Any, last: tuple[Choice, ...]) -> int | None:
        """The state's number if it is an end or known; or else it is put on the path."""
        if self._game.merges and state in self._known:
            if (known := self._known[state]) is _OPEN:
                raise GameError(f"the game may never end: the state {shown_as(state)} comes round again")
            return known
        turn, number = self._game.turn(state), -1
        if turn.player == ENDED:
            return ~self._ends.setdefault(turn.numbers, len(self._ends))
        if len(self._path) == MAX_MOVES:
            raise never_ends()
        if turn.player >= 0:
            number = self._sets.number(turn, last[turn.player])
            turn = turn._replace(actions=self._sets.sets[number].actions)
        if self._game.merges:
            self._known[state] = _OPEN
        self._path.append(_Frame(state, turn, number, last))
        return None

    def _leave(self) -> None:
        frame, node = self._path.pop(), len(self._owner)
        self._owner.append(frame.turn.player)
        self._where.append(frame.number if frame.turn.player >= 0 else len(self._chances))
        self._depths.append(1 + max(self._depths[child] if child >= 0 else 0 for child in frame.children))
        self._chances.extend(frame.turn.numbers)
        self._child.extend(frame.children)
        self._first.append(len(self._child))
        if self._game.merges:
            self._known[frame.state] = node
        if self._path:
            self._path[-1].children.append(node)

    def _tree(self) -> Tree:
        sets = self._sets.sets
        set_first = np.array([0, *accumulate(len(one.actions) for one in sets)])
        owner, where, child = np.array(self._owner), np.array(self._where), np.array(self._child)
        parents = [set_first[number] + at if number >= 0 else -1 for number, at in self._sets.parents]
        arrays = Arrays(
            owner=owner,
            first=np.array(self._first, np.uint32),
            slot=np.where(owner < 0, set_first[-1] + where, set_first[where * (owner >= 0)]).astype(
                np.uint32
            ),
            child=np.where(child < 0, len(owner) + ~child, child).astype(np.uint32),
            payoffs=np.array(list(self._ends)).T.copy(),
            set_first=set_first.astype(np.uint32),
            set_owner=np.array([one.player for one in sets], np.int8),
            set_parent=np.array(parents, np.int32),
        )
        return Tree(arrays, np.array(self._chances), self._game.merges, self._depths[-1], sets.__getitem__)


def _seems_too_large(game: Checked) -> bool:
    """From random plays. Either estimate is more often too low than too high."""
    rng, moves = Random(0), 0
    sizes: list[float] = []
    seen: list[Counter[Any]] = []  # by depth
    while moves < _PROBE_MOVES and len(sizes) < (2000 if game.merges else 300):
        states, widths = _random_play(game, rng)
        sizes.append(sum(accumulate(widths, lambda total, width: min(total * width, 1e30))))
        moves += len(states)
        seen += [Counter() for _ in range(len(states) - len(seen))]
        for counts, state in zip(seen, states if game.merges else (), strict=False):
            counts[state] += 1
    # Knuth's estimate of a tree: the product of the widths along a random play.
    if median(fmean(sizes[at::5]) for at in range(min(5, len(sizes)))) < 1.5 * MAX_MOVES_WALKED:
        return False
    # Where move orders merge, how rarely two plays meet tells how many positions there are.
    positions = sum(
        counts.total() ** 2 / (2 + sum(count * (count - 1) for count in counts.values())) for counts in seen
    )
    return not game.merges or positions > MAX_MOVES_WALKED / 2


def _random_play(game: Checked, rng: Random) -> tuple[list[Any], list[float]]:
    states, widths, moves = [game.start()], list[float](), []
    try:
        while (turn := game.turn(states[-1])).player != ENDED:
            if len(moves) == MAX_MOVES:
                raise never_ends()
            widths.append(len(turn.actions))
            moves.append(rng.choice(turn.actions))
            states.append(game.play(states[-1], moves[-1]))
    except GameError as error:
        raise error.at(moves) from error.__cause__
    return states, widths
