"""A hand's actions, from pictures of the hero's turns alone.

Between two of those turns every other player acts at most once on a street, since a raise brings the turn
back to the hero. The stacks, the bets and who still has cards therefore tell what each of them did.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from tankfold.arena.records import LETTERS
from tankfold.base.errors import InputError
from tankfold.cards.card import Cards, Hole, require_distinct
from tankfold.game.action import Action
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table
from tankfold.vision.betting import search
from tankfold.vision.reading import Reading, SeatReading

HERO = 0  # the chair
_NO_PLAY = "no play leads to the chips shown"


class Doubt(Exception):
    """The reading is incomplete, or no play leads to it."""


class Chair(NamedTuple):
    stack: int
    bet: int
    in_hand: bool


class Sight(NamedTuple):
    """A reading that has all that a spot needs."""

    hole: Hole
    board: Cards
    dealer: int | None  # PokerTH shows no button if it is due to a player who has just gone out
    pot: float | None  # like the amount on the call button, it only confirms the rest
    to_call: float | None
    chairs: dict[int, Chair]  # those that were dealt in, clockwise

    @classmethod
    def of(cls, reading: Reading) -> Self:
        hero, board, dealer = reading.hero, reading.board, reading.dealer_seat
        if not hero or board is None:
            raise Doubt("cannot read the board" if hero else "cannot read the hero's cards")
        chairs = {seat.seat: _chair(seat) for seat in sorted(reading.seats, key=lambda seat: seat.seat)}
        chairs = {number: chair for number, chair in chairs.items() if any(chair)}
        try:
            hole, cards = Hole.parse(hero), Cards.parse(board)
            require_distinct(hole, cards)
        except InputError as error:
            raise Doubt(str(error)) from None
        if len(cards) not in BOARD_SIZES or len(chairs) < 2 or not {HERO, dealer or HERO} <= chairs.keys():
            raise Doubt("a seat or a card of the board is missing")
        return cls(hole, cards, dealer, reading.pot, reading.to_call, chairs)


def _chair(seat: SeatReading) -> Chair:
    if seat.stack is None or seat.bet is None or seat.in_hand is None:
        raise Doubt(f"cannot read the chips or cards of seat {seat.seat}")
    return Chair(round(seat.stack), round(seat.bet), seat.in_hand)


def is_check_free(reading: Reading) -> bool:
    """Even a doubtful reading may show that much."""
    bets = {seat.seat: seat.bet for seat in reading.seats}
    known = [bet for bet in bets.values() if bet is not None]
    if reading.to_call == 0:
        return max(known, default=0) <= (bets.get(HERO) or 0)
    return len(known) == len(bets) > 1 and bets.get(HERO) == max(known)


@dataclass(frozen=True, slots=True)
class Progress:
    """A hand as far as it is known."""

    sight: Sight  # the latest
    chairs: tuple[int, ...]  # by the engine's seats
    table: Table

    @property
    def spot(self) -> Spot:
        labels = tuple(LETTERS[chair] for chair in self.chairs)
        return Spot.at(self.table, self.sight.hole, self.sight.board, labels=labels)

    def after(self, action: Action) -> Self:
        table = self.table.copy()
        table.act(action)
        return replace(self, table=table)


def rebuild(sight: Sight, before: Progress | None) -> Progress:
    """The hand at the hero's turn: either `before` went on, or a new one began. Raises Doubt."""
    if before and _is_same_deal(before, sight) and (found := _continued(before, sight)):
        return found
    if sight.board:
        is_known = before and _is_same_deal(before, sight)
        raise Doubt(_NO_PLAY if is_known else "the start of this hand was not seen")
    starts = [start for dealer in _dealers(sight, before) if (start := _opening(sight, dealer, before))]
    fits = [found for start in starts if (found := _continued(start, sight))]
    if len(fits) != 1:
        raise Doubt(_NO_PLAY if starts and not fits else "the screen does not show the blinds")
    return fits[0]


def _continued(start: Progress, sight: Sight) -> Progress | None:
    table = _search(start.table, start.chairs, sight) or _search(_loosened(start.table), start.chairs, sight)
    return Progress(sight, start.chairs, table) if table else None


