"""`tankfold play`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Argument, Option

from tankfold.base.errors import InputError
from tankfold.cli.arena import Save, check_save, with_rules
from tankfold.cli.options import Force, Json, Payouts, Rules, Seed, Threads
from tankfold.cli.seats import seated


def command(
    bots: Annotated[
        list[str] | None,
        Argument(
            metavar="[BOT]...", help="1 to 9, as for match. By default two sharks and three simple bots."
        ),
    ] = None,
    sng: Annotated[bool, Option("--sng", help="Play a Sit&Go in place of a cash game.")] = False,
    hands: Annotated[int | None, Option(metavar="N", help="Stop after this many hands.")] = None,
    stack: Annotated[
        str | None, Option(metavar="A", help="100 big blinds by default; with --sng, 200 chips.")
    ] = None,
    ante: Annotated[str, Option(metavar="A", help="In big blinds; with --sng, in chips.")] = "0",
    blinds: Annotated[
        str | None,
        Option(metavar="SB/BB,...", help="With --sng: the first level or several; 1/2 by default."),
    ] = None,
    double_every: Annotated[
        int | None, Option(metavar="N", help="With --sng: hands in a level; 20 by default.")
    ] = None,
    payouts: Payouts = None,
    budget: Annotated[float, Option(metavar="SECONDS", help="About how long advice may take.")] = 3,
    rules: Rules = None,
    save: Save = None,
    force: Force = False,
    as_json: Json = False,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """Play against the bots, and ask for advice. Type help at the table."""
    from tankfold.arena.play import USUAL_FIELD, Sitting, game_rules
    from tankfold.arena.running import format_for
    from tankfold.bots.planning import check_budget
    from tankfold.cli import play_summary
    from tankfold.cli.output import print_json
    from tankfold.cli.play_table import Terminal

    bots = with_rules(bots or list(USUAL_FIELD), rules)
    if not sng and (blinds, double_every, payouts) != (None, None, None):
        raise InputError(
            "--blinds, --double-every and --payouts need --sng; a cash game has blinds of 50/100"
        )
    game = game_rules(
        len(bots), sng=sng, stack=stack, ante=ante, blinds=blinds, double_every=double_every, payouts=payouts
    )
    check_save(save, force)
    to, terminal = format_for(save) if save else "", Terminal(check_budget(budget), threads)
    with redirect_stdout(sys.stderr if as_json else sys.stdout), seated(bots, is_tournament=sng) as seats:
        sitting = Sitting(seats, game, hands=hands, seed=seed)
        try:
            terminal.sit(sitting)
        finally:
            saved = play_summary.save(sitting, save, to) if save else None
    play_summary.show_faults(sitting)
    if as_json:
        print_json(play_summary.document(sitting, saved))
    else:
        play_summary.show(sitting, saved)
