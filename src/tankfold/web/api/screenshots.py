"""Screenshots: taking them in, showing them, and reading the table in them."""

import secrets
import threading
import weakref
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from tankfold.base.errors import InputError
from tankfold.base.extras import require
from tankfold.vision.reading import Reading
from tankfold.web.bodies import RAW_BODY, Body, Name, new_router, whole
from tankfold.web.state import Shared, Shelf, State

if TYPE_CHECKING:
    from tankfold.vision.layout import Layout
    from tankfold.vision.network import Pixels

router = new_router("screenshots")

MOST_BYTES = 64 * 2**20
# An image may unpack to 100 MB, and a loaded layout remembers the last text that it read.
ONE_IMAGE = threading.Lock()

Box = tuple[float, float, float, float]


class ScreenshotView(BaseModel):
    id: str
    name: str
    width: int
    height: int


class Screenshot:
    """It is kept as a plain PNG, so that a browser shows the very pixels that are read."""

    def __init__(self, state: State, source: Path, name: str) -> None:
        import cv2

        from tankfold.vision import image

        self.name, self.file = name, state.scratch / f"{secrets.token_hex(8)}.png"
        with ONE_IMAGE:
            pixels = image.load(source, name=name)
            self.height, self.width = pixels.shape[:2]
            self.file.write_bytes(cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1].tobytes())
        weakref.finalize(self, self.file.unlink, missing_ok=True)

    def pixels(self) -> "Pixels":
        from tankfold.vision import image

        return image.load(self.file, name=self.name)

    def shelved(self, state: State) -> ScreenshotView:
        return self.view(SCREENSHOTS.put(state, self))

    def view(self, id: str) -> ScreenshotView:
        return ScreenshotView(id=id, name=self.name, width=self.width, height=self.height)


SCREENSHOTS = Shelf[Screenshot]("screenshot", 200)


class ScanRequest(Body):
    layout: Name | None = Field(default=None, description="A layout's name. By default each is tried")


class ScannedRegion(BaseModel):
    region: str = Field(description="Like hero1, pot or 3.cards")
    field: str = Field(description="What it is read for, like hero, pot or 3.in_hand")
    box: Box = Field(description="Left, top, width and height, in the image's pixels")
    text: str | None = Field(description="What it shows: empty if it is blank, and null if that is unknown")


class Scan(BaseModel):
    table: Reading | None = Field(default=None, description="As a table of `tankfold scan --json`")
    window: Box | None = None
    regions: list[ScannedRegion] = []
    problem: str | None = Field(default=None, description="Why there is no table, if there is none")


def require_vision(state: State) -> None:
    require("vision", "Reading screenshots")
    from tankfold.vision.background import use_threads

    use_threads(state.threads)


def layout_named(name: str) -> "Layout":
    from tankfold.vision import layout_file

    return layout_file.load(layout_file.named(name))


@router.post("/screenshots", status_code=201, openapi_extra=RAW_BODY)
async def add_screenshot(state: Shared, request: Request, name: Name = "") -> ScreenshotView:
    """Take an image of up to 64 MB. The latest 200 are kept while the app runs."""
    data = await whole(request, MOST_BYTES)
    return await run_in_threadpool(_added, state, data, name or "screenshot")


def _added(state: State, data: bytes, name: str) -> ScreenshotView:
    require_vision(state)
    upload = state.scratch / secrets.token_hex(8)
    try:
        upload.write_bytes(data)
        return Screenshot(state, upload, name).shelved(state)
    finally:
        upload.unlink(missing_ok=True)


@router.get("/screenshots/{id}", response_class=Response, responses={200: {"content": {"image/png": {}}}})
def get_screenshot(state: Shared, id: Name) -> Response:
    """The image, as a PNG."""
    return Response(SCREENSHOTS.get(state, id).file.read_bytes(), media_type="image/png")


@router.post("/screenshots/{id}/scan")
def scan_screenshot(state: Shared, id: Name, request: ScanRequest) -> Scan:
    """Read the table, and say where each thing was seen."""
    shot = SCREENSHOTS.get(state, id)
    from tankfold.vision import drawing, reader

    layout = layout_named(request.layout) if request.layout else None
    with ONE_IMAGE:
        try:
            pixels, window, reading = reader.examine(shot.pixels(), layout, file=shot.name)
        except InputError as error:
            return Scan(problem=str(error))
        texts, place = drawing.captions(pixels, window, reading), window.placement
    regions = [
        ScannedRegion(region=key, field=drawing.field_of(key), box=place.box(region), text=texts[key])
        for key, region in window.layout.all_regions().items()
    ]
    return Scan(table=reading, window=place.frame, regions=regions)
