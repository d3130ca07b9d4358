"""Each action of a hand, with what the whole table could see before it. No player's cards come in here."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from math import log
from typing import NamedTuple

from tankfold.cards.card import Cards
from tankfold.features.position import turn_after_flop
from tankfold.features.price import pot_within
from tankfold.features.texture import texture
from tankfold.game.action import Move
from tankfold.game.hand import Hand
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES
from tankfold.game.state import CALL, FOLD, RAISE
from tankfold.game.table import Table

KINDS, SIZES = 3, 5
NO_SIZE, ALL_IN = -1, SIZES - 1
WIDTH = 38  # of `Step.seen`

_SIZE_STARTS = (0.45, 0.7, 1.05)  # of the second to fourth size, in pots after calling
_DEPTH_STARTS = (12, 25, 60, 200)  # in big blinds
_USUAL_DEPTH = 100  # taken where a log gives no stacks
_DEPTHS = ("under 12", "12 to 25", "25 to 60", "60 to 200", "over 200")


class Step(NamedTuple):
    seat: int
    street: int
    board: Cards  # as far as it had been dealt
    seen: list[float]
    legal: tuple[bool, bool, bool]  # by kind
    kind: int  # FOLD, CALL (or check) or RAISE (or bet)
    size: int
    name: str  # of this sort of action, for counting how often the training met it


def logged_steps(hand: Hand) -> Iterator[Step]:
    return steps(hand.setup, hand.moves, hand.board, hand.unknown_amounts, hand.unknown_stacks)


def steps(
    setup: Setup,
    moves: Sequence[Move],
    board: Cards,
    unsized: Container[int] = (),
    unknown_stacks: bool = False,
) -> Iterator[Step]:
    """Folds out of turn or with nothing to call say nothing about the cards, and are left out."""
    table, memory = Table(setup), _Memory(setup, unknown_stacks)
    for at, move in enumerate(moves):
        seat, street, action, _ = move
        if street != memory.street:
            memory.deal(street, Cards(board[: BOARD_SIZES[street]]))
        kind = RAISE if action.is_aggressive else FOLD if action.kind == "fold" else CALL
        if seat == table.actor and (kind != FOLD or table.to_call):
            is_sized = kind == RAISE and at not in unsized and setup.limit != "fixed-limit"
            size = _size(table, seat, action.to) if is_sized else NO_SIZE
            name = f"{'post' if street else 'pre'}flop {min(memory.raises[street], 2)} {kind} {size}"
            legal = table.to_call > 0, True, table.max_to > 0
            yield Step(seat, street, memory.board, memory.seen(table, seat), legal, kind, size, name)
        memory.note(move)
        table.replay(move)


def game_of(setup: Setup, seat: int, unknown_stacks: bool = False) -> str:
    """The sort of game that a seat is in. Play in one says little about another."""
    stacks = setup.stacks_in_play
    seats = "heads-up" if len(stacks) == 2 else "3 to 6 players" if len(stacks) <= 6 else "7 or more players"
    depth = _USUAL_DEPTH if unknown_stacks else min(stacks[seat], sorted(stacks)[-2]) / setup.bet_sizes[0]
    deep = f", {_DEPTHS[bisect_right(_DEPTH_STARTS, depth)]} big blinds" * (setup.limit != "fixed-limit")
    return f"{setup.limit}, {seats}{deep}{', with antes' * _has_antes(setup)}"


def _has_antes(setup: Setup) -> bool:
    return any(post.kind in ("ante", "table-ante") for post in setup.posts)


def _reach(table: Table, seat: int) -> int:
    """The street total beyond which the seat has no chips, or nobody left could match it."""
    totals = [
        (bet + stack) * live for bet, stack, live in zip(table.bets, table.stacks, table.in_hand, strict=True)
    ]
    return min(totals[seat], sorted(totals)[-2])


def _size(table: Table, seat: int, to: int) -> int:
    if to >= _reach(table, seat):
        return ALL_IN
    return bisect_right(_SIZE_STARTS, (to - table.level) / max(1, table.pot + table.to_call))


class _Memory:
    """The betting so far."""

    def __init__(self, setup: Setup, unknown_stacks: bool) -> None:
        self._unknown_stacks = unknown_stacks
        seats = len(setup.stacks)
        self.street, self.board = 0, Cards()
        self.raises = [0] * 4
        self._last_raiser = [-1] * 4
        self._callers = 0  # of the last bet
        self._done: list[list[str]] = [[""] * 4 for _ in range(seats)]  # each seat's last action by street
        self._raised = [[0] * 4 for _ in range(seats)]
        self._order = [turn_after_flop(setup, seat) for seat in range(seats)]
        self._game = [seats == 2, setup.limit == "fixed-limit", _has_antes(setup)]
        self._dealt = [0.0] * 6

    def deal(self, street: int, board: Cards) -> None:
        self.street, self.board, self._callers = street, board, 0
        top, of_a_rank, of_a_suit, in_a_run, _ = texture(board)
        self._dealt = [street == 2, street == 3, (top - 9) / 3, of_a_rank - 1, of_a_suit - 2, in_a_run - 2]

    def note(self, move: Move) -> None:
        seat, street, action, _ = move
        self._done[seat][street] = action.kind
        self._callers += action.kind == "call"
        if action.is_aggressive:
            self.raises[street] += 1
            self._raised[seat][street] += 1
            self._last_raiser[street], self._callers = seat, 0

    def seen(self, table: Table, seat: int) -> list[float]:
        """Numbers of about 1 in size."""
        money = _money(table, seat, self._unknown_stacks)
        return [*self._game, *self._dealt, *self._place(table, seat), *money, *self._past(seat)]

    def _place(self, table: Table, seat: int) -> list[float]:
        order, raiser = self._order, self._last_raiser[self.street]
        behind = len(order) - 1 - seat
        later = sum(live and order[other] > order[seat] for other, live in enumerate(table.in_hand))
        raiser_behind = min(len(order) - 1 - raiser, 8) if raiser >= 0 else 3
        return [
            *(behind == place for place in range(4)),
            (min(behind, 8) - 2) / 2,
            later == 0,
            (min(table.live, 6) - 2) / 2,
            (raiser_behind - 3) / 2,
            raiser_behind < 2,
            raiser >= 0 and order[raiser] < order[seat],
        ]

    def _past(self, seat: int) -> list[float]:
        street, done, raised = self.street, self._done[seat], self._raised[seat]
        return [
            *(self.raises[street] > count for count in range(3)),
            min(self._callers, 3),
            done[street] == "check",
            done[street] == "call",
            raised[street] > 0,
            street > 0 and self._last_raiser[street - 1] == seat,
            street > 0 and not self.raises[street - 1],
            street > 1 and done[street - 1] == "call",
            street > 0 and self._last_raiser[0] == seat,
            street > 0 and self.raises[0] > 1,
            min(sum(raised[1:street]), 3),
            min(sum(self.raises[1:street]), 3) / 2,
        ]


def _money(table: Table, seat: int, unknown_stacks: bool) -> list[float]:
    blind, reach, to_call = table.setup.bet_sizes[0], _reach(table, seat), table.to_call
    pot = max(1, pot_within(table.pot, table.bets, reach))
    left = max(0, reach - table.bets[seat] - to_call)
    if unknown_stacks and left:  # their stand-ins are sized by the bets still to come
        left = max(pot, _USUAL_DEPTH * blind - (table.setup.stacks[seat] - table.stacks[seat]) - to_call)
    is_deep = table.setup.limit == "fixed-limit" and left > 0
    return [
        4 * to_call / (pot + to_call) - 1,
        min(log(1 + to_call / blind), 5) - 1,
        min(log(1 + pot / blind), 6) - 2,
        2 if is_deep else min(log(1 + left / (pot + to_call)), 4) - 2,
        left == 0,
    ]
