"""What the plots share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from tankfold.base.errors import InputError
from tankfold.base.files import check_output, replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PLOT_FORMATS = ("png", "svg", "pdf")


def plot_format(path: Path) -> str:
    if (kind := path.suffix.lower().lstrip(".")) not in PLOT_FORMATS:
        raise InputError(f"cannot plot to {path}: the name must end in .png, .svg or .pdf")
    return kind


def check_plot(path: Path | None, inputs: Iterable[Path] = ()) -> None:
    """Before the work. A plot replaces an older one without being forced to."""
    if path:
        plot_format(path)
        check_output(path, force=True, inputs=inputs)


def save(figure: "Figure", path: Path) -> None:
    with replacing(path) as stream:
        figure.savefig(stream, format=plot_format(path), dpi=120)
