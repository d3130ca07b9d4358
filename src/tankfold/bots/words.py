"""Numbers and ranges as they appear in reasons."""

from math import floor, log10

from tankfold.base.plural import counted
from tankfold.cards.card import Cards
from tankfold.cards.evaluator import describe, evaluate
from tankfold.cards.ranges import Range
from tankfold.features.draws import outs
from tankfold.game.advice import Unit
from tankfold.game.spot import Spot

ICM_ASSUMPTION = "Stacks are valued by ICM, which ignores skill and the blinds to come."

_MOST_TOKENS = 16


def decimals_for(size: float) -> int:
    """The decimals that show an amount of about this size to three figures."""
    return max(0, min(8, 2 - floor(log10(size)))) if size > 0 else 2


def amount(value: float, size: float | None = None) -> str:
    """An amount, with the decimals that suit `size` (by default, itself)."""
    return f"{value:,.{decimals_for(abs(value if size is None else size))}f}"


def chips(spot: Spot, count: int) -> str:
    return f"{count // spot.scale:,}" if count % spot.scale == 0 else f"{count / spot.scale:,.2f}"


def hole(spot: Spot) -> Cards:
    """The player's cards, the higher first."""
    return Cards(sorted(spot.hole, reverse=True))


def holding(spot: Spot) -> str:
    """`AhKh (a pair of kings, with 9 outs to improve)`."""
    if not spot.board:
        return str(hole(spot))
    made = describe(evaluate(spot.hole + spot.board))
    if len(spot.board) < 5 and (draws := outs(spot.hole, spot.board)):
        made += f", with {counted(len(draws), 'out')} to improve"
    return f"{hole(spot)} ({made})"


def big_blinds(spot: Spot, count: float) -> str:
    number = f"{count / spot.setup.bet_sizes[0]:,.1f}".removesuffix(".0")
    return f"{number} big blind{'' if number == '1' else 's'}"


def comparison(action: str, ev: float, fold_ev: float, unit: Unit, margin: float) -> str:
    """`Calling is worth 31.4 in prize money and folding 30.9: calling gains 0.5.`"""
    size = max(abs(ev - fold_ev), margin)
    better = action if ev > fold_ev else "folding"
    worth, folding, gain = (amount(value, size) for value in (ev, fold_ev, abs(ev - fold_ev)))
    return (
        f"On average, {action} leaves you {worth} in {'prize money' if unit == 'prize' else 'chips'} "
        f"and folding {folding}: {better} gains {gain}."
    )


def risk_premium(in_chips: float, in_prize: float | None) -> str:
    """The end of a sentence on pot odds, where the prizes change the equity that a call needs."""
    if in_prize is None or abs(in_prize - in_chips) < 0.005:
        return ""
    if in_prize < in_chips:
        return f", and in prize money {max(0, in_prize):.1%} is enough"
    needed = f"{in_prize:.1%}" if in_prize < 1 else "more than a sure win"
    return f", but the prizes raise that to {needed}: chips lost cost you more than chips won gain"


def summary(hands: Range) -> str:
    """`12% of hands (44+, A8s+, ATo+)`. The list has the hands that are in at least half the time."""
    if hands.percent > 99.5:
        return "any two cards"
    if hands.percent < 0.05:
        return "no hand at all"
    share = f"{hands.percent:.{0 if hands.percent >= 10 else 1}f}% of hands"
    tokens = str(Range.from_grid(hands.grid().round())).split(",")
    return f"{share} ({', '.join(tokens)})" if tokens[0] and len(tokens) <= _MOST_TOKENS else share


def listed(names: list[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)
