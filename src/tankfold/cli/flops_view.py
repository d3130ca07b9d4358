"""A report over many flops: in the terminal, as JSON and as CSV."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tankfold.base.files import write_csv
from tankfold.base.plural import counted
from tankfold.bots import words
from tankfold.cli.output import new_table, out, printable, warn
from tankfold.cli.solve_view import show_spot
from tankfold.solve.postflop.document import Document
from tankfold.solve.postflop.spec import IP, OOP, PLAYERS
from tankfold.solve.postflop.survey import FlopResult


def document(results: list[FlopResult]) -> dict[str, object]:
    return {"flops": [result._asdict() for result in results], "mean": _means(results)}


def write(path: Path, spot: Document, line: str, results: list[FlopResult]) -> None:
    actions, name = _actions(results), str(spot.get("name") or "")
    header = ["flop", "weight", "oop ev", "ip ev", "oop equity", "ip equity", "player", *actions]
    header += ["reach", "exploitability", "iterations", "spot", "line", "warning"]
    rows: list[list[str | float | None]] = [
        [
            *(result.flop, result.weight, *result.ev, *result.equity, PLAYERS[result.player]),
            *map(result.strategy.get, actions),
            *(result.reach, result.exploitability, result.iterations, name, line, result.warning),
        ]
        for result in results
    ]
    write_csv(path, [header, *rows])
    warn(f"Wrote {path}.")


def show(spot: Document, line: str, results: list[FlopResult]) -> None:
    spec = show_spot(spot | {"board": results[0].flop}, counted(len(results), "flop"))
    actions, player = _actions(results), PLAYERS[results[0].player]
    table = new_table(
        "Flop", ">OOP equity", ">OOP EV", ">IP EV", *(f">{player} {action}" for action in actions)
    )
    rows = [(result.flop + "*" * bool(result.warning), result._asdict()) for result in results]
    for name, row in [*rows, ("Mean", _means(results))]:
        equity, *shares = (
            "-" if share is None else f"{share:.1%}"
            for share in (row["equity"][OOP], *map(row["strategy"].get, actions))
        )
        evs = (words.amount(ev, spec.pot_worth / 10) for ev in row["ev"])
        table.add_row(name, equity, *evs, *shares, style="bold" if name == "Mean" else "")
    out.print("", table, "")
    if line:
        out.print(printable(f"Actions are after {line}; equity and EV are at the start."))
    if any(result.warning for result in results):
        out.print("* The actions are unreliable: play rarely gets there, or is far from equilibrium.")
    worst = max(result.exploitability for result in results)
    out.print(f"No flop is exploitable for more than {worst:.2g}% of the pot.")


def _actions(results: list[FlopResult]) -> list[str]:
    return list(dict.fromkeys(action for result in results for action in result.strategy))


def _means(results: list[FlopResult]) -> dict[str, Any]:
    """A flop counts for the strategy only as often as play gets to the line's end on it."""
    return {
        "ev": [_mean((result.ev[player], result.weight) for result in results) for player in (OOP, IP)],
        "equity": [
            _mean((result.equity[player], result.weight) for result in results) for player in (OOP, IP)
        ],
        "strategy": {
            action: _mean((result.strategy.get(action), result.weight * result.reach) for result in results)
            for action in _actions(results)
        },
    }


def _mean(pairs: Iterable[tuple[float | None, float]]) -> float | None:
    known = [(value, weight) for value, weight in pairs if value is not None and weight]
    return (
        sum(value * weight for value, weight in known) / sum(weight for _, weight in known) if known else None
    )
