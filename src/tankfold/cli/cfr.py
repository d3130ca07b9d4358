"""`tankfold cfr`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tankfold.cli.options import Force, Json, Seed

if TYPE_CHECKING:
    from tankfold.cfr.solver import GameSolution

Curve = list[tuple[int, float]]

_FIGURES = ("value", "error", "exploitability", "infosets", "algorithm", "iterations")
_SHOWN_SETS = 20
_MOST_FOR_A_TARGET = 100_000
_GROWTH = 1.25  # between the iterations at which the exploitability is measured


def command(
    game: Annotated[
        str,
        Argument(
            metavar="GAME", help="kuhn, leduc, tictactoe[:SIZE|:BOARD], file.py:Class or openspiel:NAME."
        ),
    ],
    algorithm: Annotated[
        str | None,
        Option(metavar="NAME", help="cfr, cfr+ (the default), linear, dcfr, or mccfr, which samples."),
    ] = None,
    iterations: Annotated[
        int | None,
        Option(
            metavar="N", help="By default 1,000, or 100,000 with --target. With --resume, this many more."
        ),
    ] = None,
    target: Annotated[float | None, Option(min=0, metavar="GAP", help="Stop at this exploitability.")] = None,
    prune: Annotated[bool, Option(help="Whether mccfr mostly skips actions of very negative regret.")] = True,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the convergence: .png, .svg or .pdf.")
    ] = None,
    export: Annotated[Path | None, Option(metavar="FILE", help="Write the strategy: .json or .csv.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the solve, also after Ctrl-C.")] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help="Go on from a saved solve.")] = None,
    force: Force = False,
    as_json: Json = False,
    seed: Seed = None,
) -> None:
    """Solve a small game by counterfactual regret minimisation."""
    import sys
    from contextlib import redirect_stdout

    from tankfold.base.clock import Stopwatch
    from tankfold.base.files import check_output
    from tankfold.cfr.solver import check_iterations, solve_game
    from tankfold.cli import cfr_files
    from tankfold.cli.output import print_json, warn

    check_iterations(iterations)
    cfr_files.check_names(plot, export)
    outputs = [path for path in (plot, export, save) if path]
    for path in outputs:
        others = [
            other
            for other in (*outputs, resume)
            if other and other is not path and (path, other) != (save, resume)
        ]
        check_output(path, force=force or path in (plot, resume), inputs=others)
    with redirect_stdout(sys.stderr):
        watch = Stopwatch()
        solution = solve_game(game, algorithm=algorithm, iterations=0, seed=seed, prune=prune, resume=resume)
        curve = _run(solution, iterations, target, plot is not None, save)
        figures = {name: getattr(solution, name) for name in _FIGURES} | {"seconds": watch.seconds}
    if export:
        cfr_files.export(solution, export)
    if plot:
        cfr_files.plot(curve, f"{game}: {solution.algorithm}", plot)
    if as_json:
        print_json(figures)
    else:
        _show(solution, figures["seconds"])
    for path in outputs:
        warn(f"Wrote {path}.")


def _run(
    solution: "GameSolution", iterations: int | None, target: float | None, plots: bool, save: Path | None
) -> Curve:
    """Ctrl-C takes effect between steps, so that what is saved is whole."""
    from tankfold.base.errors import InputError
    from tankfold.base.interrupts import holding_interrupts
    from tankfold.cfr.solver import check_iterations
    from tankfold.cli.output import progress, warn

    iterations = _MOST_FOR_A_TARGET if iterations is None and target is not None else iterations
    end, curve = solution.iterations + check_iterations(iterations), []
    measures = plots or target is not None
    if measures and solution.exploitability is None:
        raise InputError("--plot and --target need the exploitability, and this game is too large for that")
    with progress("Solving") as report, holding_interrupts() as let_through:

        def step(done: int, _: int) -> None:
            report(done, end)
            let_through()

        try:
            if not measures:
                solution.run(iterations, progress=step)
            while measures and (done := solution.iterations) < end:
                solution.run(min(end, int(done * _GROWTH) + 1) - done, progress=step)
                curve.append((solution.iterations, solution.exploitability or 0.0))
                if target is not None and curve[-1][1] <= target:
                    break
        except (KeyboardInterrupt, InputError):
            if save and solution.iterations:
                solution.save(save)
                warn(f"Stopped after {solution.iterations:,} iterations. Go on with --resume {save}.")
            raise
        if save:
            solution.save(save)
    if target is not None and (solution.exploitability or 0.0) > target:
        warn(f"The target was not reached in {solution.iterations:,} iterations. Raise --iterations.")
    return curve


def _show(solution: "GameSolution", seconds: float) -> None:
    from tankfold.base.plural import counted
    from tankfold.cli.output import new_table, out, printable

    if 0 < solution.infosets <= _SHOWN_SETS:
        table = new_table(">Player", "Sees", "Plays")
        for player, view, chances in sorted(solution.strategy(), key=lambda play: play[:2]):
            plays = ", ".join(
                f"{action} {chance:.1%}" for action, chance in chances.items() if chance >= 5e-4
            )
            table.add_row(str(player), printable(view), printable(plays))
        out.print(table, "")
    sets, is_whole = counted(solution.infosets, "information set"), solution.exploitability is not None
    done = f"{counted(solution.iterations, 'iteration')} of {solution.algorithm}"
    out.print(f"{sets}{'' if is_whole else ' met'}; {done} in {seconds:.2f} s.")
    if is_whole:
        out.print(
            f"Value for player 0: {solution.value:+.6g}. Exploitability: {solution.exploitability:.3g}."
        )
    else:
        out.print(
            f"Value for player 0: {solution.value:+.3g} \u00b1 {solution.error:.2g}, from random plays."
        )
        out.print("The game is too large to enumerate, so the distance from an equilibrium is not known.")
