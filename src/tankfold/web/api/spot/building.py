"""Setting up a spot."""

from pydantic import BaseModel, Field

from tankfold.base.amounts import to_units
from tankfold.base.errors import InputError
from tankfold.cards.ranges import Range
from tankfold.features.position import positions
from tankfold.game.action import STREETS
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.study.drafting import draft
from tankfold.web.bodies import Body, Text, new_router
from tankfold.web.views import SpotView, TableView, spot_view, table_view

router = new_router("spot")

EXAMPLE = "AhTd | stacks 1500,3000,4500 | blinds 100/200 | actions fold, all-in | payouts 50,30,20"


class Situation(Body):
    spot: Text = Field(description="A spot's text form", examples=[EXAMPLE])
    versus: Text | None = Field(default=None, description="The opponent's range", examples=["22+,A2s+,KTo+"])

    def opponent(self, spot: Spot) -> Range | None:
        from tankfold.bots.reads import check_versus

        hands = None if self.versus is None else Range.parse(self.versus)
        check_versus(spot, hands)
        return hands


class PlayedMove(BaseModel):
    street: str
    position: str
    text: str


class Betting(BaseModel):
    table: TableView
    moves: list[PlayedMove]
    to_call: float
    min_to: float
    max_to: float = Field(description="0 when no bet or raise is allowed")
    chip: float = Field(description="The smallest step of an amount")


class CheckedSpot(BaseModel):
    betting: Betting | None = Field(description="Given once the stakes and actions are legal")
    spot: SpotView | None
    problem: str | None = Field(description="Why there is no spot to advise on, if there is none")


@router.post("/spots/check")
def check_spot(situation: Situation) -> CheckedSpot:
    """Read a spot as it is set up. Board cards that the betting has not reached are left out."""
    table, hole, board, spot, problem = draft(situation.spot)
    betting = None
    if table:
        holes = {table.actor: hole} if hole and table.actor is not None else {}
        betting = _betting(table, table_view(table, board, holes, table.actor))
    if spot:
        try:
            situation.opponent(spot)
        except InputError as error:
            spot, problem = None, f"the opponent's range: {error}"
    return CheckedSpot(betting=betting, spot=spot_view(spot) if spot else None, problem=problem)


def _betting(table: Table, view: TableView) -> Betting:
    scale, names = table.setup.scale, positions(table.setup)
    moves = [
        PlayedMove(
            street=STREETS[street], position=names[seat], text="all-in" if all_in else action.text(scale)
        )
        for seat, street, action, all_in in table.moves
    ]
    return Betting(
        table=view,
        moves=moves,
        to_call=to_units(table.to_call, scale),
        min_to=to_units(table.min_to, scale),
        max_to=to_units(table.max_to, scale),
        chip=1 / scale,
    )