def _is_same_deal(before: Progress, sight: Sight) -> bool:
    last = before.sight
    if last.chairs.keys() != sight.chairs.keys() or not before.table.in_hand[before.chairs.index(HERO)]:
        return False
    return (last.hole, last.dealer, *last.board) == (
        sight.hole,
        sight.dealer,
        *sight.board[: len(last.board)],
    )


def _dealers(sight: Sight, before: Progress | None) -> list[int]:
    """Who may act last. A button that is not shown has passed to the last small blind's empty chair."""
    if sight.dealer is not None:
        return [sight.dealer]
    if before and (empty := before.chairs[-2]) not in sight.chairs:
        return [max(chair for chair in sight.chairs if chair < empty)]
    return list(sight.chairs)


def _opening(sight: Sight, dealer: int, before: Progress | None) -> Progress | None:
    ring = list(sight.chairs)
    first = (ring.index(dealer) + (3 if len(ring) > 2 else 0)) % len(ring)
    chairs = (*ring[first:], *ring[:first])
    seats = [sight.chairs[chair] for chair in chairs]
    big = _big_blind(seats[-2], seats[-1], sight, before)
    stacks = [seat.stack + seat.bet for seat in seats]
    if big < 2 or big % 2 or min(stacks) <= 0:
        return None
    setup = Setup.standard(stacks, (big // 2, big))
    return Progress(sight, chairs, Table(setup))


def _big_blind(small: Chair, big: Chair, sight: Sight, before: Progress | None) -> int:
    """At the hero's first turn the big blind has not acted, nor has the small unless the hero is the big.

    It is 0 if two all-ins hide it, and no earlier hand tells.
    """
    if big.stack:
        return big.bet
    if small.stack:
        return 2 * small.bet
    hero, most = sight.chairs[HERO], max(chair.bet for chair in sight.chairs.values())
    if sight.to_call and most < sight.to_call < hero.stack:
        return round(sight.to_call)  # nobody has come in, and a call is a whole big blind
    if before is None:
        return 0
    known = before.table.setup.big_blind
    return known if max(2 * small.bet, big.bet) <= known else 2 * known


def _loosened(table: Table) -> Table:
    """PokerTH's own players sometimes bet less than the rules allow."""
    loose = Table(replace(table.setup, min_raise=1))
    for move in table.moves:
        loose.replay(move)
    return loose


def _search(start: Table, chairs: tuple[int, ...], sight: Sight) -> Table | None:
    """Play on until the table looks like the sight."""
    street, hero = BOARD_SIZES.index(len(sight.board)), chairs.index(HERO)
    shown = [sight.chairs[chair] for chair in chairs]

    def choices(table: Table, seat: int) -> Iterable[Action]:
        if table.street > street or (table.street, seat) == (street, hero):
            return ()
        return _candidates(table, seat, shown[seat], table.street == street)

    def is_goal(table: Table) -> bool:
        return (table.street, table.actor) == (street, hero) and _looks_like(table, hero, shown, sight)

    return search(start, choices, is_goal)


def _candidates(table: Table, seat: int, shown: Chair, is_last_street: bool) -> Iterator[Action]:
    """The likelier first. The hero gets here only where a doubtful turn was checked."""
    if is_last_street and shown.bet > table.level and table.max_to:
        yield table.bet_or_raise(shown.bet)
    if table.stacks[seat] - table.to_call >= shown.stack:
        yield table.check_or_call()
    if not shown.in_hand and table.stacks[seat] == shown.stack:
        yield Action("fold")


def _looks_like(table: Table, hero: int, shown: list[Chair], sight: Sight) -> bool:
    """PokerTH lets a player put in more than anybody can match, which the engine knows as a call."""
    totals = [stack + bet for stack, bet in zip(table.stacks, table.bets, strict=True)]
    for seat, (chair, bet) in enumerate(zip(shown, table.bets, strict=True)):
        if (chair.stack + chair.bet, chair.in_hand) != (totals[seat], table.in_hand[seat]):
            return False
        rivals = [total for other, total in enumerate(totals) if other != seat and table.in_hand[other]]
        if chair.bet != bet and not chair.bet > bet >= max(rivals):
            return False
    if sight.to_call not in (None, min(table.level - table.bets[hero], table.stacks[hero])):
        return False
    return sight.pot in (None, table.pot - sum(table.bets) + sum(chair.bet for chair in shown))
