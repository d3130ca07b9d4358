"""`tankfold layout draw`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tankfold.cli.layout.shared import LayoutName, require_vision
from tankfold.cli.options import Force, Json, Threads


def command(
    layout: LayoutName,
    screenshot: Annotated[Path, Argument(metavar="IMAGE", help="A screenshot of the client.")],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The picture to write. By default IMAGE-layout.png, here.")
    ] = None,
    grid: Annotated[
        bool, Option("--grid", help="Add the layout's coordinates, to measure boxes by.")
    ] = False,
    force: Force = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Draw a layout's regions over a screenshot."""
    require_vision(threads)
    from dataclasses import asdict

    from tankfold.base.files import check_output
    from tankfold.cli import output
    from tankfold.vision import drawing, image, reader
    from tankfold.vision.ruler import with_grid

    out = out or Path(f"{screenshot.stem}-layout.png")
    drawing.check_name(out)
    check_output(out, force=force, inputs=[screenshot])
    pixels = image.load(screenshot)
    window = reader.find(pixels, layout, name=str(screenshot))
    place = window.placement
    drawing.save(out, drawing.annotate(with_grid(pixels, place) if grid else pixels, window))
    if as_json:
        output.print_json({"file": str(out), "window": asdict(place)})
    else:
        found = f"The window is at {round(place.x)}, {round(place.y)}, at a scale of {place.scale:.0%}."
        output.out.print(output.printable(f"Wrote {out}. {found}"), soft_wrap=True)
