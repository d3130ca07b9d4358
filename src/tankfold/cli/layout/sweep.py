"""`tankfold layout sweep`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.base.errors import InputError, quote
from tankfold.cli import plots
from tankfold.cli.layout import shared
from tankfold.cli.options import Force, Json, Seed, Threads

if TYPE_CHECKING:
    from tankfold.vision.sweeps import Point


def command(
    layout: shared.LayoutName,
    images: shared.Labelled,
    plot: Annotated[Path, Option(metavar="FILE", help="Draw the curves: .png, .svg or .pdf.")] = Path(
        "sweeps.png"
    ),
    only: Annotated[
        list[str] | None, Option(metavar="OPTION", help="scale, learning-rate, momentum or iterations.")
    ] = None,
    colours: shared.Colours = "grey",
    iterations: shared.Iterations = 200,
    force: Force = False,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Plot the success rate against scale, learning rate, momentum and iterations."""
    shared.require_vision(threads)
    from dataclasses import asdict

    from tankfold.base.files import check_output
    from tankfold.cli.output import counting, new_table, out, print_json, printable, progress
    from tankfold.vision import layout_file, listing, network, sweeps, teaching

    options = list(dict.fromkeys(name.replace("-", "_") for name in only or sweeps.VALUES))
    if strange := [name for name in options if name not in sweeps.VALUES]:
        raise InputError(f"--only: {quote(strange[0])} is not scale, learning-rate, momentum or iterations")
    base = network.Training(colours=colours, iterations=iterations, target_error=0.005, seed=seed or 0)
    files = listing.listed(images)
    plots.plot_format(plot)
    check_output(plot, force=force, inputs=files)
    training, test = sweeps.split(counting(teaching.lessons(layout_file.load(layout), files), "Reading"))
    points: list[Point] = []
    with progress("Training", in_logs=True) as advance:
        for point in sweeps.sweep(training, test, base, options):
            points.append(point)
            advance(len(points), sum(len(sweeps.VALUES[name]) for name in options))
    title = f"Trained on {len(training)} screenshots, tested on {len(test)} others"
    _plot(points, options, title, plot)
    if as_json:
        print_json({"trained_on": len(training), "tested_on": len(test), "points": list(map(asdict, points))})
        return
    table = new_table("Option", ">Value", *(f">{name.title()}" for name in points[0].right), ">ms a table")
    for point in points:
        shares = (f"{share:.1%}" for share in point.right.values())
        table.add_row(
            point.option.replace("_", " "), f"{point.value:g}", *shares, f"{point.milliseconds:.2f}"
        )
    out.print(table)
    out.print(printable(f"{title}. Wrote {plot}."), soft_wrap=True)


def _plot(points: Sequence["Point"], options: Sequence[str], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    columns = min(len(options), 2)
    rows = -(-len(options) // columns)
    figure = Figure(figsize=(5.5 * columns, 3.8 * rows), layout="constrained")
    figure.suptitle(title)
    for at, option in enumerate(options, 1):
        axes, line = figure.add_subplot(rows, columns, at), [p for p in points if p.option == option]
        for name in line[0].right:
            colour, width = ("black", 2.2) if name == "tables" else (None, 1)
            shares = [100 * point.right[name] for point in line]
            axes.plot([p.value for p in line], shares, ".-", color=colour, linewidth=width, label=name)
        axes.set(xlabel=option.replace("_", " "), ylabel="right, %", ylim=(-3, 103))
        axes.set_xscale("log" if option in ("learning_rate", "iterations") else "linear")
        axes.grid(alpha=0.3)
    figure.axes[0].legend()
    plots.save(figure, path)
