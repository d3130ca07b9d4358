"""How `rules cost` shows its trials."""

from collections.abc import Sequence

from tankfold.base.plural import counted
from tankfold.cli.output import new_table, out
from tankfold.expert.generating.cost import (
    Cost,
    Trial,
    breakdown,
    costliest_hands,
    costliest_spots,
    loss_per_100_hands,
)
from tankfold.expert.generating.tables import Tables

_HANDS, _SPOTS = 8, 3
_COLUMNS = (">Spots", ">Match", ">Raises", ">Tight", ">Loose", ">Loss bb")


def document(trials: Sequence[Trial]) -> dict[str, object]:
    groups = breakdown(trials) | {"hand": costliest_hands(trials, _HANDS)}
    return Cost.of(trials)._asdict() | {
        "loss_per_100_hands": loss_per_100_hands(trials),
        "unpriced": sum(trial.is_unpriced for trial in trials),
        "by": {by: {name: cost._asdict() for name, cost in group.items()} for by, group in groups.items()},
        "costliest_spots": [
            {"spot": str(trial.spot), "action": trial.action.text(trial.spot.scale), "loss": trial.loss}
            for trial in costliest_spots(trials, _SPOTS)
        ],
    }


def show(trials: Sequence[Trial], tables: Tables, seed: int) -> None:
    out.print(f"{counted(len(trials), 'spot')} at {tables}; seed {seed}.\n")
    _show_total(trials, tables)
    table = new_table("By", "", *_COLUMNS)
    for by, group in (breakdown(trials) | {"hand": costliest_hands(trials, _HANDS)}).items():
        for row, (name, cost) in enumerate(group.items()):
            table.add_row(
                "" if row else by.capitalize(), name, *_cells(cost), end_section=row == len(group) - 1
            )
    out.print(table)
    out.print("\nTight: folded where the equilibrium goes in. Loose: went in where it folds.")
    if worst := costliest_spots(trials, _SPOTS):
        out.print("\nThe costliest spots:")
    for trial in worst:
        mistake = "going in" if trial.went_in else "folding"
        out.print(f"  {trial.loss:.2f} bb by {mistake}: {trial.spot}", soft_wrap=True)


def _show_total(trials: Sequence[Trial], tables: Tables) -> None:
    cost = Cost.of(trials)
    error = "" if cost.loss_error is None else f" (standard error {cost.loss_error:.4f})"
    out.print(f"Matches the equilibrium in {cost.matches:.1%} of decisions", end="")
    out.print("." if cost.raises_matched is None else f", and in {cost.raises_matched:.1%} of its raises.")
    out.print(f"Gives up {cost.loss:.4f} big blinds a spot{error}.")
    out.print(f"As often as these spots come up in play, that is {loss_per_100_hands(trials):.2f} bb/100.")
    if tables.payouts:
        out.print("A big blind stands for its share of the prizes still contested.")
    if unpriced := sum(trial.is_unpriced for trial in trials):
        out.print(
            f"In {counted(unpriced, 'spot')} it limped, called or raised without going all-in. Push/fold "
            "cannot price that, so it counts as going all-in."
        )
    out.print()


def _cells(cost: Cost) -> list[str]:
    raises = "" if cost.raises_matched is None else f"{cost.raises_matched:.1%}"
    counts = (f"{cost.too_tight:,}", f"{cost.too_loose:,}")
    return [f"{cost.spots:,}", f"{cost.matches:.1%}", raises, *counts, f"{cost.loss:.4f}"]
