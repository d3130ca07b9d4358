"""`tankfold solve`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from tankfold.cli import solve_options as shared
from tankfold.cli.options import Force, Json, Threads


@shared.with_spot
def command(
    path: Annotated[
        Path | None, Argument(metavar="[FILE]", help="A spot file, or a saved solution to solve further.")
    ] = None,
    board: Annotated[str | None, Option(metavar="CARDS", help="A flop, turn or river, like Kd7c2h.")] = None,
    *,
    flags: shared.SpotFlags,
    target: shared.Target = 0.3,
    max_iterations: shared.MaxIterations = 10_000,
    bits: shared.Bits = None,
    memory: shared.Memory = None,
    estimate: Annotated[bool, Option("--estimate", help="Only say how much memory it needs.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the solution, like spot.tfs.")] = None,
    line: Annotated[
        str, Option("--line", metavar="LINE", help="Show where this leads, like 'check, bet 50, call, 7h'.")
    ] = "",
    show: shared.Show = None,
    player: shared.Player = None,
    hands: shared.Hands = None,
    csv: shared.Csv = None,
    class_csv: shared.ClassCsv = None,
    force: Force = False,
    as_json: Json = False,
    threads: Threads = None,
) -> None:
    """Solve a heads-up flop, turn or river.

    Give a spot file, or flags, or both: a flag takes the place of the file's field. Ctrl-C stops early and
    saves the solution.
    """
    from tankfold.base.clock import Stopwatch
    from tankfold.base.errors import InputError
    from tankfold.cli import solve_run, solve_view
    from tankfold.cli.node_view import Request
    from tankfold.cli.output import out, print_json
    from tankfold.solve.postflop.archive import looks_like_one
    from tankfold.solve.postflop.report import solution_report
    from tankfold.solve.postflop.solution import Solution, check_goal

    check_goal(target, max_iterations)
    room, request = shared.parse_memory(memory), Request(line, show, player, hands, csv, class_csv)
    resumed = path if path and looks_like_one(path) else None
    solve_run.check_files(path, save, request, force=force, resuming=bool(resumed))
    if resumed and (bits or flags.is_given or board is not None):
        raise InputError(f"{resumed} is a saved solution, so its spot and --bits cannot be changed")
    spot = solve_run.saved_spot(resumed) if resumed else flags.spot(path, board=board)
    if estimate:
        solve_view.show_estimate(spot, as_json=as_json)
        return

    watch = Stopwatch()
    if resumed:
        solution = Solution.load(resumed, memory=room, threads=threads)
    else:
        solution = Solution(spot, bits=32 if bits is None else bits, memory=room, threads=threads)
    if request.is_made:
        request.check(solution.at(line))  # a slip must not come to light only after a long solve
    finished = solve_run.solve(solution, target, max_iterations)
    with solve_run.keeping(solution, save, path, finished=finished) as files:
        summary = solution_report(solution) | {"seconds": watch.seconds}
    node = solution.at(line) if request.is_made or not as_json else None
    if node:
        request.write(node, solution)
    if as_json:
        print_json(summary | files | ({"node": request.document(node)} if node else {}))
    elif node:
        solve_view.show(solution, summary["seconds"])
        out.print()
        request.show(node, totals=bool(node.line))
    if not finished:
        raise Exit(solve_run.INTERRUPTED)
