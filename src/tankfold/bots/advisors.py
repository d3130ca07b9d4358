"""The advisors by name, and the chains that try them in turn."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, Self

from tankfold.base.errors import InputError, quote
from tankfold.bots import expert, words
from tankfold.bots.catalogue import BUILT_IN
from tankfold.bots.compiled.asking import CompiledBot
from tankfold.bots.compiled.choosing import NAMES as COMPILED
from tankfold.bots.planning import check_budget
from tankfold.bots.reads import check_versus
from tankfold.cards.ranges import Range
from tankfold.expert.strategy import Strategy
from tankfold.game.action import Action
from tankfold.game.advice import Advice
from tankfold.game.spot import Spot
from tankfold.learn.ranges.files import load_model
from tankfold.learn.ranges.model import RangeModel
from tankfold.solve.charts import Charts, load_charts

USUAL_BUDGET = 10.0  # seconds for the solver


class Context(NamedTuple):
    """What an advisor is told beside the spot."""

    charts: Charts
    versus: Range | None = None
    budget: float = USUAL_BUDGET
    threads: int | None = None
    db: str | Path | None = None  # the store with the cases
    rules: Strategy | None = None  # for the `expert` advisor, in place of the shipped ones
    ranges: RangeModel | None = None  # for `odds` and `solver`, in place of the default ranges

    @classmethod
    def load(
        cls,
        charts: str | Path | None,
        versus: Range | None,
        budget: float,
        threads: int | None,
        db: str | Path | None,
        rules: str | Path | None,
        ranges: str | Path | None,
    ) -> Self:
        """From a user's options, which are checked."""
        return cls(
            charts=load_charts(charts),
            versus=versus,
            budget=check_budget(budget),
            threads=threads,
            db=db,
            rules=expert.load(rules),
            ranges=None if ranges is None else load_model(ranges),
        )


Advisor = Callable[[Spot, Context], Advice]


def module_of(name: str) -> ModuleType:
    """An advisor's module is imported on first use, since some would slow the start of all else."""
    return import_module(f"tankfold.bots.{name.replace('-', '_')}")


def _ask(name: str, spot: Spot, context: Context) -> Advice:
    if name in COMPILED:
        return CompiledBot(name).advise(spot)
    answer: Advisor = module_of(name).answer
    return answer(spot, context)


ADVISORS: dict[str, Advisor] = {name: partial(_ask, name) for name in BUILT_IN}


def advise(
    spot: Spot,
    *,
    advisor: str | None = None,
    versus: str | Range | None = None,
    charts: str | Path | None = None,
    budget: float = USUAL_BUDGET,
    threads: int | None = None,
    db: str | Path | None = None,
    rules: str | Path | None = None,
    ranges: str | Path | None = None,
) -> Advice:
    """The named advisor's answer, or that of the first one that is sure of any.

    `versus` is the opponent's range, `charts` a file or folder of preflop charts, and `budget` about how many
    seconds the solver may take. `db` is the store in which the case-based advisors look. `rules` is a
    rule file, which implies the `expert` advisor. `ranges` is a model saved by `tankfold mine ranges`.
    """
    advisor = chosen_advisor(advisor, rules)
    hands = None if versus is None else Range.parse(versus)
    check_versus(spot, hands)
    context = Context.load(charts, hands, budget, threads, db, rules, ranges)
    return consult(spot, context) if advisor is None else ADVISORS[advisor](spot, context)


def chosen_advisor(name: str | None, rules: str | Path | None) -> str | None:
    if name is not None and name not in ADVISORS:
        raise InputError(f"unknown advisor {quote(name)}; there are {words.listed(list(ADVISORS))}")
    if rules is not None and name not in (None, expert.NAME):
        raise InputError(f"rules are for the {expert.NAME} advisor, not for {name}")
    return name if rules is None else expert.NAME


def consult(
    spot: Spot, context: Context, played: Action | None = None, solved: Advice | None = None
) -> Advice:
    """The first answer of the chain that has no doubt and covers what was played; or else the first of any.

    `solved` stands in for the solver's answer.
    """
    asked = (
        solved if solved and name == "solver" else ADVISORS[name](spot, context)
        for name in _chain(spot, context)
    )
    return _choose(spot, asked, played)


def settled(spot: Spot, context: Context, answers: Mapping[str, Advice]) -> Advice | None:
    """What `consult` would say, or None while that depends on an advisor that is not among these."""
    chain = _chain(spot, context)
    known = [answers[name] for name in takewhile(answers.__contains__, chain)]
    return _choose(spot, known) if len(known) == len(chain) or any(map(_is_sure, known)) else None


def _is_sure(advice: Advice) -> bool:
    return not (advice.abstained or advice.doubt)


def _choose(spot: Spot, asked: Iterable[Advice], played: Action | None = None) -> Advice:
    answers = []
    for advice in asked:
        if _is_sure(advice) and (not played or advice.option_for(played)):
            return advice
        answers.append(advice)
    reasons = tuple(dict.fromkeys(reason for advice in answers for reason in advice.reasons))
    nothing = Advice(advisor="none", unit="prize" if spot.payouts else "chips", reasons=reasons)
    return next((advice for advice in answers if not advice.abstained), nothing)


def _chain(spot: Spot, context: Context) -> tuple[str, ...]:
    """A read, or an all-in to call, suits the `odds` advisor, whose answer is then a price."""
    has_read = context.versus is not None
    if spot.street:
        return ("odds", "solver") if has_read else ("solver", "odds")
    if has_read or not spot.max_to:
        return "pushfold", "odds", "chart"
    return "pushfold", "chart", "odds"
