"""`tankfold rules cost`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tankfold.cli.options import Force, Json, Payouts, Seed, Threads
from tankfold.cli.rules.table_options import Ante, BigBlindAnte, Count, Depth, Equal, Players, read_tables

_ALL_INS = "How many are all-in before the player, from 0 to 2: a number, or a span."


def command(
    rules: Annotated[
        str, Argument(metavar="[RULES]", help="A rule file, or the name of a shipped strategy.")
    ] = "sit-and-go",
    players: Players = "2-9",
    depth: Depth = "3-20",
    equal: Equal = False,
    ante: Ante = "0",
    big_blind_ante: BigBlindAnte = "0",
    payouts: Payouts = None,
    all_ins: Annotated[str, Option(metavar="N|A-B", help=_ALL_INS)] = "0-1",
    tables: Count = 80,
    spots: Annotated[int, Option(metavar="N", help="How many random spots to try at each table.")] = 250,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Write the spots and their answers, for `rules score`.")
    ] = None,
    force: Force = False,
    seed: Seed = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """What a strategy gives up against the push/fold equilibrium, and where."""
    from tankfold.base.clock import Stopwatch
    from tankfold.base.files import check_output, write_text
    from tankfold.base.splitmix import run_seed
    from tankfold.cli.output import print_json, progress, warn
    from tankfold.cli.rules import cost_view
    from tankfold.expert.generating.cost import try_strategy
    from tankfold.expert.generating.tables import Span
    from tankfold.expert.generating.writing import is_fitted_with
    from tankfold.expert.strategy import load_strategy

    watch, seed = Stopwatch(), run_seed(seed)
    kind = read_tables(tables, players, depth, ante, big_blind_ante, equal, payouts)
    strategy, facing = load_strategy(rules), Span.parse(all_ins, "all-ins")
    if save:
        check_output(save, force=force, inputs=[Path(rules)])
    if is_fitted_with(Path(rules), seed):
        warn(f"{rules} was fitted to the tables of seed {seed}, which flatter it. Give another --seed.")
    trials = []
    with progress("Solving tables") as advance:
        for found in try_strategy(
            lambda spot: strategy.decide(spot).action,
            kind,
            spots=spots,
            all_ins=facing,
            seed=seed,
            threads=threads,
        ):
            trials += found
            advance(len(trials) // spots, tables)
    if save:
        write_text(save, "".join(f"{trial.labelled}\n" for trial in trials))
        warn(f"Wrote {len(trials):,} spots to {save}.")
    if as_json:
        print_json(cost_view.document(trials) | {"tables": tables, "seed": seed, "seconds": watch.seconds})
    else:
        cost_view.show(trials, kind, seed)
