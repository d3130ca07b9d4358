"""A hand in lines of plain text. It names no cards but those of a spot, the board and a showdown."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from tankfold.base.amounts import show_chips
from tankfold.cards.card import NAMES, Cards
from tankfold.cards.evaluator import describe, evaluate
from tankfold.features.position import positions
from tankfold.features.price import pot_odds, pot_within
from tankfold.game.action import STREETS, Move
from tankfold.game.hand import Hand
from tankfold.game.setup import Setup
from tankfold.game.spot import BOARD_SIZES, Spot
from tankfold.game.table import Table

YOU = "You"

EventKind = Literal["deal", "post", "move", "street", "show", "return", "win"]


class Event(NamedTuple):
    kind: EventKind
    seat: int | None
    text: str  # what follows the player's name
    chips: int = 0  # that a seat takes from the pots


def signed(count: int, scale: int) -> str:
    return "+" * (count > 0) + show_chips(count, scale)


def spaced(cards: Iterable[int]) -> str:
    return " ".join(NAMES[card] for card in cards)


def stakes(setup: Setup) -> str:
    small, big = show_chips(setup.small_blind, setup.scale), show_chips(setup.big_blind, setup.scale)
    ante = max((post.chips for post in setup.posts if post.kind == "ante"), default=0)
    return f"blinds {small}/{big}" + f", ante {show_chips(ante, setup.scale)}" * bool(ante)


def deal_event(seat: int, hole: Iterable[int]) -> Event:
    return Event("deal", seat, f"are dealt {spaced(sorted(hole, reverse=True))}")


def story(setup: Setup, moves: Sequence[Move], board: Cards, names: Sequence[str]) -> list[str]:
    """The blinds, actions and streets in order. Later in the hand, the list only grows at its end."""
    return _lines(betting_events(setup, moves, board, names), setup, names)


def betting_events(
    setup: Setup, moves: Sequence[Move], board: Cards, names: Sequence[str]
) -> Iterator[Event]:
    street, level = 0, [0] * len(names)  # each seat's total on the street, so that a call shows what it adds
    for seat, kind, paid in setup.paid_posts:
        if kind != "ante":
            level[seat] += paid
            yield Event("post", seat, f"{_verb('post', names[seat])} {show_chips(paid, setup.scale)}")
    for seat, now, (action, to), is_all_in in moves:
        if now > street:
            street, level = now, [0] * len(names)
            yield _street(now, board)
        amount = show_chips(to - level[seat] * (action == "call"), setup.scale)
        size = f" {'to ' * (action == 'raise')}{amount}" if to else ""
        yield Event("move", seat, f"{_verb(action, names[seat])}{size}{', all-in' * is_all_in}")
        level[seat] = to or level[seat]
    for now in range(street + 1, BOARD_SIZES.index(len(board)) + 1):
        yield _street(now, board)


def table(spot: Spot, names: Sequence[str]) -> list[str]:
    """The seats, the cards and the price, for the player to act."""
    scale, rows = spot.scale, [("", "", "Stack", "Bet", "")]
    for seat, position in enumerate(positions(spot.setup)):
        stack, bet = spot.stacks[seat], spot.bets[seat]
        note = (
            "to act" if seat == spot.seat else "folded" if not spot.in_hand[seat] else "all-in" * (not stack)
        )
        rows.append(
            (position, names[seat], show_chips(stack, scale), show_chips(bet, scale) if bet else "", note)
        )
    cards = f"Hand   {spaced(sorted(spot.hole, reverse=True))}"
    if spot.board:
        cards += f"  ({holding(spot)})"
    pot = f"Pot    {show_chips(spot.pot, scale)}"
    if spot.to_call:
        pot += f", {show_chips(spot.to_call, scale)} to call (pot odds {price(spot):.0%})"
    return [*_columns(rows, "<<>><"), "", *[f"Board  {spaced(spot.board)}"] * bool(spot.board), cards, pot]


def result(hand: Hand, names: Sequence[str]) -> list[str]:
    """The showdown, and what each player takes from the pots."""
    events = list(result_events(hand, names))
    return ["Showdown"] * any(event.kind == "show" for event in events) + _lines(events, hand.setup, names)


def result_events(hand: Hand, names: Sequence[str]) -> Iterator[Event]:
    strengths = [0] * len(names)
    for seat, (_, _, hole, showed) in enumerate(hand.players):
        if showed and hole:
            strengths[seat] = evaluate(hole + hand.board)
            cards = spaced(sorted(hole, reverse=True))
            yield Event("show", seat, f"{_verb('show', names[seat])} {cards}: {describe(strengths[seat])}")
    end = Table(hand.setup)
    for move in hand.moves:
        end.replay(move)
    paid = end.settle([strengths] if end.live > 1 else ())
    takings: list[tuple[EventKind, str, tuple[int, ...], str]] = [
        ("return", "take", paid.returned, " back, uncalled"),
        ("win", "win", paid.won, ""),
    ]
    for kind, verb, amounts, tail in takings:
        for seat, chips in enumerate(amounts):
            if chips:
                text = f"{_verb(verb, names[seat])} {show_chips(chips, hand.setup.scale)}{tail}"
                yield Event(kind, seat, text, chips)


def holding(spot: Spot) -> str:
    """The best five cards in words; nothing before the flop."""
    return describe(evaluate(spot.hole + spot.board)) if spot.board else ""


def price(spot: Spot) -> float:
    """The pot odds, without what others have put in beyond the call. Earlier streets are matched."""
    return pot_odds(spot.to_call, pot_within(spot.pot, spot.bets, spot.bets[spot.seat] + spot.to_call))


def _lines(events: Iterable[Event], setup: Setup, names: Sequence[str]) -> list[str]:
    who = _who(setup, names)
    return [text if seat is None else f"{who[seat]} {text}" for _, seat, text, _ in events]


def _who(setup: Setup, names: Sequence[str]) -> list[str]:
    return _columns(list(zip(positions(setup), names, strict=True)), "<<", is_padded=True)


def _verb(verb: str, name: str) -> str:
    return verb if name == YOU else verb + "s"


def _street(street: int, board: Cards) -> Event:
    return Event("street", None, f"{STREETS[street].capitalize():<5}  {spaced(board[: BOARD_SIZES[street]])}")


def _columns(rows: Sequence[Sequence[str]], sides: str, *, is_padded: bool = False) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "".join(f"  {cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=True))
        for row in rows
    ]
    return [line + " " if is_padded else line.rstrip() for line in lines]
