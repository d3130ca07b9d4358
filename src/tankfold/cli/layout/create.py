"""`tankfold layout create`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tankfold.base.errors import InputError
from tankfold.cli.layout.shared import Window, describe, require_vision, show
from tankfold.cli.options import Force, Json


def command(
    name: Annotated[str, Argument(metavar="NAME", help="The new layout's name, or a .toml file.")],
    images: Annotated[
        list[Path] | None, Argument(metavar="[IMAGE]...", help="Screenshots of different hands.")
    ] = None,
    window: Window = None,
    box: Annotated[
        list[str] | None,
        Option(
            metavar="REGION=X,Y,W,H",
            help="A region in the first screenshot, such as hero1, board1, pot or 3.stack. Repeat for each.",
        ),
    ] = None,
    seats: Annotated[int, Option(metavar="N", help="The number of seats.")] = 6,
    like: Annotated[
        str | None, Option(metavar="LAYOUT", help="Start from a shipped layout, and not from screenshots.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Start a layout from screenshots of a client."""
    require_vision()
    from tankfold.base.files import write_text
    from tankfold.cli.output import out, print_json, printable
    from tankfold.vision import creating, drafts, layout_file, listing

    if bool(like) == bool(images or box or window):
        raise InputError("give either screenshots, or --like and a shipped layout")
    path = drafts.target(name, force=force)
    if like:
        text = creating.copy_of(like)
    else:
        area = creating.parse_box(window, "--window") if window else None
        text = creating.draft(
            listing.listed(images or []), area, creating.parse_boxes(box or []), seats
        ).text()
    write_text(path, text)
    layout = layout_file.load(path)
    if as_json:
        print_json(describe(layout))
        return
    show(layout)
    advice = f"Edit it, and see its regions with: tankfold layout draw {name} IMAGE --out regions.png --grid"
    out.print(printable(advice), soft_wrap=True)
