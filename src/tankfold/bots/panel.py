"""Every advisor's answer to one spot, for comparing them."""

from collections.abc import Iterator

from tankfold.base.errors import InputError
from tankfold.bots.advisors import ADVISORS, Context
from tankfold.bots.catalogue import CATALOGUE
from tankfold.game.advice import Advice, abstain
from tankfold.game.spot import Spot

# Those that can give the verdict come first, but the slowest is last.
_TURNS = {"pushfold": -3, "chart": -2, "odds": -1, "solver": 1}
PANEL = tuple(
    sorted((one.name for one in CATALOGUE if not one.ignores_cards), key=lambda name: _TURNS.get(name, 0))
)


def answers(spot: Spot, context: Context) -> Iterator[tuple[str, Advice]]:
    """One that cannot work, say for a damaged store, abstains with the cause, and the others still answer."""
    for name in PANEL:
        try:
            yield name, ADVISORS[name](spot, context)
        except InputError as error:
            yield name, abstain(name, str(error))
