"""The quantities that rules can test, for someone who writes rules."""

from typing import Any

from tankfold.expert.quantities import QUANTITIES, is_flag
from tankfold.expert.situation import Situation
from tankfold.game.spot import Spot


def quantities(spot: Spot | None) -> list[dict[str, Any]]:
    """With their values in a spot, if one is given."""
    now = None if spot is None else Situation(spot)
    return [
        {
            "names": quantity.names,
            "meaning": "after the flop: " * quantity.after_flop + quantity.meaning,
            "words": ["yes", "no"] if is_flag(quantity) else list(quantity.words),
            "value": quantity.show(value) if now and (value := quantity.measure(now)) is not None else None,
        }
        for quantity in QUANTITIES
    ]
