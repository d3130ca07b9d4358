"""Ranges as 13x13 grids, in the terminal and as a picture."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path

from rich.columns import Columns
from rich.text import Text

from tankfold.base.errors import InputError
from tankfold.cards.combos import CLASS_NAMES
from tankfold.cli.output import out
from tankfold.cli.plots import save
from tankfold.game.advice import NamedRange

_ALWAYS, _NEVER = 0.95, 0.05
_PLOT_COLUMNS = 4
_MOST_PLOTTED = 48


def print_grids(ranges: Sequence[NamedRange], held: str = "") -> None:
    """Colour only adds to the text, which reads the same in a pipe."""
    out.print(Columns([_grid(named, held if named.own else "") for named in ranges], padding=(1, 3)))
    if any(_NEVER < weight < _ALWAYS for named in ranges for weight in named.range.grid()):
        out.print("\n* only part of the time")


def _grid(named: NamedRange, held: str) -> Text:
    text = Text(no_wrap=True)
    text.append(f"{named.title}: {named.range.percent:.1f}%", "bold")
    for hand, (name, weight) in enumerate(zip(CLASS_NAMES, named.range.grid(), strict=True)):
        text.append("" if hand % 13 else "\n")
        if weight <= _NEVER:
            cell, style = " .", "dim"
        elif weight < _ALWAYS:
            cell, style = name + "*", "black on bright_yellow"
        else:
            cell, style = name, "bright_white on blue"
        text.append(cell.ljust(4), f"{style} reverse" if name == held else style)
    return text


def plot_grids(ranges: Sequence[NamedRange], title: str, path: Path) -> None:
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.figure import Figure

    if not 1 <= len(ranges) <= _MOST_PLOTTED:
        raise InputError(
            f"a plot holds 1 to {_MOST_PLOTTED} ranges, not {len(ranges)}; choose some with --seat"
        )
    rows = ceil(len(ranges) / _PLOT_COLUMNS)
    columns = ceil(len(ranges) / rows)
    figure = Figure(figsize=(max(6, 4.2 * columns), 4.4 * rows + 0.4), layout="constrained")
    figure.suptitle(title, wrap=True, parse_math=False)
    colours = LinearSegmentedColormap.from_list("range", ["#eef0f1", "#1a6db3"])
    for number, named in enumerate(ranges, 1):
        axes, weights = figure.add_subplot(rows, columns, number), named.range.grid()
        axes.pcolormesh(
            weights.reshape(13, 13), cmap=colours, vmin=0, vmax=1, edgecolors="white", linewidth=0.5
        )
        axes.set_title(f"{named.title}: {named.range.percent:.1f}%", fontsize=11)
        axes.set(aspect="equal", ylim=(13, 0))
        axes.set_axis_off()
        for hand, (name, weight) in enumerate(zip(CLASS_NAMES, weights, strict=True)):
            label = f"{name}\n{weight:.0%}" if _NEVER < weight < _ALWAYS else name
            ink = "white" if weight > 0.6 else "#39434c"
            axes.text(
                hand % 13 + 0.5,
                hand // 13 + 0.5,
                label,
                ha="center",
                va="center",
                size=7,
                color=ink,
                in_layout=False,
            )
    save(figure, path)
