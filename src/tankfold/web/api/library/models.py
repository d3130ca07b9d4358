"""The answers about stored hands. Intervals are 95%, and null where the sample is too small for one."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Interval = tuple[float, float] | None
Count = Annotated[tuple[int, int], Field(description="How often it was done, and the chances")]


class StoredStakes(BaseModel):
    """The first three are values for the filters."""

    site: str
    game: Literal["cash", "tournament"]
    stakes: str = Field(description="Empty if no log gives the tournament's entry")
    name: str


class StoredHero(BaseModel):
    site: str
    name: str
    hands: int


class Library(BaseModel):
    hands: int
    summaries: int
    stakes: list[StoredStakes]
    heroes: list[StoredHero] = Field(description="Those whose own logs are stored, by their hands")


class Winnings(BaseModel):
    unit: str
    hands: int
    net: float
    adjusted: float = Field(description="With each all-in's equity in place of its result")
    bb_per_100: float
    interval: Interval
    adjusted_bb_per_100: float
    adjusted_interval: Interval


class TournamentReturns(BaseModel):
    currency: str
    played: int
    known: int = Field(description="Those whose cost and prize are known, over which the sums are")
    cashed: int
    cost: float
    prizes: float
    roi: float | None
    interval: Interval
    with_bounties: int
    for_tickets: int


class Figures(BaseModel):
    hands: int
    net: dict[str, float]
    adjusted: dict[str, float]
    vpip: Count
    pfr: Count
    three_bet: Count
    fold_to_three_bet: Count
    steal: Count
    fold_to_steal: Count
    cbet: Count
    fold_to_cbet: Count
    af: tuple[int, int] = Field(description="Bets and raises after the flop, and calls")
    wtsd: Count
    wsd: Count
    wwsf: Count
    intervals: dict[str, Interval]
    winnings: list[Winnings]
    tournaments: list[TournamentReturns]


class GroupFigures(Figures):
    """With a label under the name of each way of `by`."""

    model_config = ConfigDict(extra="allow")


class PlayerType(BaseModel):
    label: str | None = Field(description="Like tight-aggressive, or null for too few hands")
    probability: float
    vpip: float
    aggression: float


class PlayerFigures(Figures):
    site: str
    name: str
    type: PlayerType | None
    groups: list[GroupFigures]


class Statistics(BaseModel):
    """As `tankfold stats --json`."""

    hands: int
    players: list[PlayerFigures]


class PlayerList(BaseModel):
    total: int = Field(description="The players on all pages")
    players: list[PlayerFigures]


class Graph(BaseModel):
    """Running totals in one unit. Every point is exact."""

    site: str
    name: str
    unit: str
    step: Literal["hand", "tournament"]
    played: list[int] = Field(description="The hands or tournaments up to each point")
    lines: dict[str, list[float]] = Field(
        description="By hand `net`, `adjusted` and, if split, `showdown` and `no_showdown`; or `profit`"
    )


class GraphList(BaseModel):
    graphs: list[Graph]
