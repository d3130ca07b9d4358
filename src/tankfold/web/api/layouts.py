"""Layouts: which there are, and teaching a new one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints

from tankfold.base.errors import InputError
from tankfold.web.api.screenshots import (
    ONE_IMAGE,
    SCREENSHOTS,
    Box,
    Screenshot,
    ScreenshotView,
    layout_named,
    require_vision,
)
from tankfold.web.bodies import Body, Name, new_router
from tankfold.web.jobs import Job, JobView
from tankfold.web.state import Shared

router = new_router("layouts")

MOST_SCREENSHOTS = 20
_Place = Annotated[int, Field(ge=0, le=30_000)]
_Side = Annotated[int, Field(ge=4, le=30_000)]
Drawn = Annotated[tuple[_Place, _Place, _Side, _Side], Field(description="Left, top, width and height")]
Colour = Annotated[str, StringConstraints(pattern="^#[0-9a-f]{6}$")]


class LayoutRow(BaseModel):
    name: str
    shipped: bool
    seats: int | None = None
    size: tuple[int, int] | None = None
    automatic: bool = Field(default=False, description="Whether it is tried when no layout is named")
    screenshots: int = Field(description="How many were kept with it")
    problem: str | None = Field(default=None, description="Why its file cannot be used, if it cannot")


class Layouts(BaseModel):
    layouts: list[LayoutRow]


class WindowSearch(Body):
    screenshots: list[Name] = Field(min_length=1, max_length=MOST_SCREENSHOTS)
    window: Drawn = Field(examples=[(4, 7, 798, 613)])


class Windows(BaseModel):
    windows: list[Box | None] = Field(
        default=[], description="In each screenshot; null where it is not found"
    )
    problem: str | None = Field(default=None, description="Why no table could be found by it, if none could")


class Trial(Body):
    screenshot: Name
    region: Name = Field(examples=["pot"])
    box: Drawn = Field(examples=[(335, 233, 136, 20)])


class Tried(BaseModel):
    text: str | None = Field(description="Empty if the box is blank, and null if that is unknown")
    colour: str


class Labels(Body):
    hero: Name = Field("", examples=["Ah5c"])
    board: Name = Field("", examples=["8hTdKs"])
    dealer_seat: int | None = Field(None, ge=0, le=9)


class Labelled(Labels):
    id: Name


class Drawing(Body):
    """The window and the boxes are in the pixels of the first screenshot."""

    seats: int = Field(6, ge=2, le=10)
    window: Drawn | None = None
    boxes: dict[Name, Drawn] = Field(max_length=64, examples=[{"pot": (335, 233, 136, 20)}])
    colours: dict[Literal["turn", "cards"], Colour] = Field(
        {}, description="What those boxes look for. By default, the colour in the first of each kind"
    )
    pot_includes_bets: bool = True


class Teaching(Drawing):
    name: Name = Field(examples=["club"])
    screenshots: list[Labelled] = Field(min_length=1, max_length=MOST_SCREENSHOTS)
    force: bool = Field(default=False, description="Replace your layout of this name")


class Opening(Body):
    screenshot: Name | None = Field(
        default=None, description="To place the boxes in. By default, those kept with it"
    )


class KeptScreenshot(ScreenshotView, Labels):
    pass


class Opened(Drawing):
    screenshots: list[KeptScreenshot]


@router.get("/layouts")
def list_layouts(state: Shared) -> Layouts:
    """Your own, then the shipped ones."""
    require_vision(state)
    from tankfold.vision import layout_file, own_layouts

    rows = []
    for name, path in layout_file.available().items():
        kept = len(own_layouts.screenshots(path))
        rows.append(row := LayoutRow(name=name, shipped=path.parent == layout_file.SHIPPED, screenshots=kept))
        try:
            layout = layout_file.load(path)
        except InputError as error:
            row.problem = str(error)
            continue
        row.seats, row.size, row.automatic = len(layout.seats), layout.size, layout.findable
    return Layouts(layouts=rows)


@router.post("/layouts/windows")
def find_windows(state: Shared, search: WindowSearch) -> Windows:
    """Find the window of the first screenshot in the others."""
    shots = [SCREENSHOTS.get(state, id) for id in search.screenshots]
    from tankfold.vision import creating

    try:
        with ONE_IMAGE, _calling((shot.file, shot.name) for shot in shots):
            places = creating.windows([shot.file for shot in shots], search.window)
    except InputError as error:
        return Windows(problem=str(error))
    return Windows(windows=[place.frame if place else None for place in places])


@router.post("/layouts/try")
def try_box(state: Shared, trial: Trial) -> Tried:
    """What an untrained layout reads in one box, and the box's colour."""
    shot = SCREENSHOTS.get(state, trial.screenshot)
    from tankfold.vision import creating, designs

    with ONE_IMAGE, _calling([(path := state.scratch / "trial.toml", shot.name)]):
        pixels = shot.pixels()
        text = designs.tried(pixels, trial.region, trial.box, path)
    return Tried(text=text, colour=creating.colour_in(pixels, trial.box))


