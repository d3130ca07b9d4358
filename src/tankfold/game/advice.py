"""An advisor's answer to a spot."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tankfold.cards.ranges import Range
from tankfold.game.action import Action

Unit = Literal["chips", "prize"]

IN_THE_MIX = 0.1  # an advisor that takes an action this often approves of it


class Option(NamedTuple):
    action: Action
    probability: float
    ev: float | None = None  # the expected stack or prize after the hand, in the source's unit
    alike_from: int | None = None  # calls and raises to at least this many chips are priced as this action


class NamedRange(NamedTuple):
    title: str
    range: Range
    own: bool = False  # the advised player's range, not an opponent's


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    """What to do, and why. An advisor that abstains gives no options, and says why in `reasons`."""

    advisor: str
    options: tuple[Option, ...] = ()
    unit: Unit = "chips"
    margin: float = 0.0  # a difference of EVs up to this could come from the method or its assumptions
    reasons: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()
    doubt: str = ""  # why this is too unsure to grade a decision by, if it is
    ranges: tuple[NamedRange, ...] = ()
    scale: int = 1  # chips to one unit of the source, for showing the actions

    @property
    def abstained(self) -> bool:
        return not self.options

    @property
    def best(self) -> Option:
        """The highest EV, or the likeliest where there are none. Within the margin, the mix comes first."""
        if self.abstained:
            raise ValueError(f"the {self.advisor} advisor abstained: {' '.join(self.reasons)}")
        ranked = sorted(self.options, key=lambda option: (-(option.ev or 0.0), -option.probability))
        near = [option for option in ranked if (ranked[0].ev or 0.0) - (option.ev or 0.0) <= self.margin]
        return next((option for option in near if option.probability >= IN_THE_MIX), ranked[0])

    def option_for(self, action: Action) -> Option | None:
        """The option that prices this action, if one does."""
        for option in self.options:
            if option.action == action:
                return option
        for option in self.options:
            if option.alike_from is not None and action.kind != "fold" and action.to >= option.alike_from:
                return option
        return None

    def __str__(self) -> str:
        lines = [f"{self.advisor}: {'no advice' if self.abstained else self.best.action.text(self.scale)}"]
        for option in self.options:
            value = "" if option.ev is None else f"  EV {option.ev:,.3f} ({self.unit})"
            lines.append(f"  {option.action.text(self.scale):<12} {option.probability:4.0%}{value}")
        return "\n".join([*lines, *self.reasons, *self.assumptions, *filter(None, [self.doubt])])


def abstain(advisor: str, reason: str) -> Advice:
    return Advice(advisor=advisor, reasons=(reason,))
