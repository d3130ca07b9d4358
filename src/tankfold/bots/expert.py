"""The `expert` advisor and bot: what a strategy of rules says, with its proof."""

import json
import logging
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from tankfold.expert.proof import Step
from tankfold.expert.source import USUAL, Line, read_source
from tankfold.expert.strategy import Strategy, Verdict, load_strategy
from tankfold.game.action import Action
from tankfold.game.advice import Advice, Option, abstain
from tankfold.game.spot import Spot

if TYPE_CHECKING:
    from tankfold.bots.advisors import Context

NAME = "expert"

_PROOF_LINES, _MISS_LINES = 30, 8
_ASSUMPTION = "The rules of {} are followed as written. That proves what they say, not that it is best."
_log = logging.getLogger(__name__)


def load(rules: str | Path | None) -> Strategy | None:
    """A user's strategy, if one is named."""
    return None if rules is None else _warned(load_strategy(rules))


def answer(spot: Spot, context: "Context") -> Advice:
    return advise(spot, context.rules)


def advise(spot: Spot, strategy: Strategy | None) -> Advice:
    strategy = strategy or load_strategy()
    verdict = strategy.decide(spot)
    if verdict.action is None:
        return abstain(NAME, f"the strategy abstains ({next(verdict.proof()).place})")
    return Advice(
        advisor=NAME,
        options=(Option(verdict.action, 1.0),),
        reasons=_reasons(verdict, spot),
        assumptions=(_ASSUMPTION.format(strategy.name), *filter(None, [strategy.warning])),
        scale=spot.scale,
    )


def _reasons(verdict: Verdict, spot: Spot) -> tuple[str, ...]:
    """A line that starts with spaces is a reason for the one above."""
    lines = _shortened(verdict.proof(), _PROOF_LINES, "Rule: ") or [
        f"No rule holds, so {spot.check_or_fold().kind}."
    ]
    for steps in verdict.near_misses():
        lines += _shortened(steps, _MISS_LINES, "Nearly: ")
    return tuple(lines)


def _shortened(steps: Iterable[Step], most: int, title: str) -> list[str]:
    lines = [str(step) if step.depth else title + step.statement for step in islice(steps, most + 1)]
    return lines if len(lines) <= most else [*lines[:most], "  ... tankfold rules why gives the rest."]


def portable(rules: str) -> str:
    """A strategy with its includes as one text, which has been checked."""
    text = json.dumps(read_source(rules or USUAL))
    _warned(_from_portable(text))
    return text


@lru_cache(maxsize=16)
def _from_portable(text: str) -> Strategy:
    return Strategy([Line(*line) for line in json.loads(text)], NAME)


def _warned(strategy: Strategy) -> Strategy:
    if strategy.warning:
        _log.warning("%s", strategy.warning)
    return strategy


class ExpertBot:
    """Where the strategy abstains, it checks or folds."""

    def __init__(self, text: str) -> None:
        self._strategy = _from_portable(text)

    def __call__(self, spot: Spot, _rng: Random) -> Action:
        return self._strategy.decide(spot).action or spot.check_or_fold()
