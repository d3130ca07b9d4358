"""The spot in a screenshot."""

from pydantic import BaseModel, Field

from tankfold.base.errors import InputError
from tankfold.vision.corrections import corrected
from tankfold.vision.reading import Reading
from tankfold.vision.spots import spot_in
from tankfold.web.api.screenshots import ScanRequest, scan_screenshot
from tankfold.web.bodies import Name, Text, new_router
from tankfold.web.state import Shared
from tankfold.web.views import SpotView, spot_view

router = new_router("spot")


class Corrections(ScanRequest):
    """As the flags of `tankfold advise --image`."""

    set: list[Name] = Field(default=[], max_length=200, examples=[["pot=300", "3.stack=1200"]])
    blinds: Name | None = Field(default=None, examples=["10/20"])
    ante: Name | None = None
    big_blind_ante: Name | None = None
    actions: Text | None = None
    stacks: Text | None = None
    payouts: Text | None = None


class PicturedSpot(BaseModel):
    table: Reading | None = Field(description="The reading, with the corrections")
    spot: SpotView | None = None
    assumptions: list[str] = Field(default=[], description="What was guessed")
    doubt: str | None = None
    problem: str | None = Field(default=None, description="Why there is no spot, if there is none")


@router.post("/screenshots/{id}/spot")
def spot_in_screenshot(state: Shared, id: Name, request: Corrections) -> PicturedSpot:
    """Correct the reading, add what an image does not show, and get the spot."""
    scan = scan_screenshot(state, id, request)
    if (reading := scan.table) is None:
        return PicturedSpot(table=None, problem=scan.problem)
    typed = request.model_dump(exclude={"layout", "set"}, exclude_none=True)
    try:
        reading = corrected(reading, request.set)
        spot, notes, doubt = spot_in(reading, {name.replace("_", "-"): text for name, text in typed.items()})
    except InputError as error:
        return PicturedSpot(table=reading, problem=str(error))
    return PicturedSpot(table=reading, spot=spot_view(spot), assumptions=list(notes), doubt=doubt or None)
