"""The built-in bots, for choosing among them. None of these names runs a user's code or opens a socket."""

from typing import Literal, NamedTuple

BuiltIn = Literal[
    "shark",
    "expert",
    "simple",
    "simple-tight",
    "cases",
    "pbot",
    "predictor",
    "pushfold",
    "chart",
    "odds",
    "solver",
    "call",
    "raise",
    "random",
    "fold",
]


class Listing(NamedTuple):
    name: BuiltIn
    about: str
    is_slow: bool = False  # it takes milliseconds to seconds a decision


CATALOGUE = (
    Listing("shark", "Weighs equity and prizes, and learns how each opponent plays"),
    Listing("expert", "Follows a written strategy of rules"),
    Listing("simple", "Bets by the strength of its cards, and loosens up late in a tournament"),
    Listing("simple-tight", "The simple bot without its change for the end game"),
    Listing("cases", "Does what was done in similar spots, and remembers its own hands"),
    Listing("pbot", "A thesis's case-based bot, which starts knowing nothing"),
    Listing("predictor", "Acts on how often its kind of hand has won"),
    Listing("pushfold", "Plays the push/fold equilibrium when short, and otherwise as shark", True),
    Listing("chart", "Follows the preflop charts, and otherwise plays as shark", True),
    Listing("odds", "Compares its equity with the price; as shark where that gives no answer", True),
    Listing("solver", "Solves heads-up pots after the flop, and otherwise plays as shark", True),
    Listing("call", "Always checks or calls"),
    Listing("raise", "Makes one least bet or raise a street, and then calls"),
    Listing("random", "Folds, calls or makes the least raise at random"),
    Listing("fold", "Always folds, even when a check is free"),
)
