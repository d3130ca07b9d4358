"""Ranges as text and as grids."""

from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from tankfold.base.errors import InputError, quote
from tankfold.cards.combos import CLASS_NAMES, CLASS_OF
from tankfold.cards.ranges import Range
from tankfold.web.bodies import Body, Name, Text, new_router
from tankfold.web.views import RangeView, range_view

router = new_router("solvers")


class RangeEdit(Body):
    range: Text = Field(examples=["QQ+,AKs"])
    paint: dict[Name, Annotated[float, Field(ge=0, le=1)]] = Field(
        default={}, max_length=len(CLASS_NAMES), description="New weights for starting hands, like AKs"
    )


class CheckedRange(BaseModel):
    range: RangeView | None
    problem: str | None = Field(description="Why the text is not a range, if it is not")


@router.post("/ranges/check")
def check_range(edit: RangeEdit) -> CheckedRange:
    """Read a range as it is typed, and paint hands into it."""
    try:
        weights = Range.parse(edit.range).weights.copy() if edit.range.strip() else np.zeros(len(CLASS_OF))
    except InputError as error:
        return CheckedRange(range=None, problem=str(error))
    for name, weight in edit.paint.items():
        if name not in CLASS_NAMES:
            raise InputError(f"{quote(name)} is not a starting hand like AKs, AKo or QQ")
        weights[np.equal(CLASS_OF, CLASS_NAMES.index(name))] = weight
    return CheckedRange(range=range_view(Range(weights)), problem=None)
