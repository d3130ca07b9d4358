"""`tankfold cases curve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tankfold.cli.cases.shared import Stack
from tankfold.cli.options import Db, Json, Seed

if TYPE_CHECKING:
    from tankfold.arena.practice import Curve


def command(
    opponents: Annotated[
        list[str] | None, Argument(metavar="[BOT]...", help="The other players; by default one simple.")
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
    from tankfold.cli.plots import plot_format

    if plot:
        plot_format(plot)
    others, seed, curves = list(map(entrant, opponents or ["simple"])), run_seed(seed), list["Curve"]()
    with progress("Playing") as advance:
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
        _draw(curves, ", ".join(other.name for other in others), plot)
    if as_json:
        print_json({"seed": seed, "curves": [curve._asdict() for curve in curves]})
    else:
        _show(curves)


def _show(curves: list["Curve"]) -> None:
    from tankfold.cli.output import new_table, out

    table = new_table(
        ">Hands", *(f">{curve.bot} {what}" for curve in curves for what in ("folds", "won, bb"))
    )
    for at, played in enumerate(curves[0].hands):
        pairs = ((curve.folded[at], curve.won[at]) for curve in curves)
        cells = (("" if folded is None else f"{folded:.0%}", f"{won:+,.0f}") for folded, won in pairs)
        table.add_row(f"{played:,}", *(cell for pair in cells for cell in pair))
    out.print(table, "Folds are a share of the decisions with something to call, since the row above.")


def _draw(curves: list["Curve"], opponents: str, path: Path) -> None:
    import numpy as np
    from matplotlib.figure import Figure

    from tankfold.cli.plots import save

    figure = Figure(figsize=(10, 3.8), layout="constrained")
    folds, winnings = figure.subplots(1, 2)
    for curve in curves:
        folds.plot(curve.hands, 100 * np.array(curve.folded, float), marker=".", label=curve.bot)
        winnings.plot([0, *curve.hands], [0, *curve.won])
    folds.set(ylabel="Folds when there is a bet to call, %", ylim=(0, 102))
    winnings.set(ylabel="Big blinds won")
    for axes in folds, winnings:
        axes.set(xlabel="Hands played", xlim=(0, None))
        axes.grid(alpha=0.3)
    folds.legend()
    figure.suptitle(f"Learning from their own play against {opponents}", parse_math=False)
    save(figure, path)
