"""Tankfold: a Texas Hold'em study tool and bot laboratory.

The public API is what `__all__` and `docs/api.md` name. Every submodule is private. Names load on first use,
because importing Numba takes a second.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tankfold.base.errors import IllegalActionError, InputError
    from tankfold.bots.advisors import advise
    from tankfold.cards.batch import evaluate_many
    from tankfold.cards.card import Cards, Hole
    from tankfold.cards.equity import Equity, equity
    from tankfold.cards.evaluator import describe, evaluate
    from tankfold.cards.flops import flop_odds
    from tankfold.cards.preflop import starting_hands
    from tankfold.cards.ranges import Range
    from tankfold.features.draws import outs
    from tankfold.features.price import pot_odds
    from tankfold.formats.reading import read_hands
    from tankfold.formats.writing import write_hands
    from tankfold.game.action import Action
    from tankfold.game.advice import Advice
    from tankfold.game.hand import Hand
    from tankfold.game.icm import icm
    from tankfold.game.spot import Spot
    from tankfold.solve.postflop.solution import Solution, postflop
    from tankfold.solve.postflop.survey import solve_flops
    from tankfold.solve.pushfold import PushFold, pushfold
    from tankfold.study.review import Review, review

__all__ = [
    "Action",
    "Advice",
    "Cards",
    "Equity",
    "Hand",
    "Hole",
    "IllegalActionError",
    "InputError",
    "PushFold",
    "Range",
    "Review",
    "Solution",
    "Spot",
    "advise",
    "describe",
    "equity",
    "evaluate",
    "evaluate_many",
    "flop_odds",
    "icm",
    "outs",
    "postflop",
    "pot_odds",
    "pushfold",
    "read_hands",
    "review",
    "solve_flops",
    "starting_hands",
    "write_hands",
]

_HOMES = {
    "base.errors": ("IllegalActionError", "InputError"),
    "bots.advisors": ("advise",),
    "cards.batch": ("evaluate_many",),
    "cards.card": ("Cards", "Hole"),
    "cards.equity": ("Equity", "equity"),
    "cards.evaluator": ("describe", "evaluate"),
    "cards.flops": ("flop_odds",),
    "cards.preflop": ("starting_hands",),
    "cards.ranges": ("Range",),
    "features.draws": ("outs",),
    "features.price": ("pot_odds",),
    "formats.reading": ("read_hands",),
    "formats.writing": ("write_hands",),
    "game.action": ("Action",),
    "game.advice": ("Advice",),
    "game.hand": ("Hand",),
    "game.icm": ("icm",),
    "game.spot": ("Spot",),
    "solve.postflop.solution": ("Solution", "postflop"),
    "solve.postflop.survey": ("solve_flops",),
    "solve.pushfold": ("PushFold", "pushfold"),
    "study.review": ("Review", "review"),
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # so that a type checker still catches a misspelt name

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"tankfold.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'tankfold' has no attribute {name!r}")
