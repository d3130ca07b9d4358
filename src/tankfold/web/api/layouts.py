"""Layouts: which there are, and teaching a new one."""

from pydantic import BaseModel, Field

from tankfold.base.errors import InputError
from tankfold.web.api.screenshots import require_vision
from tankfold.web.bodies import new_router
from tankfold.web.state import Shared

router = new_router("layouts")


class LayoutRow(BaseModel):
    name: str
    shipped: bool
    seats: int | None = None
    size: tuple[int, int] | None = None
    automatic: bool = Field(False, description="Whether it is tried when no layout is named")
    problem: str | None = Field(None, description="Why its file cannot be used, if it cannot")


class Layouts(BaseModel):
    layouts: list[LayoutRow]


@router.get("/layouts")
def list_layouts(state: Shared) -> Layouts:
    """Your own, then the shipped ones."""
    require_vision(state)
    from tankfold.vision import layout_file

    rows = []
    for name, path in layout_file.available().items():
        rows.append(row := LayoutRow(name=name, shipped=path.parent == layout_file.SHIPPED))
        try:
            layout = layout_file.load(path)
        except InputError as error:
            row.problem = str(error)
            continue
        row.seats, row.size, row.automatic = len(layout.seats), layout.size, layout.findable
    return Layouts(layouts=rows)
