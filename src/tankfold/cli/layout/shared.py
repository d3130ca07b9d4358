"""What the `layout` commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from tankfold.vision.layout import Layout

LayoutName = Annotated[str, Argument(metavar="LAYOUT", help="A layout's name or file.")]
Labelled = Annotated[
    list[Path],
    Argument(
        metavar="IMAGE...", help="Screenshots or folders, with the labels of each in a .json beside it."
    ),
]
Window = Annotated[
    str | None,
    Option(metavar="X,Y,W,H", help="The table's window in the first screenshot. By default all of it."),
]
Scale = Annotated[
    float, Option(metavar="X", help="The size of the networks' pictures, as a share of 24 x 24.")
]
Colours = Annotated[str, Option(metavar="colour|grey|black-white", help="How the networks see the pictures.")]
LearningRate = Annotated[float, Option(metavar="X", help="The size of each step.")]
Momentum = Annotated[float, Option(metavar="X", help="The share of each step that carries over to the next.")]
Iterations = Annotated[int, Option(metavar="N", help="The most passes over the examples.")]
TargetError = Annotated[float, Option(metavar="X", help="Stop at this mean cross-entropy.")]


def require_vision(threads: int | None = None) -> None:
    from tankfold.base.extras import require

    require("vision", "Working with layouts")
    from tankfold.vision.background import use_threads

    use_threads(threads)


def describe(layout: "Layout") -> dict[str, object]:
    from tankfold.vision import checking

    return {
        "name": layout.name,
        "file": str(layout.file),
        "size": layout.size,
        "seats": len(layout.seats),
        "regions": len(layout.all_regions()),
        "notes": checking.notes(layout),
    }


def show(layout: "Layout") -> None:
    from tankfold.cli.output import out, printable
    from tankfold.vision import checking

    regions, size = len(layout.all_regions()), " x ".join(map(str, layout.size))
    summary = f"{layout.file}: {size}, {len(layout.seats)} seats, {regions} regions"
    out.print(printable("\n  ".join([summary, *checking.notes(layout)])), soft_wrap=True)
