"""`tankfold rules generate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tankfold.cli.options import Force, Json, Payouts, Seed, Threads
from tankfold.cli.rules.table_options import Ante, BigBlindAnte, Count, Depth, Equal, Players, read_tables


def command(
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="The rule file to write. By default it is printed.")
    ] = None,
    players: Players = "2-9",
    depth: Depth = "1-20",
    equal: Equal = False,
    ante: Ante = "0",
    big_blind_ante: BigBlindAnte = "0",
    payouts: Payouts = None,
    tables: Count = 120,
    size: Annotated[int, Option(metavar="N", help="How many ranges the strategy may have.")] = 200,
    force: Force = False,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Turn push/fold equilibria into a strategy of readable rules."""
    import sys
    from itertools import count

    from tankfold.base.clock import Stopwatch
    from tankfold.base.files import check_output, write_text
    from tankfold.base.splitmix import run_seed
    from tankfold.cli.output import out, print_json, progress
    from tankfold.expert.generating.writing import generate

    watch, seed, done = Stopwatch(), run_seed(seed), count(1)
    kind = read_tables(tables, players, depth, ante, big_blind_ante, equal, payouts)
    if file:
        check_output(file, force=force)
    with progress("Solving tables") as advance:
        made = generate(
            [(kind, 1)], size=size, seed=seed, threads=threads, on_table=lambda: advance(next(done), tables)
        )
    if file:
        write_text(file, made.text)
    if as_json:
        where = {"file": str(file)} if file else {"text": made.text}
        print_json(where | {"rules": made.rules, "tables": tables, "seed": seed, "seconds": watch.seconds})
    elif file:
        out.print(f"Wrote {made.rules:,} rules to {file}, from {kind}.", soft_wrap=True)
    else:
        sys.stdout.write(made.text)
