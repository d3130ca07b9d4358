"""The players' ranges in a typed hand, street by street."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.jit import Floats
from tankfold.cards.card import Cards, parse_board, require_distinct
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF, COMBOS
from tankfold.cards.ranges import Range
from tankfold.features.holding import MADE, holding
from tankfold.features.position import positions, seat_named
from tankfold.game.action import Move
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES
from tankfold.game.spot_text import read_table
from tankfold.game.state import RIVER
from tankfold.learn.ranges.model import RangeModel
from tankfold.learn.ranges.situations import steps

_DRAW = "a draw"
_MOST_DEAD = 20


class Stage(NamedTuple):
    """After the player's actions on a street."""

    street: int
    board: Cards
    moves: tuple[Move, ...]  # the player's, on this street
    hands: Range

    def chances(self) -> dict[str, float]:
        """Of each of the 169 starting hands, the likeliest first."""
        shares = np.bincount(CLASS_OF, self.hands.weights) / self.hands.weight
        return {CLASS_NAMES[hand]: float(shares[hand]) for hand in np.argsort(-shares, kind="stable")}

    def grid(self) -> Floats:
        """For each starting hand, the mean weight of its possible combinations, with 1 for the highest."""
        weights = self.hands.weights
        means = np.bincount(CLASS_OF, weights) / np.bincount(CLASS_OF, weights > 0).clip(1)
        return np.asarray(means / means.max())

    @property
    def bits(self) -> float:
        """How much the model expects to know, over a random hand."""
        shares = self.hands.weights[self.hands.weights > 0] / self.hands.weight
        return max(0.0, float(shares @ np.log2(shares * len(shares))))

    def made(self) -> dict[str, float]:
        """The chance of each made hand, the strongest first. A gutshot does not count as a draw."""
        shares = dict.fromkeys((*MADE[:0:-1], _DRAW, MADE[0]), 0.0)
        for combo in np.flatnonzero(self.hands.weights) if self.board else ():
            held = holding(COMBOS[combo].tolist(), self.board)
            is_draw = not held.made and (held.flush_draw or held.straight_ranks > 1)
            shares[_DRAW if is_draw else MADE[held.made]] += float(self.hands.weights[combo])
        return {name: share / self.hands.weight for name, share in shares.items() if share}


class Reading(NamedTuple):
    seat: int
    position: str
    stages: list[Stage]  # one for each street that the player saw
    doubt: str


class TypedHand(NamedTuple):
    setup: Setup
    moves: tuple[Move, ...]
    board: Cards
    dead: Cards
    seats: list[int]  # to read

    @classmethod
    def parse(
        cls, fields: Mapping[str, str | None], actions: str, board: str, dead: str, seat: str | None
    ) -> Self:
        """`fields` are those of a spot's text that give the set-up."""
        table = read_table({name: value for name, value in fields.items() if value is not None}, actions)
        cards, gone = parse_board(board), Cards.parse(dead)
        require_distinct(cards, gone)
        if len(gone) > _MOST_DEAD:
            raise InputError(f"at most {_MOST_DEAD} cards can be dead, not {len(gone)}")
        if not table.moves:
            raise InputError("a hand is read from its actions; give them with --actions")
        last = table.moves[-1].street
        most = table.street if table.actor is not None else RIVER if table.live > 1 else last
        if not last <= BOARD_SIZES.index(len(cards)) <= most:
            sizes = " or ".join(map(str, BOARD_SIZES[last : most + 1]))
            raise InputError(f"after these actions the board has {sizes} cards, not {len(cards)}")
        seats = sorted({move.seat for move in table.moves if table.in_hand[move.seat]}) or [
            table.moves[-1].seat
        ]
        chosen = seats if seat is None else [seat_named(seat, positions(table.setup))]
        return cls(table.setup, tuple(table.moves), cards, gone, chosen)

    def read(self, model: RangeModel) -> list[Reading]:
        names, hand = positions(self.setup), (self.setup, self.moves, self.board)
        return [
            Reading(seat, names[seat], self._stages(model, seat), model.doubt(*hand, seat))
            for seat in self.seats
        ]

    def _stages(self, model: RangeModel, seat: int) -> list[Stage]:
        taken = [step for step in steps(self.setup, self.moves, self.board) if step.seat == seat]
        own = [move for move in self.moves if move.seat == seat]
        last = next(
            (move.street for move in own if move.action.kind == "fold"), BOARD_SIZES.index(len(self.board))
        )
        found = []
        for street in range(last + 1):
            dealt = Cards(self.board[: BOARD_SIZES[street]])
            hands = model.range_after((step for step in taken if step.street <= street), dealt + self.dead)
            found.append(Stage(street, dealt, tuple(move for move in own if move.street == street), hands))
        return found
