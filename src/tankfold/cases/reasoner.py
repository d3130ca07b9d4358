"""Recall and reuse together: which cases answer a spot, and how far they can be trusted."""

from math import inf
from typing import NamedTuple

from tankfold.cases.case import OWN, SHOWN, TAUGHT
from tankfold.cases.recall import CaseBase, Recalled, Recent
from tankfold.cases.reuse import Verdict, decide
from tankfold.cases.situation import Situation, situation
from tankfold.cases.starter import starter
from tankfold.game.spot import Spot

ENOUGH = 5  # cases
# For each context. Among some thousands of hands, over nine spots in ten have enough cases this near.
NEAR = (45, 45, 55, 70, 55, 70, 55, 70)
FAR = 140


class Source(NamedTuple):
    base: CaseBase
    pool: int
    recalled: Recalled

    @property
    def reach(self) -> float:
        """The distance within which there are enough cases."""
        distances = self.recalled.distances
        return float(distances[ENOUGH - 1]) if len(distances) >= ENOUGH else inf

    @property
    def is_near(self) -> bool:
        return self.reach < inf and self.reach <= NEAR[int(self.recalled.cases["context"][0])]

    @property
    def is_usable(self) -> bool:
        return self.reach < inf and bool(self.recalled.distances[0] <= FAR)


class Answer(NamedTuple):
    source: Source
    own: Recalled
    verdict: Verdict


def consult(spot: Spot, base: CaseBase) -> Answer | None:
    """The starter base stands in where the base has nothing alike. None where no case is alike."""
    here = situation(spot)
    source = _best(here, base)
    if not source.is_usable:
        return None
    own = base.recall(here, OWN)
    return Answer(source, own, decide(spot, source.recalled, own))


def play(spot: Spot, base: CaseBase, recent: Recent) -> tuple[Recalled, Verdict]:
    """A bot cannot abstain, so the starter base fills the gaps. Shown hands would teach it never to fold."""
    here = situation(spot)
    source = Source(base, TAUGHT, base.recall(here, TAUGHT))
    if not source.is_near:
        other = Source(starter(), TAUGHT, starter().recall(here, TAUGHT))
        source = source if source.reach <= other.reach else other
    recalled = source.recalled
    return recalled, decide(spot, recalled, base.recall(here, OWN), recent.recall(here))


def _best(here: Situation, base: CaseBase) -> Source:
    """Shown hands come last, since they would never advise a fold."""
    taught = Source(base, TAUGHT, base.recall(here, TAUGHT))
    if taught.is_usable:
        return taught
    others = (Source(one, pool, one.recall(here, pool)) for one, pool in ((starter(), TAUGHT), (base, SHOWN)))
    return max(others, key=lambda source: (source.is_near, source.is_usable))
