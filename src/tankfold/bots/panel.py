"""Every advisor's answer to one spot, for comparing them."""

from collections.abc import Iterator

from tankfold.base.errors import InputError
from tankfold.bots.advisors import ADVISORS, Context
from tankfold.game.advice import Advice, abstain
from tankfold.game.spot import Spot

# The slowest is last. The bots that ignore their cards are left out.
PANEL = (
    "pushfold",
    "chart",
    "odds",
    "expert",
    "shark",
    "simple",
    "simple-tight",
    "predictor",
    "cases",
    "pbot",
    "solver",
)


def answers(spot: Spot, context: Context) -> Iterator[tuple[str, Advice]]:
    """One that cannot work, say for a damaged store, abstains with the cause, and the others still answer."""
    for name in PANEL:
        try:
            yield name, ADVISORS[name](spot, context)
        except InputError as error:
            yield name, abstain(name, str(error))
