"""`tankfold cases play`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Argument, Option

from tankfold.cli.cases.shared import MaxCases, Stack, told
from tankfold.cli.options import Db, Json, Seed


def command(
    opponents: Annotated[list[str], Argument(metavar="BOT...", help="The other players at the table.")],
    hands: Annotated[int, Option(metavar="N", help="How many hands to play.")] = 5000,
    stack: Stack = "100",
    max_cases: MaxCases = None,
    seed: Seed = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Let the cases bot play, and add its decisions with their results to the base."""
    from tankfold.arena.practice import own_play
    from tankfold.base.plural import counted
    from tankfold.base.splitmix import run_seed
    from tankfold.bots.players import entrant
    from tankfold.cases.library import check_limit, load, save
    from tankfold.cli.output import out, print_json, progress

    check_limit(max_cases)
    seed = run_seed(seed)
    with progress("Playing") as advance, redirect_stdout(sys.stderr):  # a bot may print
        others = list(map(entrant, opponents))
        cases, won = own_play(load(db).base, others, hands, stack, seed, lambda done: advance(done, hands))
    saved = save(db, cases, max_cases)
    if as_json:
        print_json(saved._asdict() | {"hands": hands, "won_bb": won, "seed": seed})
    else:
        out.print(f"{won:+,.0f} big blinds in {counted(hands, 'hand')}, seed {seed}. {told(saved)}")
