"""The built-in advisors, each also a bot. None of these names runs a user's code or opens a socket.

Every list of advisors or bots is made from this one. It imports nothing slow, so that `--help` can use it.
"""

from typing import TYPE_CHECKING, Literal, NamedTuple


class Listing(NamedTuple):
    name: str  # unless it is a compiled bot's, that of a module here with a function `answer(spot, context)`
    about: str  # of it as a bot
    is_slow: bool = False  # it takes milliseconds to seconds a decision
    ignores_cards: bool = False


CATALOGUE = (
    Listing("shark", "Weighs equity and prizes, and learns how each opponent plays"),
    Listing("expert", "Follows a written strategy of rules"),
    Listing("simple", "Bets by the strength of its cards, and loosens up late in a tournament"),
    Listing("simple-tight", "The simple bot without its change for the end game"),
    Listing("cases", "Does what was done in similar spots, and remembers its own hands"),
    Listing("pbot", "A thesis's case-based bot, which starts knowing nothing"),
    Listing("predictor", "Acts on how often its kind of hand has won"),
    Listing("pushfold", "Plays the push/fold equilibrium when short, and otherwise as shark", is_slow=True),
    Listing("chart", "Follows the preflop charts, and otherwise plays as shark", is_slow=True),
    Listing("odds", "Compares its equity with the price; as shark where that gives no answer", is_slow=True),
    Listing("solver", "Solves heads-up pots after the flop, and otherwise plays as shark", is_slow=True),
    Listing("call", "Always checks or calls", ignores_cards=True),
    Listing("raise", "Makes one least bet or raise a street, and then calls", ignores_cards=True),
    Listing("random", "Folds, calls or makes the least raise at random", ignores_cards=True),
    Listing("fold", "Always folds, even when a check is free", ignores_cards=True),
)
BUILT_IN = tuple(listing.name for listing in CATALOGUE)

if TYPE_CHECKING:
    BuiltIn = str
else:
    BuiltIn = Literal[BUILT_IN]
