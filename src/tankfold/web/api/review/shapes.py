"""What the review's routes take and give. Amounts are in the source's own unit."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tankfold.game.advice import Unit
from tankfold.web.bodies import Body, Name, Text
from tankfold.web.filters import Filters
from tankfold.web.views import AdviceView, RangeView, TableView

Verdict = Literal["mistake", "off-chart", "close", "best", "ungraded"]


class ReviewRequest(Filters):
    """As the flags of `tankfold review`."""

    example: bool = Field(default=False, description="The bundled hands, in place of the stored ones")
    hero: Name | None = None
    last: Annotated[int, Field(ge=1, le=100_000)] | None = Field(default=None, examples=[1000])
    payouts: Text | None = Field(default=None, examples=["50,30,20"])
    budget: Annotated[float, Field(ge=0, le=1_000_000)] | None = Field(default=None, examples=[0])


class WhatIfRequest(Body):
    key: Name = Field(description="Of the hand", examples=["1-0"])
    turn: int = Field(ge=0, le=2000)
    versus: Text | None = Field(default=None, description="The opponent's range", examples=["QQ+,AKs"])
    payouts: Text | None = Field(default=None, description="Empty to grade in chips", examples=["50,30,20"])


class WhatIfAsked(WhatIfRequest):
    review: str


class Graded(BaseModel):
    """A decision and its verdict."""

    street: str
    played_text: str
    best_text: str | None
    verdict: Verdict
    loss: float | None
    unit: Unit | None
    currency: str | None
    reason: str | None = Field(description="Why it is not graded")


class ListedDecision(Graded):
    key: str = Field(description="Of its hand, in this review")
    turn: int = Field(description="Among the player's decisions in the hand")
    hand: str = Field(description="The site's number")
    cards: str
    position: str


class Total(BaseModel):
    mistakes: int
    loss: float
    unit: Unit
    currency: str | None


class LeakView(Total):
    kind: str = Field(description="Of spot")
    tendency: str


class Reason(BaseModel):
    reason: str
    decisions: int


class ReviewView(BaseModel):
    title: str
    hands: int
    heroes: list[str]
    verdicts: dict[str, int] = Field(description="How many decisions have each")
    losses: list[Total] = Field(description="One for each unit, since units are never added up")
    leaks: list[LeakView] = Field(description="Unit by unit, the costliest first")
    why_ungraded: list[Reason]
    assumptions: list[str]
    why_skipped: list[str]
    total: int = Field(description="How many decisions the query takes")
    decisions: list[ListedDecision] = Field(description="The page of them that was asked for")


class DecisionView(Graded):
    spot: str | None = Field(description="The spot's text form, unless the log lacks part of it")
    kind: str | None = Field(description="Of spot")
    advice: AdviceView | None = Field(description="With the review's assumptions added")
    option: int | None = Field(description="Which of the advice's actions prices the one played")
    estimates: list[RangeView] = Field(description="For the side whose range the advice lacks")


class Step(BaseModel):
    kind: Literal["deal", "move", "street", "show", "win"]
    seat: int | None
    text: str
    amount: float | None = Field(description="Follows the text")
    table: TableView = Field(description="After the step; but before it, where it is the hero's decision")
    turn: int | None = Field(description="Its place in `decisions`, if it is the hero's")


class HandView(BaseModel):
    hand: str
    site: str
    time: str | None
    currency: str | None = Field(description="Of the chips")
    starting_hand: str | None = Field(description="The hero's, like AKs")
    payouts: list[float] | None = Field(description="Empty if graded in chips, and null if none can apply")
    notes: list[str]
    steps: list[Step]
    net: list[float]
    decisions: list[DecisionView]