@router.post("/layouts", status_code=202)
def teach_layout(state: Shared, request: Teaching) -> JobView:
    """Create, train and save a layout. The result is that of `layout train --json`, with `fits` for each."""
    shots = [SCREENSHOTS.get(state, shot.id) for shot in request.screenshots]
    from tankfold.vision import designs, own_layouts, teaching

    own_layouts.target(request.name, force=request.force)
    design = designs.Design(**{key: getattr(request, key) for key in Drawing.model_fields})
    pairs = zip(shots, request.screenshots, strict=True)
    known = [designs.checked(shot.name, dict(labels), request.seats) for shot, labels in pairs]

    def work(job: Job) -> dict[str, Any]:
        files = [(shot.file, labels) for shot, labels in zip(shots, known, strict=True)]
        with own_layouts.installing(request.name, force=request.force) as path:
            copies = [(designs.copy_of(path, at), shot.name) for at, shot in enumerate(shots)]
            with _calling([*copies, (path, request.name)]):
                rows = designs.make(design, files, path, state.seed or 0, job.progress)
            job.progress(1, 1, "saving")
        networks = [row | {"fits": row["error"] <= teaching.BAD_FIT} for row in rows]
        return {"layout": request.name, "images": sum(map(bool, known)), "networks": networks}

    return state.jobs.start("layout", f"Teaching {request.name}", work, request)


@router.post("/layouts/{name}/open")
def open_layout(state: Shared, name: Name, opening: Opening) -> Opened:
    """A layout as boxes on screenshots, to change and teach again."""
    require_vision(state)
    from tankfold.vision import designs, labels, own_layouts

    layout, views = layout_named(name), []
    if opening.screenshot:
        shot = SCREENSHOTS.get(state, opening.screenshot)
        views.append(KeptScreenshot(**dict(shot.view(opening.screenshot))))
    for file in [] if views else own_layouts.screenshots(layout.file)[:MOST_SCREENSHOTS]:
        known = labels.load(file) if labels.file_of(file).exists() else {}
        view = Screenshot(state, file, file.name).shelved(state)
        views.append(KeptScreenshot(**dict(view), **designs.checked(file.name, known, len(layout.seats))))
    if not views:
        raise InputError(f"no screenshot was kept with {name}; give one to place its boxes in")
    with ONE_IMAGE:
        design = designs.reopened(layout, SCREENSHOTS.get(state, views[0].id).pixels(), views[0].name)
    return Opened(**asdict(design), screenshots=views)


@router.delete("/layouts/{name}", status_code=204)
def delete_layout(state: Shared, name: Name) -> None:
    """Delete a layout of your own, with its networks and screenshots."""
    require_vision(state)
    from tankfold.vision import own_layouts

    own_layouts.remove(name)


@contextmanager
def _calling(names: Iterable[tuple[Path, str]]) -> Iterator[None]:
    """A refusal calls these files by the names that their owner knows."""
    try:
        yield
    except InputError as error:
        message = str(error)
        for file, name in names:
            message = message.replace(str(file), name)
        raise InputError(message) from error
