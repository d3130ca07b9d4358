"""The files that `tankfold cfr` writes for people and other programs."""

import json
from pathlib import Path

from tankfold.base.errors import InputError
from tankfold.base.files import replacing, write_csv
from tankfold.cfr.solver import GameSolution
from tankfold.cli.plots import plot_format, save

VERSION = 1


def check_names(picture: Path | None, strategy: Path | None) -> None:
    if picture:
        plot_format(picture)
    if strategy and strategy.suffix.lower() not in (".json", ".csv"):
        raise InputError(f"cannot export to {strategy}: the name must end in .json or .csv")


def export(solution: GameSolution, path: Path) -> None:
    if path.suffix.lower() == ".csv":
        rows = ((player, view, *odds) for player, view, own in solution.strategy() for odds in own.items())
        write_csv(path, [("player", "view", "action", "probability"), *rows])
        return
    with replacing(path) as stream:
        stream.write(f'{{"version": {VERSION}, "strategy": ['.encode())
        for number, play in enumerate(solution.strategy()):
            stream.write(f"{',' * bool(number)}\n{json.dumps(play._asdict())}".encode())
        stream.write(b"\n]}\n")


def plot(curve: list[tuple[int, float]], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot([done for done, _ in curve], [gap for _, gap in curve], marker=".")
    axes.set(xlabel="Iterations", ylabel="Exploitability of the average strategy")
    if any(gap for _, gap in curve):
        axes.set(xscale="log", yscale="log")
    axes.set_title(title, parse_math=False)
    axes.grid(alpha=0.3)
    save(figure, path)
