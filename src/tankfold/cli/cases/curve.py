"""`tankfold cases curve`."""

import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tankfold.cli.cases.shared import Stack
from tankfold.cli.options import Db, Json, Seed

if TYPE_CHECKING:
    from tankfold.arena.practice import Curve


def command(
    opponents: Annotated[
        list[str] | None, Argument(metavar="[BOT]...", help="The other players; by default five of simple.")
    ] = None,
    hands: Annotated[int, Option(metavar="N", help="How many hands each plays.")] = 2000,
    stack: Stack = "100",
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the curves: .png, .svg or .pdf.")] = None,
    seed: Seed = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """How often pbot and cases fold, and what they win, as they learn from the same deals."""
    from tankfold.arena.practice import learning_curve
    from tankfold.base.splitmix import run_seed
    from tankfold.bots.cases import CasesBot
    from tankfold.bots.players import entrant
    from tankfold.cases.library import load
    from tankfold.cli.output import print_json, progress
    from tankfold.cli.plots import check_plot

    check_plot(plot)
    seed, curves = run_seed(seed), list["Curve"]()
    with progress("Playing") as advance, redirect_stdout(sys.stderr):  # a bot may print
        others = list(map(entrant, opponents or ["simple"] * 5))
        for learner in entrant("pbot"), entrant(CasesBot(load(db).base)):
            curves.append(
                learning_curve(
                    [learner, *others],
                    hands,
                    stack,
                    seed,
                    lambda done: advance(len(curves) * hands + done, 2 * hands),
                )
            )
    if plot:
        names = Counter(other.name for other in others)
        _draw(
            curves,
            ", ".join(f"{count} of {name}" if count > 1 else name for name, count in names.items()),
            plot,
        )
    if as_json:
        print_json({"seed": seed, "curves": [curve._asdict() for curve in curves]})
    else:
        _show(curves)


def _show(curves: list["Curve"]) -> None:
    from tankfold.cli.output import new_table, out

    for curve in curves:
        table = new_table(f">Hands of {curve.bot}", ">Folds", ">Folds of good hands", ">Won, bb")
        for played, *shares, won in zip(*curve[1:], strict=True):
            cells = ("" if share is None else f"{share:.0%}" for share in shares)
            table.add_row(f"{played:,}", *cells, f"{won:+,.0f}")
        out.print(table, "", sep="\n")
    out.print("Folds are a share of the decisions with something to call, since the row above.")
    out.print("Good hands are the best 30% of starting hands, before the flop.")


def _draw(curves: list["Curve"], opponents: str, path: Path) -> None:
    import numpy as np
    from matplotlib.figure import Figure

    from tankfold.cli.plots import save

    figure = Figure(figsize=(12, 3.8), layout="constrained")
    panels = {
        "folded": "Folds when there is a bet to call, %",
        "good_folded": "Preflop folds of the best 30% of hands, %",
        "won": "Big blinds won",
    }
    for axes, (field, title) in zip(figure.subplots(1, 3), panels.items(), strict=True):
        for curve in curves:
            values = np.array(getattr(curve, field), float) * (1 if field == "won" else 100)
            axes.plot(curve.hands, values, marker=".", label=curve.bot)
        axes.set(title=title, xlabel="Hands played", xscale="log", ylim=None if field == "won" else (-2, 102))
        axes.set_xticks(curves[0].hands[::-2], [f"{hands:,}" for hands in curves[0].hands[::-2]])
        axes.minorticks_off()
        axes.grid(alpha=0.3)
        axes.legend()
    figure.suptitle(f"Learning from their own play against {opponents}", parse_math=False)
    save(figure, path)
