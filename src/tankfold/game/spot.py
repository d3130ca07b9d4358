"""What the player to act can know, and its text form."""

from collections.abc import Iterable, Sequence
from typing import Self

from tankfold.base.amounts import Amount
from tankfold.base.errors import InputError, quote
from tankfold.cards.card import Cards, Hole, require_distinct
from tankfold.game import spot_text
from tankfold.game.action import STREETS, Action, Move
from tankfold.game.setup import Limit, Setup
from tankfold.game.state import OFFSET
from tankfold.game.table import Table

BOARD_SIZES = (0, 3, 4, 5)
_ACTOR, _STREET, _POT, _LEVEL = (OFFSET[name] for name in ("actor", "street", "pot", "level"))
_TO_CALL, _MIN_TO, _MAX_TO = (OFFSET[name] for name in ("to_call", "min_to", "max_to"))
_STACK, _BET, _PLAYING = (OFFSET[name] for name in ("stack", "bet", "playing"))
_FOLD, _CHECK = Action("fold"), Action("check")
_new = tuple.__new__  # makes a named tuple in a third of the time
MAX_LABELS = 7000  # characters in all, which still fit the text form when they are percent-encoded


def _check_labels(text: str) -> None:
    if len(text) > MAX_LABELS or any("\ud800" <= letter <= "\udfff" for letter in text):
        raise InputError(f"labels are text of at most {MAX_LABELS:,} characters in all, unlike {quote(text)}")


class Spot:
    """A decision. It holds no other player's cards and no card still to come, and cannot be changed.

    Seats count from 0 in preflop order, so the big blind is last. Amounts are whole chips, `scale` of them
    to one unit of the source. `str()` gives text that `parse` reads back.
    """

    # A match makes one for every decision of a Python bot, so the rest is read from the engine's words
    # only when it is asked for.
    __slots__ = ("_board", "_hole", "_labels", "_moves", "_payouts", "_setup", "_words")

    def __init__(
        self,
        hole: Hole,
        board: Cards,
        setup: Setup,
        moves: tuple[Move, ...],
        payouts: tuple[float, ...],
        labels: tuple[str, ...],
        state: bytes,
    ) -> None:
        self._hole, self._board, self._setup = hole, board, setup
        self._moves, self._payouts, self._labels = moves, payouts, labels
        self._words = memoryview(state).cast("q")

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
        if labels:
            _check_labels("".join(labels))
        require_distinct(hole, board)
        return cls(hole, board, table.setup, tuple(table.moves), payouts, labels, table.snapshot())

    @property
    def hole(self) -> Hole:
        return self._hole

    @property
    def board(self) -> Cards:
        return self._board

    @property
    def setup(self) -> Setup:
        return self._setup

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._moves

    @property
    def payouts(self) -> tuple[float, ...]:
        """Prizes from first place down, if every stack left is at this table."""
        return self._payouts

    @property
    def labels(self) -> tuple[str, ...]:
        """A note on each seat's player, if there are any."""
        return self._labels

    @property
    def seat(self) -> int:
        return self._words[_ACTOR]

    @property
    def street(self) -> int:
        return self._words[_STREET]

    @property
    def pot(self) -> int:
        return self._words[_POT]

    @property
    def to_call(self) -> int:
        return self._words[_TO_CALL]

    @property
    def min_to(self) -> int:
        return self._words[_MIN_TO]

    @property
    def max_to(self) -> int:
        """0 when no bet or raise is allowed."""
        return self._words[_MAX_TO]

    @property
    def stacks(self) -> tuple[int, ...]:
        """What each seat has behind."""
        return tuple(self._words[_STACK : _STACK + len(self._setup.stacks)])

    @property
    def bets(self) -> tuple[int, ...]:
        """On this street."""
        return tuple(self._words[_BET : _BET + len(self._setup.stacks)])

    @property
    def in_hand(self) -> tuple[bool, ...]:
        return tuple(map(bool, self._words[_PLAYING : _PLAYING + len(self._setup.stacks)]))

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
        return _FOLD

    def check_or_fold(self) -> Action:
        return _FOLD if self._words[_TO_CALL] else _CHECK

    def check_or_call(self) -> Action:
        words = self._words
        to_call = words[_TO_CALL]
        return _new(Action, ("call", words[_BET + words[_ACTOR]] + to_call)) if to_call else _CHECK

    def raise_to(self, chips: int) -> Action:
        """A bet or raise to this street total, moved into the legal limits; a call if none is allowed."""
        words = self._words
        least, most, to = words[_MIN_TO], words[_MAX_TO], int(chips)
        if not most:
            return self.check_or_call()
        return _new(Action, ("raise" if words[_LEVEL] else "bet", least if to < least else min(to, most)))

    def all_in(self) -> Action:
        """As many chips as the rules allow: the largest raise, or a call where there is none."""
        return self.raise_to(self.max_to)

    def _given(self) -> tuple[object, ...]:
        return self._hole, self._board, self._setup, self._moves, self._payouts, self._labels

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spot) and self._given() == other._given()

    def __hash__(self) -> int:
        return hash(self._given())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (*self._given(), self._words.tobytes())

    def __str__(self) -> str:
        return spot_text.write(
            spot_text.Parts(self.table(), self.hole, self.board, self.payouts, self.labels)
        )

    def __repr__(self) -> str:
        return f"Spot.parse({str(self)!r})"
