"""Where PokerTH allows less than the engine does."""

from tankfold.game.action import Action
from tankfold.game.spot import Spot


def allowed(action: Action, spot: Spot) -> Action:
    """The nearest action that PokerTH has a button for.

    Once somebody is all-in for less than a full raise, nobody may raise on that street.
    """
    if not action.is_aggressive:
        return action
    big = spot.setup.big_blind
    level, step = 0 if spot.street else big, big
    for _, street, earlier, all_in in spot.moves:
        if street == spot.street and earlier.is_aggressive:
            if all_in and earlier.to < level + step:
                return spot.check_or_call()
            level, step = earlier.to, earlier.to - level
    return spot.raise_to(max(action.to, level + step))
