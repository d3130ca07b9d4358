"""`tankfold equity`."""

from typing import Annotated

from typer import Argument, Option

from tankfold.cli.options import Board, Json, Seed, Threads


def command(
    ranges: Annotated[list[str], Argument(metavar="RANGE RANGE...", help='Hands or ranges: AhKh "QQ+,AKs".')],
    board: Board = "",
    dead: Annotated[str, Option(metavar="CARDS", help="Cards that nobody can get.")] = "",
    exact: Annotated[bool, Option("--exact", help="Count every deal, however long it takes.")] = False,
    trials: Annotated[int | None, Option(metavar="N", help="Sample this many deals.")] = None,
    as_json: Json = False,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """All-in equity of 2 to 10 hands or ranges."""
    from tankfold.base.clock import Stopwatch
    from tankfold.cards.equity import equity
    from tankfold.cli.output import new_table, out, print_json, printable

    watch = Stopwatch()
    result = equity(*ranges, board=board, dead=dead, exact=exact, trials=trials, seed=seed, threads=threads)
    if as_json:
        fields = ("equity", "win", "tie", "error", "exact", "trials")
        print_json({name: getattr(result, name) for name in fields} | {"seconds": watch.seconds})
        return
    table = new_table("Range", ">Combos", ">Equity", ">Win", ">Tie")
    for player, text in enumerate(ranges):
        bar = "" if result.exact else f" +/- {max(result.error[player], 0.0001):.2%}"
        shares = (
            f"{result.equity[player]:.2%}{bar}",
            f"{result.win[player]:.2%}",
            f"{result.tie[player]:.2%}",
        )
        name = " ".join(printable(text).split())
        table.add_row(
            name if len(name) <= 60 else name[:57] + "...", f"{result.ranges[player].weight:g}", *shares
        )
    out.print(table)
    out.print("Exact." if result.exact else f"Sampled from {result.trials:,} deals, with 95% intervals.")
