"""Push/fold equilibria, and what stacks are worth in prize money."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from tankfold.base.amounts import parse_amounts, to_units
from tankfold.base.errors import InputError
from tankfold.web.api.solvers.spots import Amount, Amounts
from tankfold.web.bodies import Body, Text, new_router
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import Shared

router = new_router("solvers")

MOST_ICM_STACKS = 200  # the work grows with the cube of a field, and this route answers at once
_LEAST_STACK = 1e-9  # ICM divides by stacks

_Seat = Annotated[int, Field(ge=0, le=9)]


class FixedRange(Body):
    seat: _Seat = Field(description="From 0, in preflop order")
    all_in: Annotated[list[_Seat], Field(max_length=9)] | None = Field(
        default=None, description="The seats that are all-in before it; null for all of the seat's decisions"
    )
    range: Text = Field(examples=["22+,A2s+"])


class PushFoldRequest(Body):
    stacks: Amounts = Field(
        description="In preflop order, before blinds and antes", examples=[[1500, 900, 2100]]
    )
    blinds: Amounts = Field(examples=["50/100"])
    ante: Amount | None = None
    big_blind_ante: Amount | None = None
    payouts: Amounts | None = Field(default=None, description="Without them, players maximise chips")
    fix: list[FixedRange] = Field(default=[], max_length=200)


class IcmRequest(Body):
    stacks: Amounts = Field(examples=[[5000, 3000, 2000]])
    payouts: Amounts = Field(examples=[[50, 30, 20]])


class IcmView(BaseModel):
    stacks: list[float]
    equity: list[float]


@router.post("/icm")
def compute_icm(asked: IcmRequest) -> IcmView:
    """What up to 200 stacks are worth in prize money."""
    from tankfold.game.icm import icm

    stacks = parse_amounts(asked.stacks, "stacks", shares=True)
    if len(stacks) > MOST_ICM_STACKS:
        raise InputError(f"{len(stacks):,} stacks are above the app's limit of {MOST_ICM_STACKS}")
    if any(0 < stack < _LEAST_STACK for stack in stacks):
        raise InputError(f"a stack is 0, or at least {_LEAST_STACK:.9f}")
    return IcmView(stacks=list(map(float, stacks)), equity=list(icm(asked.stacks, asked.payouts)))


@router.post("/pushfold", status_code=202)
def start_pushfold(state: Shared, asked: PushFoldRequest) -> JobView:
    """Solve a table at which everybody goes all-in or folds.

    `result` is as `tankfold pushfold --json`, with the `stacks`, the `big_blind`, and each seat's `worth`
    before the hand. Each of its `ranges` also has its text, as `range`.
    """
    from tankfold.cards.ranges import Range
    from tankfold.game.icm import icm, parse_payouts
    from tankfold.game.spot_text import read_setup
    from tankfold.solve.pushfold import Where, solve
    from tankfold.solve.pushfold_report import pushfold_report

    antes = {"ante": asked.ante or 0, "big-blind-ante": asked.big_blind_ante or 0}
    setup = read_setup({"stacks": asked.stacks, "blinds": asked.blinds, **antes})
    payouts = parse_payouts(asked.payouts) if asked.payouts else ()
    fixed: dict[Where, Range] = {
        one.seat if one.all_in is None else (one.seat, tuple(one.all_in)): Range.parse(one.range)
        for one in asked.fix
    }

    def work(_job: Job) -> dict[str, Any]:
        solution = solve(setup, payouts, fixed, None)
        report, stacks = pushfold_report(solution), [to_units(chips, setup.scale) for chips in setup.stacks]
        for fields, found in zip(report["ranges"], solution.ranges, strict=True):
            fields["range"] = str(found.range.rounded())
        return report | {
            "stacks": stacks,
            "big_blind": to_units(setup.bet_sizes[0], setup.scale),
            "worth": icm(setup.stacks, asked.payouts) if asked.payouts else stacks,
        }

    return state.jobs.start("pushfold", "Push/fold solve", work, asked, keep=2)
