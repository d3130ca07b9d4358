"""From a reading to a `Spot`. What the picture lacks is asked for, or else named as a guess."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from tankfold.base.amounts import parse_amount, parse_amounts, scale_for, show_chips, to_chips
from tankfold.base.errors import InputError
from tankfold.cards.card import Hole, parse_board
from tankfold.game import spot_text
from tankfold.game.action import parse_actions
from tankfold.game.icm import parse_payouts
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table
from tankfold.vision.corrections import corrected
from tankfold.vision.history import Scene, guessed, replayed
from tankfold.vision.reading import Reading, SeatReading, describe

TYPED = ("hero", "board", "stacks", "blinds", "ante", "big-blind-ante", "actions", "payouts")
Given = Mapping[str, str]  # any of those, as for a spot

_NO_SMALL_BLIND = "nobody posted a small blind"


class Pictured(NamedTuple):
    spot: Spot
    assumptions: tuple[str, ...] = ()
    doubt: str = ""  # where the betting of earlier streets is a guess


def spot_in(reading: Reading, given: Given) -> Pictured:
    """The hero is seat 0. With `stacks`, only the cards come from the picture."""
    reading = corrected(reading, [f"{name}={given[name]}" for name in ("hero", "board") if name in given])
    if "stacks" in given:
        _require(reading, {"hero": reading.hero or None, "board": reading.board})
        fields = {name: text for name, text in given.items() if name != "hero"} | {"board": reading.board}
        parts = spot_text.read(reading.hero or "", fields, None)
        return Pictured(Spot.at(parts.table, parts.hole, parts.board, payouts=parts.payouts))
    _check(reading, given)
    hole, board = Hole.parse(reading.hero or ""), parse_board(reading.board or "")
    payouts = parse_payouts(given["payouts"]) if "payouts" in given else ()
    errors = []
    for (seats, oddity), other_ante in product(_seatings(reading), (False, True)):
        try:
            table, notes = _table(reading, seats, oddity != _NO_SMALL_BLIND, other_ante, given)
        except InputError as error:
            errors.append(error)
            continue
        labels = tuple(seat.label for seat in seats) * any(seat.label for seat in seats)
        notes += ["The image does not show for sure that it is your turn."] * (reading.hero_to_act is None)
        doubt = "the earlier betting is a guess" if board and "actions" not in given else ""
        if oddity:
            notes.append(
                f"The bets fit only if {oddity}. If that is not so, check the blinds and the dealer."
            )
        return Pictured(Spot.at(table, hole, board, payouts=payouts, labels=labels), tuple(notes), doubt)
    raise errors[0]


def _check(reading: Reading, given: Given) -> None:
    if reading.hero_to_act is False:
        raise InputError("it is not your turn in this image", hint="; if it is, add --set turn=yes")
    if reading.hero == "":
        raise InputError("you hold no cards in this image, so it is not your turn")
    fields: dict[str, object] = {
        "hero": reading.hero,
        "board": reading.board,
        "dealer_seat": reading.dealer_seat,
    }
    fields |= {"pot": reading.pot}
    for seat in reading.seats:
        fields |= {f"{seat.seat}.{name}": getattr(seat, name) for name in ("stack", "bet", "in_hand")}
    idle = [s.seat for s in reading.seats if s.seat and s.stack is None and not (s.in_hand or s.bet)]
    hint = "".join(f"; or --set {seat}=empty if nobody was dealt in there" for seat in idle[:1])
    if reading.board and "blinds" not in given:  # said now, to spare the user another try
        hint += ". After the flop, --blinds SB/BB is needed too"
    _require(reading, fields, hint)
    if len(numbers := [seat.seat for seat in reading.seats]) < 2 or 0 not in numbers:
        raise InputError(
            "the image does not show your seat and another", hint="; give --stacks and --actions"
        )


def _require(reading: Reading, fields: Mapping[str, object], hint: str = "") -> None:
    if unknown := [name for name, value in fields.items() if value is None]:
        flags = " ".join(f"--set {name}=..." for name in unknown)
        raise InputError(
            f"the image leaves unsure: {', '.join(_with_cause(name, reading) for name in unknown)}",
            hint=f". Add {flags}{hint}",
        )


def _with_cause(field: str, reading: Reading) -> str:
    subject = describe(field)
    causes = [text.removeprefix(subject) for text in reading.warnings if text.startswith(f"{subject} is ")]
    return subject + "".join(f" (it{cause})" for cause in causes[:1])


def _seatings(reading: Reading) -> Iterator[tuple[list[SeatReading], str]]:
    """The players in preflop order: as usual, and then the odd cases, each with what is odd."""
    dealer = reading.dealer_seat or 0
    seats = [seat for seat in reading.seats if seat.stack or seat.bet or seat.in_hand]
    seats.sort(key=lambda seat: (seat.seat <= dealer, seat.seat))  # the dealer is last
    yield _preflop_order(seats), ""
    if not reading.board:
        if len(seats) > 2:
            yield seats[1:] + seats[:1], _NO_SMALL_BLIND
        for _ in range(2):  # those after the button who posted nothing sit out
            seats = [seat for at, seat in enumerate(seats) if at > 1 or seat.bet or seat.in_hand]
        if len(seats) > 2:
            yield _preflop_order(seats), "a player after the button sits out"


def _preflop_order(seats: list[SeatReading]) -> list[SeatReading]:
    return seats[::-1] if len(seats) == 2 else seats[2:] + seats[:2]


def _table(
    reading: Reading, seats: list[SeatReading], has_small_blind: bool, other_ante: bool, given: Given
) -> tuple[Table, list[str]]:
    if len(seats) < 2 or not any(seat.seat == 0 and seat.in_hand and seat.stack for seat in seats):
        raise InputError("you are all-in or out of the hand in this image, so it is not your turn")
    actions = parse_actions(given.get("actions", ""))
    antes = [parse_amount(given.get(name, 0), name) for name in ("ante", "big-blind-ante")]
    stacks, bets = ([_exact(getattr(seat, name)) for seat in seats] for name in ("stack", "bet"))
    blinds = parse_amounts(given["blinds"], "blinds") if "blinds" in given else []
    pot, sizes = _exact(reading.pot), [action.amount for action in actions if action.amount]
    scale = scale_for([*antes, *stacks, *bets, *blinds, pot, *sizes])

    def chips(amounts: list[Decimal]) -> list[int]:
        return [to_chips(amount, scale) for amount in amounts]

    hero, street = [seat.seat for seat in seats].index(0), BOARD_SIZES.index(len(reading.board or "") // 2)
    scene = Scene(chips(stacks), chips(bets), [bool(s.in_hand) for s in seats], hero, street, *chips([pot]))
    ante, table_ante = chips(antes)
    notes: list[str] = []
    if not (ante or table_ante or street) and scene.middle > 0:
        ante, table_ante, notes = _antes(scene, other_ante, scale)
    levels = chips(blinds) or _blinds(scene, scale)
    stakes = Setup.standard([1] * len(seats), levels, ante=ante, big_blind_ante=table_ante, scale=scale)
    if not has_small_blind:
        posts = tuple(post for post in stakes.posts if post.kind != "small-blind")
        stakes = replace(stakes, button=len(seats) - 2, posts=posts)
    if "actions" in given:
        return replayed(scene, stakes, actions), notes
    if (table := guessed(scene, stakes)) is None:
        raise InputError(
            f"no betting with blinds of {show_chips(levels[0], scale)}/{show_chips(levels[1], scale)} leads "
            "to the bets in the image and your turn",
            hint="; check --blinds, --ante and what tankfold scan reads",
        )
    if street:
        notes.append(
            "An image does not show the earlier streets, so their betting is made up to fit the pot. "
            "Give the actions to replace it."
        )
    if table.setup.bonus > len(seats):
        notes.append(f"{show_chips(table.setup.bonus, scale)} of the pot is counted as dead money.")
    return table, notes


def _exact(amount: float | None) -> Decimal:
    return Decimal(str(amount or 0))


def _antes(scene: Scene, other_kind: bool, scale: int) -> tuple[int, int, list[str]]:
    """Before the flop, what lies in the middle is antes: of the likelier kind, or else of the other."""
    each, odd = divmod(scene.middle, len(scene.bets))
    by_one = bool(odd) or (scene.middle == scene.bets[-1]) != other_kind
    whose = "the big blind's ante" if by_one else "antes from everyone"
    note = f"The {show_chips(scene.middle, scale)} in the middle is taken to be {whose}."
    return (0, scene.middle, [note]) if by_one else (each, 0, [note])


def _blinds(scene: Scene, scale: int) -> list[int]:
    """The bets of the blinds are the blinds only if neither has acted or is short."""
    small, big = scene.bets[-2:]
    has_option = scene.hero == len(scene.bets) - 1 and big == max(scene.bets)
    if not scene.street and big and scene.stacks[-1]:
        if has_option:
            return [small if 0 < small < big and not scene.in_hand[-2] else big // 2, big]
        if not scene.bets[scene.hero] and 0 < small <= big and scene.stacks[-2]:
            return [small, big]
    likely = not scene.street and 0 < small < big <= 3 * small
    hint = (
        f"{show_chips(small, scale)}/{show_chips(big, scale)}, if these are not raises" if likely else "SB/BB"
    )
    raise InputError("the image does not show the blinds for sure", hint=f"; add --blinds {hint}")
