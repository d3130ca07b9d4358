"""A played hand as the steps of a replayer."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from tankfold.base.amounts import to_units
from tankfold.cards.card import Cards
from tankfold.cards.evaluator import describe, evaluate
from tankfold.game.action import STREETS, Move
from tankfold.game.hand import Hand
from tankfold.game.spot import BOARD_SIZES
from tankfold.game.table import Table
from tankfold.web.api.review.shapes import Step
from tankfold.web.views import TableView, table_view


class Replay:
    """Other players' cards stay hidden until the betting is over."""

    def __init__(self, hand: Hand, hero: int) -> None:
        self._hand, self._hero, self._table = hand, hero, Table(hand.setup)
        self._street, self._board = 0, Cards()
        self._holes = {hero: hole} if (hole := hand.players[hero].hole) else {}

    def steps(self) -> Iterator[Step]:
        yield _step("deal", "Cards dealt", self._view())
        turns = count()
        for move in self._hand.moves:
            yield from self._deal(move.street)
            yield self._act(move, next(turns) if move.seat == self._hero else None)
        if self._table.live > 1:
            yield from self._showdown()
        yield self._payout()

    def _view(self) -> TableView:
        names = [player.name for player in self._hand.players]
        view = table_view(self._table, self._board, self._holes, self._hero, names)
        view.street = STREETS[self._street]
        return view

    def _collected(self) -> TableView:
        view = self._view()
        for seat in view.seats:
            seat.bet, seat.last = 0, seat.last if seat.last in ("fold", "all-in") else ""
        return view

    def _deal(self, street: int) -> Iterator[Step]:
        while self._street < street and len(self._hand.board) >= BOARD_SIZES[self._street + 1]:
            self._street += 1
            self._board = Cards(self._hand.board[: BOARD_SIZES[self._street]])
            yield _step("street", STREETS[self._street].capitalize(), self._collected())

    def _act(self, move: Move, turn: int | None) -> Step:
        before, scale, (kind, to) = self._view(), self._hand.setup.scale, move.action
        added = to - self._table.bets[move.seat] if to else 0
        self._table.replay(move)
        view = before
        if turn is None:
            # The engine has already gathered the bets if this closed the street, so start from before.
            after, seat = self._view(), before.seats[move.seat]
            view.pot, view.actor = before.pot + to_units(added, scale), move.seat
            seat.stack, seat.bet = after.seats[move.seat].stack, to_units(to, scale) if to else seat.bet
            seat.in_hand, seat.last = kind != "fold", "all-in" if move.all_in else kind
        text = "all-in" if move.all_in and kind != "call" else "raise to" if kind == "raise" else kind
        amount = to_units(added if kind == "call" else to, scale) if to else None
        return Step(kind="move", seat=move.seat, text=text, amount=amount, table=view, turn=turn)

    def _showdown(self) -> Iterator[Step]:
        live = {s: p.hole for s, p in enumerate(self._hand.players) if p.hole and self._table.in_hand[s]}
        self._holes |= live
        yield _step("show", "Showdown", self._collected())
        yield from self._deal(len(STREETS) - 1)
        for run, board in enumerate(self._hand.boards, 1):
            self._board = board
            if run > 1:
                yield _step("street", f"Board {run}", self._collected())
            for seat, hole in live.items() if len(self._board) == BOARD_SIZES[-1] else ():
                view = self._collected()
                view.actor = seat
                yield _step("show", f"has {describe(evaluate(hole + self._board))}", view, seat)

    def _payout(self) -> Step:
        view, setup = self._collected(), self._hand.setup
        view.pot, view.actor = 0, None
        for seat, start, net in zip(view.seats, setup.stacks_in_play, self._hand.net, strict=True):
            seat.stack, seat.last = to_units(start + net, setup.scale), "" if seat.in_hand else "fold"
        return _step("win", "Payout", view)


def _step(
    kind: Literal["deal", "street", "show", "win"], text: str, table: TableView, seat: int | None = None
) -> Step:
    return Step(kind=kind, seat=seat, text=text, amount=None, table=table, turn=None)
