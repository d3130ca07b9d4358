"""The predictor's calibration as text, as JSON and as a reliability plot."""

from pathlib import Path

from tankfold.base.plural import counted
from tankfold.cli.output import new_table, out
from tankfold.cli.plots import save
from tankfold.game.action import STREETS
from tankfold.learn.outcomes.calibration import Calibration

_FIGURES = ("brier", "base_brier", "paper_brier", "calibration_error")


def show(result: Calibration) -> None:
    table = new_table("Round", ">Brier score", ">Base rate's", ">Paper's", ">Calibration error")
    rows = [(street, *one[:4]) for street, one in zip(STREETS, result.rounds, strict=True)]
    for name, *scores, error in [*rows, ("all", *map(result.mean, _FIGURES))]:
        table.add_row(str(name), *(f"{score:.4f}" for score in scores), f"{error:.1%}")
    out.print(table)
    out.print(f"On {counted(result.matches, 'unseen match', 'unseen matches')}. Lower is better.")


def document(result: Calibration) -> dict[str, object]:
    rounds = [one._asdict() | {"bins": [part._asdict() for part in one.bins]} for one in result.rounds]
    return {"matches": result.matches, **{name: result.mean(name) for name in _FIGURES}, "rounds": rounds}


def plot_reliability(result: Calibration, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 3.8), layout="constrained")
    figure.suptitle(f"Predicted and observed wins in {result.matches:,} unseen matches, with 95% intervals")
    for number, (street, score) in enumerate(zip(STREETS, result.rounds, strict=True), 1):
        axes = figure.add_subplot(1, len(STREETS), number)
        axes.plot([0, 1], [0, 1], color="#9aa3ab", linestyle="--", linewidth=1)
        for predicted, observed, _, interval in score.bins:
            axes.plot([predicted] * 2, interval or (0, 1), color="#1a6db3", linewidth=1)
            axes.plot(predicted, observed, "o", color="#1a6db3", markersize=5, clip_on=False)
        axes.set_title(f"{street}: Brier {score.brier:.3f}, base rate {score.base_brier:.3f}", fontsize=10)
        axes.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", xlabel="predicted chance to win")
        axes.set_ylabel("share won" if number == 1 else "")
    save(figure, path)
