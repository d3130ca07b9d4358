"""`tankfold join pokerth`."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.cli.arena import Strict, show_faults
from tankfold.cli.join import Bot
from tankfold.cli.options import Json, Seed

if TYPE_CHECKING:
    from tankfold.net.pokerth.player import Played

_ENDINGS = {
    "won": "The bot won the game.",
    "lost": "The bot is out of chips.",
    "hands": "The game waits for you.",
    "focus": "Stopped, since PokerTH lost the focus.",
    "interrupted": "Stopped.",
}


def command(
    bot: Bot,
    hands: Annotated[int | None, Option(min=1, metavar="N", help="Stop after this many hands.")] = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="How long to wait for the table, and then for each turn.")
    ] = 300.0,
    doubts: Annotated[
        Path | None, Option(metavar="FOLDER", help="Save a picture of each turn that was doubtful.")
    ] = None,
    strict: Strict = False,
    as_json: Json = False,
    seed: Seed = None,
) -> None:
    """Play a bot in the window of a local PokerTH game. Click on another window to stop it."""
    from tankfold.base.extras import require

    require("vision", "join pokerth")
    from tankfold.cli.output import print_json, progress
    from tankfold.cli.seats import seated_one
    from tankfold.net.pokerth.player import join

    with seated_one(bot) as who, progress("Playing", in_logs=True) as report, redirect_stdout(sys.stderr):
        played = join(
            who, hands=hands, timeout=timeout, doubts=doubts, seed=seed, strict=strict, progress=report
        )
    fault_count = played.faults.counts.get(0, 0)
    show_faults(played.faults.first, [(played.bot, fault_count)])
    if as_json:
        figures = ("bot", "ending", "hands", "net", "bb_per_100", "doubts", "seed", "seconds")
        faults = {"fault_count": fault_count, "faults": [fault._asdict() for fault in played.faults.first]}
        print_json({name: getattr(played, name) for name in figures} | faults | asdict(played.audit))
    else:
        _show(played, fault_count)
    if played.ending == "interrupted":
        raise KeyboardInterrupt


def _show(played: "Played", fault_count: int) -> None:
    from tankfold.base.plural import counted
    from tankfold.cli.output import out, printable, warn

    audit = played.audit
    for note in audit.notes:
        warn(note)
    wrong = {"card": audit.wrong_cards, "spot": audit.wrong_spots, "action": audit.wrong_actions}
    lines = (
        f"{_ENDINGS[played.ending]} Seed {played.seed}.",
        f"{played.bot}: {counted(played.hands, 'hand')}, {played.net:+,} chips, "
        f"{played.bb_per_100:+,.1f} bb/100, {counted(fault_count, 'fault')}.",
        f"{counted(audit.turns, 'turn')}, {len(played.doubts):,} doubtful. By PokerTH's log: "
        f"{', '.join(counted(count, f'wrong {what}') for what, count in wrong.items())}.",
    )
    out.print("\n".join(map(printable, lines)), soft_wrap=True)
