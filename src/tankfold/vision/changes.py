"""What cannot happen between two pictures of one table. A field that is not sure proves nothing."""

from collections.abc import Iterator
from dataclasses import replace

from tankfold.vision.reading import Reading, SeatReading

_MOST_RAKE = 0.1  # of the pot, which some sites take street by street
_ROUNDING = 1e-6

Fault = tuple[str, str]  # the rule, and what breaks it


def is_same_hand(before: Reading, after: Reading) -> bool:
    """Two of the hero's cards, the button and the board must say so; or before the flop, the first two."""
    signs = [
        bool(before.hero) and before.hero == after.hero,
        before.dealer_seat is not None and before.dealer_seat == after.dealer_seat,
        bool(before.board and after.board) and (before.board or "")[:6] == (after.board or "")[:6],
    ]
    if before.board and after.board == "":
        return bool(signs[0] and signs[1] and after.hero_to_act)
    unknown = not (before.hero and after.hero) or None in (before.dealer_seat, after.dealer_seat)
    return sum(signs) >= 2 or (unknown and signs[2])


def merged(before: Reading, after: Reading) -> Reading:
    """The later reading of a hand, with the cards and the button that only the earlier was sure of."""
    return replace(
        after,
        hero=after.hero or before.hero,
        board=before.board if after.board is None else after.board,
        dealer_seat=before.dealer_seat if after.dealer_seat is None else after.dealer_seat,
    )


def faults(before: Reading, after: Reading) -> Iterator[Fault]:
    """Of two readings of the same hand."""
    if before.hero and after.hero and before.hero != after.hero:
        yield "cards-changed", f"the hero's cards change from {before.hero} to {after.hero} within a hand"
    if before.board and after.board is not None and not after.board.startswith(before.board):
        yield "board-changed", f"the board changes from {before.board} to {after.board or 'none'}"
    if None not in (before.dealer_seat, after.dealer_seat) and before.dealer_seat != after.dealer_seat:
        yield (
            "button-moved",
            f"the button moves from seat {before.dealer_seat} to {after.dealer_seat} within a hand",
        )
    if _is_running(before) and _is_running(after):
        earlier = {seat.seat: seat for seat in before.seats}
        for seat in after.seats:
            if seat.seat in earlier:
                yield from _seat_faults(earlier[seat.seat], seat, before.board == after.board is not None)
        yield from _chip_faults(before, after)


def _is_running(reading: Reading) -> bool:
    """Once the betting is over, chips go back and to the winners, and folded cards may be shown."""
    can_bet = sum(bool(seat.in_hand and seat.stack) for seat in reading.seats)
    return bool(
        reading.hero_to_act or (reading.board is not None and len(reading.board) < 10 and can_bet > 1)
    )


def _seat_faults(before: SeatReading, after: SeatReading, same_street: bool) -> Iterator[Fault]:
    if before.in_hand is False and after.in_hand:
        yield "unfolded", f"seat {after.seat} is back in the hand after folding"
    if before.stack is not None and (after.stack or 0) > before.stack and before.in_hand and after.in_hand:
        yield (
            "stack-grew",
            f"seat {after.seat}'s stack grows from {before.stack:,.12g} to {after.stack:,.12g} within a hand",
        )
    if same_street and after.in_hand and after.bet and after.bet < (before.bet or 0):
        yield "bet-shrank", f"seat {after.seat}'s bet shrinks from {before.bet:,.12g} to {after.bet:,.12g}"


def _chip_faults(before: Reading, after: Reading) -> Iterator[Fault]:
    """The pot must grow by what the stacks lose. Who has folded may leave, or buy more."""
    earlier = {seat.seat: seat for seat in before.seats if seat.in_hand is not False}
    later = {seat.seat: seat.stack for seat in after.seats}
    stacks = [(seat.stack, later.get(number)) for number, seat in earlier.items()]
    if before.pot is None or after.pot is None or not stacks:
        return
    if all(first is not None and second is not None for first, second in stacks):
        paid = sum((first or 0) - (second or 0) for first, second in stacks)
        rake = _MOST_RAKE * (before.pot + paid) * (before.board != after.board)
        if not -rake - _ROUNDING <= after.pot - before.pot - paid <= _ROUNDING:
            yield (
                "chips",
                f"the pot changes by {round(after.pot - before.pot, 6):+,.12g} "
                f"while the stacks change by {0 - round(paid, 6):+,.12g}",
            )
