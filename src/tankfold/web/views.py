"""Tables, ranges and advice as the API gives them. Amounts are in the source's own unit."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel, Field

from tankfold.base.amounts import to_units
from tankfold.cards.card import Cards, Hole
from tankfold.cards.ranges import Range
from tankfold.features.position import positions
from tankfold.game.action import STREETS, ActionKind
from tankfold.game.advice import Advice, Unit
from tankfold.game.spot import Spot
from tankfold.game.table import Table
from tankfold.study import wording


class SeatView(BaseModel):
    name: str
    position: str
    stack: float = Field(description="Behind")
    bet: float = Field(description="On this street")
    in_hand: bool
    cards: str = Field(description="Like AhKd, or empty if they are not known")
    last: str = Field(description="What the seat last did on this street, or that it folded or is all-in")


class TableView(BaseModel):
    seats: list[SeatView] = Field(description="In preflop order")
    board: str
    street: str
    pot: float = Field(description="With this street's bets")
    big_blind: float
    button: int
    actor: int | None
    hero: int | None


class SpotView(BaseModel):
    text: str = Field(description="The spot's text form")
    starting_hand: str = Field(description="Like AKs")
    situation: str
    story: list[str]
    payouts: list[float]
    table: TableView
    to_call: float
    min_to: float
    max_to: float = Field(description="0 when no bet or raise is allowed")
    chip: float = Field(description="The smallest step of an amount")


class RangeView(BaseModel):
    title: str = ""
    own: bool = Field(default=False, description="The advised player's, not an opponent's")
    range: str
    percent: float
    combos: float
    grid: list[float] = Field(description="A weight for each of the 169 starting hands: AA, AKs, ... 22")


class OptionView(BaseModel):
    action: ActionKind
    to: float
    text: str
    probability: float
    ev: float | None = Field(description="The expected stack or prize after the hand")
    best: bool


class AdviceView(BaseModel):
    """As `tankfold advise --json`, with more for showing it. An advisor that abstains gives no actions."""

    advisor: str
    unit: Unit
    actions: list[OptionView]
    margin: float
    reasons: list[str]
    assumptions: list[str]
    doubt: str | None
    ranges: list[RangeView]


def table_view(
    table: Table, board: Cards, holes: Mapping[int, Hole], hero: int | None, names: Sequence[str] = ()
) -> TableView:
    setup, scale = table.setup, table.setup.scale
    latest = {move.seat: move.action.kind for move in table.moves if move.street == table.street}
    seats = [
        SeatView(
            name=names[seat] if names else "",
            position=position,
            stack=to_units(stack, scale),
            bet=to_units(bet, scale),
            in_hand=in_hand,
            cards=str(holes.get(seat, "")),
            last="fold" if not in_hand else latest.get(seat, "") if stack else "all-in",
        )
        for seat, (position, stack, bet, in_hand) in enumerate(
            zip(positions(setup), table.stacks, table.bets, table.in_hand, strict=True)
        )
    ]
    return TableView(
        seats=seats,
        board=str(board),
        street=STREETS[min(table.street, len(STREETS) - 1)],
        pot=to_units(table.pot, scale),
        big_blind=to_units(setup.bet_sizes[0], scale),
        button=setup.button,
        actor=table.actor,
        hero=hero,
    )


def spot_view(spot: Spot, names: Sequence[str] = ()) -> SpotView:
    return SpotView(
        text=str(spot),
        starting_hand=spot.hole.name,
        situation=wording.situation(spot),
        story=wording.story(spot),
        payouts=list(spot.payouts),
        table=table_view(spot.table(), spot.board, {spot.seat: spot.hole}, spot.seat, names),
        to_call=to_units(spot.to_call, spot.scale),
        min_to=to_units(spot.min_to, spot.scale),
        max_to=to_units(spot.max_to, spot.scale),
        chip=1 / spot.scale,
    )


def range_view(hands: Range, title: str = "", own: bool = False) -> RangeView:
    return RangeView(
        title=title,
        own=own,
        range=str(hands.rounded()),
        percent=hands.percent,
        combos=hands.weight,
        grid=hands.grid().round(3).tolist(),
    )


def advice_view(spot: Spot, advice: Advice) -> AdviceView:
    best = None if advice.abstained else advice.best
    return AdviceView(
        advisor=advice.advisor,
        unit=advice.unit,
        actions=[
            OptionView(
                action=option.action.kind,
                to=to_units(option.action.to, spot.scale),
                text=wording.action_text(spot, option.action),
                probability=option.probability,
                ev=option.ev,
                best=option == best,
            )
            for option in advice.options
        ],
        margin=advice.margin,
        reasons=list(advice.reasons),
        assumptions=list(advice.assumptions),
        doubt=advice.doubt or None,
        ranges=[range_view(hands, title, own) for title, hands, own in advice.ranges],
    )
