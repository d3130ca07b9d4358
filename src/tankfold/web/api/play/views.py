"""A game as the API gives it. No part holds a card that the person has not seen."""

from typing import Literal

from pydantic import BaseModel, Field

from tankfold.web.views import SpotView, TableView


class EventView(BaseModel):
    kind: Literal["deal", "post", "move", "street", "show", "return", "win"]
    name: str = Field(description="Of the player, or empty")
    text: str


class StepView(EventView):
    table: TableView = Field(description="Just after it")


class PastHand(BaseModel):
    number: int
    cards: str
    net: float
    events: list[EventView]


class StandingView(BaseModel):
    name: str
    net: float = Field(description="In chips, over the finished hands")
    place: int | None
    prize: float | None
    faults: int


class GameSummary(BaseModel):
    id: str
    game: Literal["cash", "sng"]
    hands: int = Field(description="Finished")
    results: list[StandingView] = Field(description="You, and then the bots as given")
    payouts: list[float]
    stack: float = Field(description="At the start")
    over: bool


class GameList(BaseModel):
    games: list[GameSummary]


class GameView(GameSummary):
    turn: int = Field(description="Send it with the next action")
    number: int = Field(description="Of the hand on the table")
    stakes: str
    steps: list[StepView] = Field(description="Of that hand so far. The list only grows at its end")
    spot: SpotView | None = Field(description="Your decision, or null after a hand")
    holding: str = Field(description="Your best five cards at that decision, in words")
    pot_odds: float | None = Field(description="The equity at which a call breaks even in chips")
    latest: list[PastHand] = Field(description="The last few finished hands, the newest first")
