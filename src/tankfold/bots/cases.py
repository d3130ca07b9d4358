"""The `cases` advisor and bot: do what was done in the most similar spots."""

import json
from functools import lru_cache
from pathlib import Path
from random import Random

from tankfold.base.errors import InputError, quote
from tankfold.bots import cases_reasons
from tankfold.bots.advisors import Context
from tankfold.cases import reasoner, reuse
from tankfold.cases.case import CALL, FOLD, NO_CASES, OWN, RAISE
from tankfold.cases.learning import cases_of
from tankfold.cases.recall import CaseBase, Recent
from tankfold.cases.starter import STARTER
from tankfold.game.action import Action
from tankfold.game.advice import Advice, abstain
from tankfold.game.hand import Hand
from tankfold.game.spot import Spot

NAME = "cases"
_SHARPNESS = 2  # the rare actions of a mix are mostly those of hands that are only somewhat alike


def answer(spot: Spot, context: Context) -> Advice:
    return advise(spot, context.db)


def advise(spot: Spot, db: str | Path | None = None) -> Advice:
    from tankfold.cases.library import load  # SQLAlchemy is slow to import

    if not spot.pot:
        return abstain(NAME, "cases are compared in shares of the pot, and it is empty")
    answer = reasoner.consult(spot, load(db).base)
    if answer is None:
        return abstain(
            NAME, "no case is much like this spot; add hands of this game with tankfold cases learn"
        )
    return Advice(
        advisor=NAME,
        options=reuse.options(spot, answer.source.recalled, answer.verdict.mix),
        reasons=cases_reasons.reasons(spot, answer),
        assumptions=cases_reasons.assumptions(spot, answer),
        doubt=cases_reasons.doubt(answer),
        scale=spot.scale,
    )


class CasesBot:
    """It learns from its hands in memory, and writes to no store."""

    name = NAME

    def __init__(self, base: CaseBase) -> None:
        self._base, self._recent = base, Recent()
        self.newest = NO_CASES  # of the last hand

    def __call__(self, spot: Spot, rng: Random) -> Action:
        recalled, verdict = reasoner.play(spot, self._base, self._recent)
        (kind,) = rng.choices((FOLD, CALL, RAISE), [share**_SHARPNESS for share in verdict.mix])
        if kind != RAISE:
            return spot.fold() if kind == FOLD else spot.check_or_call()
        actions, shares = zip(*reuse.sizes(spot, recalled), strict=True)
        chosen: Action = rng.choices(actions, shares)[0]
        return chosen

    def after_hand(self, hand: Hand) -> None:
        self.newest = cases_of(hand, () if hand.hero is None else (hand.hero,), OWN)
        self._recent.add(self.newest)


def read_base(argument: str) -> str:
    """Text by which any process finds the same cases: for `cases`, `cases:starter` or `cases:STORE`."""
    from tankfold.store.database import locate

    if argument == "starter":
        return ""
    source = base_in(argument)
    if argument and not source:
        raise InputError(
            f"there are no cases in {quote(locate(argument)[1], 200)}; add some with tankfold cases learn"
        )
    return source


def base_in(db: str) -> str:
    """The same for a store, or the default one. Where it has no cases, the starter's serve."""
    from tankfold.cases.library import load
    from tankfold.store.database import locate

    revision = load(db).revision
    url = locate(db)[0].render_as_string(hide_password=False) if revision else ""
    return url and json.dumps([db or url, revision])


def make_bot(source: str) -> CasesBot:
    return CasesBot(_base(source))


@lru_cache(maxsize=10)
def _base(source: str) -> CaseBase:
    from tankfold.cases.library import load

    if not source:
        return CaseBase(NO_CASES, STARTER)
    place, revision = json.loads(source)
    loaded = load(place)
    if list(loaded.revision) != revision:
        raise InputError(f"the cases in {loaded.base.name} are not those that this run began with")
    return loaded.base
