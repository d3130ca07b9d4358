"""Walking a game once, depth first and without recursion, into arrays."""

import logging
from array import array
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import numpy as np

from tankfold.cfr.infosets import NO_CHOICE, Choice, InfoSets
from tankfold.cfr.probing import seems_too_large
from tankfold.cfr.protocol import (
    ENDED,
    MAX_MOVES,
    Checked,
    GameError,
    TooLargeError,
    Turn,
    comes_round,
    never_ends,
)
from tankfold.cfr.tree import Arrays, Tree

MAX_MOVES_WALKED = 5_000_000

_ESTIMATE_AFTER = {False: 5000, True: 20_000}  # moves walked; the estimate is slower where orders merge
_REPORT_EVERY = 250_000
_OPEN = None  # in place of the number of a position that is still being walked
_log = logging.getLogger(__name__)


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
        if not walked % _REPORT_EVERY:
            _log.info("Enumerating the game: %s moves so far.", f"{walked:,}")
        if walked > MAX_MOVES_WALKED or (
            walked == _ESTIMATE_AFTER[self._game.merges] and seems_too_large(self._game, MAX_MOVES_WALKED)
        ):
            raise TooLargeError(f"the game is too large to enumerate, with over {MAX_MOVES_WALKED:,} moves")

    def _enter(self, state: Any, last: tuple[Choice, ...]) -> int | None:
        """The state's number if it is an end or known; or else it is put on the path."""
        if self._game.merges and state in self._known:
            if (known := self._known[state]) is _OPEN:
                raise comes_round(state)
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
