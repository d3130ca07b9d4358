"""A review to browse. Each decision is listed by its verdict, and opened only when more is asked."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tankfold.study import wording
from tankfold.study.grading import Decision, Ungraded
from tankfold.study.leaks import Leak, leaks
from tankfold.study.review import Review, by_hand
from tankfold.study.reviewer import Played

VERDICTS = ("mistake", "off-chart", "close", "best", "ungraded")


class Finding(NamedTuple):
    hand: str  # its key among the findings
    turn: int  # among the player's decisions in the hand
    verdict: str
    street: str
    reason: str  # why it is not graded, if so


@dataclass(frozen=True)
class Findings:
    hands: int
    heroes: Sequence[str]
    found: Sequence[Finding]  # in the order of play
    played: Callable[[str], Played | None]  # by a hand's key
    notes: Sequence[str]
    skipped: Sequence[str] = ()

    def result(self, finding: Finding) -> Decision | Ungraded | None:
        """None if the hand can no longer be read."""
        played = self.played(finding.hand)
        return played.results[finding.turn] if played else None

    @cached_property
    def counts(self) -> dict[str, int]:
        return dict.fromkeys(VERDICTS, 0) | Counter(finding.verdict for finding in self.found)

    @cached_property
    def leaks(self) -> list[Leak]:
        return leaks(decision for _, decision in self._mistakes)

    @cached_property
    def why_ungraded(self) -> list[tuple[str, int]]:
        return wording.why_ungraded(self._with("ungraded"))

    @cached_property
    def assumptions(self) -> list[str]:
        """Those of the hands as a whole, and then those behind the mistakes."""
        own = (note for _, decision in self._mistakes for note in decision.assumptions)
        return list(dict.fromkeys([*self.notes, *own]))

    def listed(self, verdict: str, leak: Leak | None = None) -> list[Finding]:
        """Mistakes unit by unit and the costliest first; the others from the latest hand back."""
        if verdict != "mistake":
            return self._with(verdict)[::-1]
        units = list(dict.fromkeys(one.unit for one in self.leaks))
        taken = {id(decision) for one in ([leak] if leak else self.leaks) for decision in one.mistakes}
        pairs = [pair for pair in self._mistakes if id(pair[1]) in taken]
        pairs.sort(key=lambda pair: (units.index(wording.unit_of(pair[1])), -(pair[1].loss or 0)))
        return [finding for finding, _ in pairs]

    @cached_property
    def _mistakes(self) -> list[tuple[Finding, Decision]]:
        pairs = ((finding, self.result(finding)) for finding in self._with("mistake"))
        return [(finding, result) for finding, result in pairs if isinstance(result, Decision)]

    def _with(self, verdict: str) -> list[Finding]:
        return [finding for finding in self.found if finding.verdict == verdict]


def findings_of(review: Review) -> Findings:
    hands = {str(number): played for number, played in enumerate(by_hand(review), 1)}
    found = [
        Finding(key, turn, result.verdict, result.street, "")
        if isinstance(result, Decision)
        else Finding(key, turn, "ungraded", result.street, result.reason)
        for key, played in hands.items()
        for turn, result in enumerate(played.results)
    ]
    skipped = [str(one) for one in review.skipped]
    return Findings(review.hands, review.heroes, found, hands.get, review.assumptions, skipped)
