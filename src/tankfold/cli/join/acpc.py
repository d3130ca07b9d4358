"""`tankfold join acpc`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Argument, Option

from tankfold.cli.arena import Strict, show_faults
from tankfold.cli.join import Bot
from tankfold.cli.options import Json, Seed

_TIMEOUT = 660.0  # an ACPC dealer gives another player 600 s for a reply


def command(
    bot: Bot,
    host: Annotated[str, Argument(metavar="HOST", help="Or HOST:PORT, or a bare port of this computer.")],
    port: Annotated[str | None, Argument(metavar="[PORT]", help="The dealer's port for your seat.")] = None,
    game: Annotated[
        str,
        Option(metavar="NAME|FILE", help="nolimit-2p, nolimit-3p, limit-2p, limit-3p, or the dealer's file."),
    ] = "nolimit-2p",
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="Give up once the dealer has been silent this long.")
    ] = _TIMEOUT,
    strict: Strict = False,
    as_json: Json = False,
    seed: Seed = None,
) -> None:
    """Play a bot at an ACPC dealer's table, until the dealer ends the match."""
    from tankfold.base.plural import counted
    from tankfold.cli.output import out, print_json, printable, progress
    from tankfold.cli.seats import seated_one
    from tankfold.net.acpc.client import chips_text, join
    from tankfold.net.acpc.game import find_game
    from tankfold.net.lines import parse_address

    address, rules = parse_address(host, port), find_game(game)
    with seated_one(bot) as who, progress("Playing", in_logs=True) as report, redirect_stdout(sys.stderr):
        played = join(who, *address, game=rules, timeout=timeout, seed=seed, strict=strict, progress=report)
    show_faults(played.faults, [(played.bot, played.fault_count)])
    if as_json:
        figures = ("bot", "hands", "bb_per_100", "fault_count", "seed", "seconds")
        faults = [fault._asdict() for fault in played.faults]
        print_json(
            {name: getattr(played, name) for name in figures} | {"net": float(played.net), "faults": faults}
        )
        return
    result = f"{chips_text(played.net)} chips, {played.bb_per_100:+,.1f} bb/100"
    out.print(f"{counted(played.hands, 'hand')} of {rules}. Seed {played.seed}.", soft_wrap=True)
    out.print(printable(f"{played.bot}: {result}, {counted(played.fault_count, 'fault')}."), soft_wrap=True)
