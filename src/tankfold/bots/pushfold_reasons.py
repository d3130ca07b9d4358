"""A push/fold answer in a player's terms: ranges, equity, the price, and how often everybody folds."""

from typing import NamedTuple

from tankfold.bots import words
from tankfold.bots.showdown import needed_equity
from tankfold.cards.combos import CLASS_NAMES, CLASS_SIZES
from tankfold.cards.preflop import load_tables
from tankfold.cards.ranges import Range
from tankfold.game.spot import Spot
from tankfold.solve.pushfold import PushRange

_RARE = 0.005


class Seats(NamedTuple):
    """The parts of a solution that bear on one decision."""

    names: tuple[str, ...]
    own: PushRange
    facing: list[PushRange]  # those who went in already
    callers: list[PushRange]  # what each seat behind would come in with, if it were the first to


def explain(spot: Spot, seats: Seats, margin: float) -> tuple[str, ...]:
    own, hand = seats.own, spot.hole.name
    push_ev, fold_ev = own.push_ev[hand], own.fold_ev[hand]
    verb = "calling" if spot.all_in().kind == "call" else "going all-in"
    place = "on the edge of" if abs(push_ev - fold_ev) <= margin else "in" if push_ev > fold_ev else "outside"
    return (
        words.comparison(verb, push_ev, fold_ev, "prize" if spot.payouts else "chips", margin),
        *(_shove(hand, seats.names[shove.seat], shove) for shove in seats.facing),
        *_price(spot, seats, fold_ev),
        *_callers(spot, seats),
        f"With {words.big_blinds(spot, spot.effective_stack)} effective, the {seats.names[spot.seat]} should "
        f"go in here with {words.summary(own.range)}; {hand} is {place} that range.",
    )


def _against(hand: str, hands: Range) -> tuple[float, float]:
    """How often an opponent holds one of these hands when we hold ours, and our equity then."""
    tables, own = load_tables("two_way"), CLASS_NAMES.index(hand)
    dealt = tables["apart"][own] * CLASS_SIZES
    held = dealt * hands.grid()
    shares = (1 + tables["win"][own] - tables["win"][:, own]) / 2
    return float(held.sum() / dealt.sum()), float(held @ shares / max(held.sum(), 1e-12))


def _shove(hand: str, name: str, shove: PushRange) -> str:
    how = "is taken to go in" if shove.fixed else "in equilibrium goes in"
    share = _against(hand, shove.range)[1]
    return f"The {name} {how} with {words.summary(shove.range)}; against that, {hand} has {share:.1%} equity."


def _price(spot: Spot, seats: Seats, fold_ev: float) -> list[str]:
    """The equity needed against a single shove."""
    table = spot.table()
    table.act(spot.all_in())
    while table.actor is not None:
        table.act(spot.fold())
    kept = spot.stacks[spot.seat] + spot.setup.stacks[spot.seat] - spot.setup.stacks_in_play[spot.seat]
    in_chips = needed_equity(table, spot.seat, (), kept / spot.scale)
    if len(seats.facing) != 1 or sum(table.in_hand) != 2 or in_chips is None:
        return []
    if in_chips <= 0 or spot.bets[seats.facing[0].seat] < max(spot.bets):
        return []  # a side pot is at stake too, so there is no one price
    in_prize = needed_equity(table, spot.seat, spot.payouts, fold_ev) if spot.payouts else None
    opening = "If the rest fold, the" if len(spot.opponents) > 1 else "The"
    return [f"{opening} pot odds ask for {in_chips:.1%}{words.risk_premium(in_chips, in_prize)}."]


def _callers(spot: Spot, seats: Seats) -> list[str]:
    if not seats.callers:
        return []
    hand, folds, won = spot.hole.name, 1.0, 0.0
    for caller in seats.callers:
        chance, share = _against(hand, caller.range)
        won, folds = won + folds * chance * share, folds * (1 - chance)
    if len(spot.opponents) > len(seats.callers):
        return [f"Somebody behind you comes in as well {1 - folds:.0%} of the time."]
    showdown = f"{hand} has {won / max(1 - folds, 1e-12):.0%} equity"
    if folds < _RARE:
        return [f"A push will be called, and then {showdown}."]
    steal = f"A push wins the {words.chips(spot, spot.pot)} in the pot unopposed {folds:.0%} of the time"
    if len(seats.callers) == 1:
        (caller,) = seats.callers
        steal += f", as the {seats.names[caller.seat]} calls with {words.summary(caller.range)}"
    return [f"{steal}; when called, {showdown}." if folds < 1 - _RARE else f"{steal}."]
