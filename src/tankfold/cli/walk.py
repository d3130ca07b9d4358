"""`tankfold walk`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from tankfold.cli import solve_options as shared
from tankfold.cli.options import Force, Json, Threads


def command(
    path: Annotated[Path, Argument(metavar="FILE", help="A solution that `solve --save` wrote.")],
    line: Annotated[
        str, Argument(metavar="[LINE]", help="Actions and cards, like 'check, bet 50, call, 7h'.")
    ] = "",
    show: shared.Show = None,
    player: shared.Player = None,
    hands: shared.Hands = None,
    csv: shared.Csv = None,
    class_csv: shared.ClassCsv = None,
    force: Force = False,
    memory: shared.Memory = None,
    as_json: Json = False,
    threads: Threads = None,
) -> None:
    """Strategy, EV and equity along a line of a saved solution."""
    from tankfold.cli.node_view import Request
    from tankfold.cli.output import out, print_json
    from tankfold.solve.postflop.report import solution_report
    from tankfold.solve.postflop.solution import Solution

    request = Request(line, show, player, hands, csv, class_csv)
    request.check_files([path], force=force)
    solution = Solution.load(path, memory=shared.parse_memory(memory), threads=threads)
    node = solution.at(line)
    request.check(node)
    request.write(node, solution)
    if as_json:
        print_json(solution_report(solution) | {"node": request.document(node)})
        return
    request.show(node, totals=True)
    out.print(f"\nThe whole solution is exploitable for {solution.exploitability:.2g}% of the starting pot.")
