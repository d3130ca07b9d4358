"""Recall and reuse together: which cases answer a spot, and how far they can be trusted."""

from collections.abc import Sequence
from typing import NamedTuple

from tankfold.cases.case import OWN, SHOWN, TAUGHT
from tankfold.cases.recall import CaseBase, Recalled, Recent
from tankfold.cases.reuse import Verdict, decide
from tankfold.cases.situation import Situation, situation
from tankfold.cases.starter import starter
from tankfold.game.spot import Spot

ENOUGH = 5  # cases
NEAR, FAR = 70, 140  # distances


class Source(NamedTuple):
    base: CaseBase
    pool: int
    recalled: Recalled

    @property
    def is_near(self) -> bool:
        distances = self.recalled.distances
        return len(distances) >= ENOUGH and bool(distances[ENOUGH - 1] <= NEAR)

    @property
    def is_usable(self) -> bool:
        distances = self.recalled.distances
        return len(distances) >= ENOUGH and bool(distances[0] <= FAR)


class Answer(NamedTuple):
    source: Source
    own: Recalled
    verdict: Verdict


def consult(spot: Spot, base: CaseBase) -> Answer | None:
    """From the base alone, or from the starter base if it was taught nothing. None where no case is alike."""
    here = situation(spot)
    source = _best(here, [(base, TAUGHT), (base, SHOWN)] if base.is_taught else [(starter(), TAUGHT)])
    if not source.is_usable:
        return None
    own = base.recall(here, OWN)
    return Answer(source, own, decide(spot, source.recalled, own))


def play(spot: Spot, base: CaseBase, recent: Recent) -> tuple[Recalled, Verdict]:
    """A bot cannot abstain, so the starter base fills the gaps. Shown hands would teach it never to fold."""
    here = situation(spot)
    source = Source(base, TAUGHT, base.recall(here, TAUGHT))
    recalled = source.recalled if source.is_usable else starter().recall(here, TAUGHT)
    return recalled, decide(spot, recalled, base.recall(here, OWN), recent.recall(here))


def _best(here: Situation, pools: Sequence[tuple[CaseBase, int]]) -> Source:
    sources = [Source(base, pool, base.recall(here, pool)) for base, pool in pools]
    return max(sources, key=lambda source: (source.is_near, source.is_usable))
