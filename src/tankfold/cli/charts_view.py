"""Preflop charts as grids and as JSON."""

from pathlib import Path

from tankfold.base.plural import counted
from tankfold.cards.combos import CLASS_NAMES
from tankfold.cards.ranges import Range
from tankfold.cli.grids import print_grids
from tankfold.cli.output import out, print_json, printable
from tankfold.game.advice import NamedRange
from tankfold.solve.charts import Charts
from tankfold.solve.charts.chart import Grid
from tankfold.solve.charts.query import Found


def show(book: Charts, found: list[Found]) -> None:
    if own := _own(book):
        out.print(f"Read {counted(own, 'chart')} of your own without a fault.\n")
    for title, chart in found:
        source = "bundled " * chart.bundled + chart.file
        out.print(printable(f"{title} ({chart.terms}): {source}, line {chart.line}"), soft_wrap=True)
        grids = zip(("Raise", "Call"), chart.strategy, strict=True)
        if ranges := [NamedRange(name, Range.from_grid(grid)) for name, grid in grids if grid.any()]:
            print_grids(ranges)
        out.print("" if ranges else "No hand raises or calls.\n")


def document(book: Charts, found: list[Found]) -> dict[str, object]:
    charts = [
        {
            "title": title,
            "depth": chart.depth,
            "antes": chart.antes,
            "bundled": chart.bundled,
            "file": chart.file,
            "line": chart.line,
            "raise": _action(chart.strategy.raises),
            "call": _action(chart.strategy.calls),
        }
        for title, chart in found
    ]
    return {"charts": charts, "own_charts": _own(book)}


def show_export(written: list[Path], kept: list[Path], *, as_json: bool) -> None:
    if as_json:
        print_json({"written": list(map(str, written)), "kept": list(map(str, kept))})
        return
    folder = [*written, *kept][0].parent
    note = f" Left alone: {counted(len(kept), 'file')} already there." if kept else ""
    out.print(printable(f"Wrote {counted(len(written), 'file')} to {folder}.{note}"), soft_wrap=True)


def _own(book: Charts) -> int:
    return sum(not chart.bundled for chart in book.charts)


def _action(grid: Grid) -> dict[str, object]:
    hands = {name: weight for name, weight in zip(CLASS_NAMES, grid.tolist(), strict=True) if weight}
    return {"percent": Range.from_grid(grid).percent, "hands": hands}
