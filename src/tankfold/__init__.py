"""Tankfold: a Texas Hold'em study tool and bot laboratory.

The public API is what `__all__` and `docs/api.md` name. Every submodule but `results` is private. Names load
on first use, because importing Numba takes a second.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tankfold import results
    from tankfold.arena.environment import poker_env, policy_bot
    from tankfold.arena.match import match
    from tankfold.arena.round_robin import round_robin
    from tankfold.arena.sng import sng
    from tankfold.base.errors import IllegalActionError, InputError
    from tankfold.bots.advisors import advise
    from tankfold.cards.batch import evaluate_many
    from tankfold.cards.card import Cards, Hole
    from tankfold.cards.equity import equity
    from tankfold.cards.evaluator import describe, evaluate
    from tankfold.cards.flops import flop_odds
    from tankfold.cards.preflop import starting_hands
    from tankfold.cards.ranges import Range
    from tankfold.cfr.solver import solve_game
    from tankfold.features.draws import outs
    from tankfold.formats.audit import audit
    from tankfold.formats.reading import read_hands
    from tankfold.formats.writing import write_hands
    from tankfold.game.action import Action
    from tankfold.game.advice import Advice
    from tankfold.game.hand import Hand
    from tankfold.game.icm import icm
    from tankfold.game.spot import Spot
    from tankfold.mining.preparing import prepare_actions
    from tankfold.net.serve.client import Client
    from tankfold.solve.postflop.solution import Solution, postflop
    from tankfold.solve.postflop.survey import solve_flops
    from tankfold.solve.pushfold import pushfold
    from tankfold.store.filters import Filter
    from tankfold.store.importing import import_hands
    from tankfold.store.stats import stats
    from tankfold.study.review import review
    from tankfold.study.stored import review_stored
    from tankfold.vision.api import scan

__all__ = [
    "Action",
    "Advice",
    "Cards",
    "Client",
    "Filter",
    "Hand",
    "Hole",
    "IllegalActionError",
    "InputError",
    "Range",
    "Solution",
    "Spot",
    "advise",
    "audit",
    "describe",
    "equity",
    "evaluate",
    "evaluate_many",
    "flop_odds",
    "icm",
    "import_hands",
    "match",
    "outs",
    "poker_env",
    "policy_bot",
    "postflop",
    "prepare_actions",
    "pushfold",
    "read_hands",
    "results",
    "review",
    "review_stored",
    "round_robin",
    "scan",
    "sng",
    "solve_flops",
    "solve_game",
    "starting_hands",
    "stats",
    "write_hands",
]

_HOMES = {
    "arena.environment": ("poker_env", "policy_bot"),
    "arena.match": ("match",),
    "arena.round_robin": ("round_robin",),
    "arena.sng": ("sng",),
    "base.errors": ("IllegalActionError", "InputError"),
    "bots.advisors": ("advise",),
    "cards.batch": ("evaluate_many",),
    "cards.card": ("Cards", "Hole"),
    "cards.equity": ("equity",),
    "cards.evaluator": ("describe", "evaluate"),
    "cards.flops": ("flop_odds",),
    "cards.preflop": ("starting_hands",),
    "cards.ranges": ("Range",),
    "cfr.solver": ("solve_game",),
    "features.draws": ("outs",),
    "formats.audit": ("audit",),
    "formats.reading": ("read_hands",),
    "formats.writing": ("write_hands",),
    "game.action": ("Action",),
    "game.advice": ("Advice",),
    "game.hand": ("Hand",),
    "game.icm": ("icm",),
    "game.spot": ("Spot",),
    "mining.preparing": ("prepare_actions",),
    "net.serve.client": ("Client",),
    "solve.postflop.solution": ("Solution", "postflop"),
    "solve.postflop.survey": ("solve_flops",),
    "solve.pushfold": ("pushfold",),
    "store.filters": ("Filter",),
    "store.importing": ("import_hands",),
    "store.stats": ("stats",),
    "study.review": ("review",),
    "study.stored": ("review_stored",),
    "vision.api": ("scan",),
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # so that a type checker still catches a misspelt name

    def __getattr__(name: str) -> object:
        if name == "results":
            return import_module("tankfold.results")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"tankfold.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'tankfold' has no attribute {name!r}")
