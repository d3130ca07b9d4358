"""What the player to act can know, and its text form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from tankfold.base.amounts import Amount
from tankfold.base.errors import InputError
from tankfold.cards.card import Cards, Hole, require_distinct
from tankfold.game import spot_text
from tankfold.game.action import STREETS, Action, ActionKind, Move
from tankfold.game.setup import Limit, Setup
from tankfold.game.table import Table

BOARD_SIZES = (0, 3, 4, 5)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Spot:
    """A decision. It holds no other player's cards and no card still to come.

    Seats count from 0 in preflop order, so the big blind is last. Amounts are whole chips, `scale` of them
    to one unit of the source. `str()` gives text that `parse` reads back.
    """

    hole: Hole
    board: Cards
    setup: Setup
    moves: tuple[Move, ...]
    payouts: tuple[float, ...] = ()  # prizes from first place down, if every stack left is at this table
    labels: tuple[str, ...] = ()  # a note on each seat's player, if there are any

    # What the engine makes of the above.
    seat: int
    street: int
    pot: int
    to_call: int
    min_to: int
    max_to: int  # 0 when no bet or raise is allowed
    stacks: tuple[int, ...]  # behind
    bets: tuple[int, ...]  # on this street
    in_hand: tuple[bool, ...]

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        stacks: str | Iterable[Amount] | None = None,
        blinds: str | Iterable[Amount] | None = None,
        ante: Amount | None = None,
        big_blind_ante: Amount | None = None,
        actions: str | None = None,
        board: str | None = None,
        payouts: str | Iterable[Amount] | None = None,
        limit: Limit | None = None,
        labels: Sequence[str] | None = None,
    ) -> Self:
        """From two cards and keywords in the source's unit, or from the whole text form of a spot."""
        given = {"stacks": stacks, "blinds": blinds, "ante": ante, "big-blind-ante": big_blind_ante}
        given |= {"actions": actions, "board": board, "payouts": payouts, "limit": limit}
        parts = spot_text.read(text, given, labels)
        return cls.at(parts.table, parts.hole, parts.board, payouts=parts.payouts, labels=parts.labels)

    @classmethod
    def at(
        cls,
        table: Table,
        hole: Hole,
        board: Cards,
        *,
        payouts: tuple[float, ...] = (),
        labels: tuple[str, ...] = (),
    ) -> Self:
        """The spot of the player to act at a table."""
        if table.actor is None:
            raise InputError("the betting is over after these actions, so nobody has a decision")
        if len(board) != BOARD_SIZES[table.street]:
            street = f"on the {STREETS[table.street]}" if table.street else "before the flop"
            size = BOARD_SIZES[table.street]
            raise InputError(f"the actions end {street}, where the board has {size} cards, not {len(board)}")
        if len(labels) not in (0, len(table.stacks)):
            raise InputError(f"labels need one entry for each of the {len(table.stacks)} seats")
        require_distinct(hole, board)
        return cls(
            hole=hole,
            board=board,
            setup=table.setup,
            moves=tuple(table.moves),
            payouts=payouts,
            labels=labels,
            seat=table.actor,
            street=table.street,
            pot=table.pot,
            to_call=table.to_call,
            min_to=table.min_to,
            max_to=table.max_to,
            stacks=table.stacks,
            bets=table.bets,
            in_hand=table.in_hand,
        )

    def table(self) -> Table:
        """A new table at this point of the hand, on which to try actions."""
        table = Table(self.setup)
        for move in self.moves:
            table.replay(move)
        return table

    @property
    def scale(self) -> int:
        return self.setup.scale

    @property
    def opponents(self) -> tuple[int, ...]:
        """The other seats still in the hand."""
        return tuple(seat for seat, live in enumerate(self.in_hand) if live and seat != self.seat)

    @property
    def effective_stack(self) -> int:
        """The most that this player can lose in the hand, counted from its start."""
        starts = self.setup.stacks
        most = min(starts[self.seat], max(starts[seat] for seat in self.opponents))
        return min(most, self.setup.cap or most)

    def fold(self) -> Action:
        return Action("fold")

    def check_or_fold(self) -> Action:
        return Action("fold" if self.to_call else "check")

    def check_or_call(self) -> Action:
        return Action("call", self.bets[self.seat] + self.to_call) if self.to_call else Action("check")

    def raise_to(self, chips: int) -> Action:
        """A bet or raise to this street total, moved into the legal limits; a call if none is allowed."""
        if not self.max_to:
            return self.check_or_call()
        kind: ActionKind = "raise" if self.to_call or any(self.bets) else "bet"
        return Action(kind, max(self.min_to, min(int(chips), self.max_to)))

    def all_in(self) -> Action:
        """As many chips as the rules allow: the largest raise, or a call where there is none."""
        return self.raise_to(self.max_to)

    def __str__(self) -> str:
        return spot_text.write(
            spot_text.Parts(self.table(), self.hole, self.board, self.payouts, self.labels)
        )

    def __repr__(self) -> str:
        return f"Spot.parse({str(self)!r})"
