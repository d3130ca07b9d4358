"""`tankfold tictactoe experiments`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.cli.options import Json, Seed
from tankfold.cli.tictactoe.shared import Iterations

if TYPE_CHECKING:
    from tankfold.cfr.tictactoe.methods import Result


def command(
    iterations: Iterations = 50,
    endgames: Annotated[int, Option(min=0, max=200, metavar="N", help="Random 5 x 5 endgames.")] = 20,
    empty: Annotated[int, Option(min=2, max=12, metavar="N", help="Empty cells in each endgame.")] = 10,
    as_json: Json = False,
    seed: Seed = None,
) -> None:
    """The time and quality of each of the paper's methods, on 3 x 3 and on 5 x 5 endgames."""
    from random import Random

    from tankfold.cfr.tictactoe.board import TicTacToe
    from tankfold.cfr.tictactoe.methods import METHODS, experiments, random_endgame
    from tankfold.cli.output import counting, out, print_json

    rng = Random(seed or 0)
    starts = [random_endgame(5, empty, rng) for _ in range(endgames)]
    small = list(counting(experiments([TicTacToe()], list(METHODS), iterations), "3 x 3"))
    large = list(counting(experiments(starts, list(METHODS)[1:] * bool(starts), iterations), "5 x 5"))
    if as_json:
        rows = [{"size": size} | row._asdict() for size, part in ((3, small), (5, large)) for row in part]
        print_json({"results": rows, "endgames": [start.board for start in starts], "iterations": iterations})
        return
    _show(f"3 x 3, 8 assistants, {iterations:,} iterations", small, 1)
    if large:
        _show(f"5 x 5, 12 assistants, {endgames:,} endgames with {empty} empty cells", large, endgames)
    out.print(
        "Optimal: every move that it may play there is a minimax one. Critical positions have a wrong move."
    )


def _show(title: str, results: list["Result"], starts: int) -> None:
    from tankfold.cfr.tictactoe.methods import METHODS
    from tankfold.cli.output import new_table, out

    out.print(
        f"{title}: {results[0].positions:,} open positions, {results[0].critical:,} critical", style="bold"
    )
    table = new_table("Method", ">Seconds", ">Optimal", ">Of critical", "Can be beaten")
    for method, seconds, positions, optimal, critical, beaten in results:
        errors = positions - optimal
        shares = [f"{(1000 * (of - errors) // of) / 10:.1f}%" if of else "-" for of in (positions, critical)]
        verdict = "no" if not beaten else "yes" if starts == 1 else f"in {beaten} of {starts}"
        table.add_row(METHODS[method], f"{seconds:.3f}", *shares, verdict)
    out.print(table, "")
