"""The advisors by name, and the chain that tries them in turn."""

from collections.abc import Callable

from tankfold.base.errors import InputError, quote
from tankfold.bots import odds, pushfold
from tankfold.cards.ranges import Range
from tankfold.game.advice import Advice
from tankfold.game.spot import Spot

Advisor = Callable[[Spot, Range | None], Advice]

ADVISORS: dict[str, Advisor] = {pushfold.NAME: pushfold.advise, odds.NAME: odds.advise}

_PREFLOP_CHAIN = (pushfold.NAME, odds.NAME)
_POSTFLOP_CHAIN = (odds.NAME,)


def advise(spot: Spot, *, advisor: str | None = None, versus: str | Range | None = None) -> Advice:
    """The named advisor's answer, or that of the first one that has any. `versus` is the opponent's range."""
    if advisor is not None and advisor not in ADVISORS:
        raise InputError(f"unknown advisor {quote(advisor)}; there are {' and '.join(ADVISORS)}")
    hands = None if versus is None else Range.parse(versus)
    if advisor is not None:
        return ADVISORS[advisor](spot, hands)
    reasons: list[str] = []
    for name in _POSTFLOP_CHAIN if spot.street else _PREFLOP_CHAIN:
        advice = ADVISORS[name](spot, hands)
        if not advice.abstained:
            return advice
        reasons += advice.reasons
    return Advice(
        advisor="none", unit="prize" if spot.payouts else "chips", reasons=tuple(dict.fromkeys(reasons))
    )
