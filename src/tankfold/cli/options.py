"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Force = Annotated[bool, Option("--force", help="Replace files that are already there.")]
Seed = Annotated[int | None, Option(min=0, metavar="N", help="Make a random run repeatable.")]
Threads = Annotated[int | None, Option(min=1, metavar="N", help="Use at most this many cores.")]
Db = Annotated[
    str | None,
    Option(metavar="URL", help="Another store: a SQLite file, or postgresql://user@host/name."),
]
Paths = Annotated[
    list[Path], Argument(metavar="PATH...", help="Hand histories: files, folders, zip or tar archives.")
]
PathsOrStore = Annotated[
    list[Path] | None,
    Argument(metavar="[PATH]...", help="Hand histories: files, folders or archives. By default the store."),
]
_STACKS = Option(
    metavar="A,B,...", help="Before blinds and antes, in preflop order: the last two are the blinds."
)
_BLINDS = Option(metavar="SB/BB", help="The small and big blind, like 100/200.")
_BOARD = Option(metavar="CARDS", help="The cards on the table, like Kd7c2h.")
Stacks = Annotated[str, _STACKS]
Blinds = Annotated[str, _BLINDS]
Board = Annotated[str, _BOARD]
MaybeStacks = Annotated[str | None, _STACKS]
MaybeBlinds = Annotated[str | None, _BLINDS]
MaybeBoard = Annotated[str | None, _BOARD]
Actions = Annotated[
    str | None, Option(metavar="TEXT", help='From the start of the hand: "fold, raise 600, all-in".')
]
Ante = Annotated[str | None, Option(metavar="A", help="Paid by everyone.")]
BigBlindAnte = Annotated[str | None, Option(metavar="A", help="Paid by the big blind for the table.")]
Payouts = Annotated[
    str | None, Option(metavar="P,Q,...", help="Prizes from first place down, like 50,30,20.")
]
ChartFiles = Annotated[
    Path | None, Option("--charts", metavar="PATH", help="Your own preflop charts: a file or folder.")
]
RangeModelFile = Annotated[
    Path | None, Option("--ranges", metavar="FILE", help="Read the cards with a model from mine ranges.")
]
Rules = Annotated[
    str | None,
    Option(metavar="FILE", help="The strategy of the expert system: a rule file, or a shipped one."),
]
LayoutName = Annotated[
    str | None, Option("--layout", metavar="NAME|FILE", help="The client's layout. By default each is tried.")
]
Host = Annotated[
    str, Option(metavar="ADDRESS", help="Any address but this computer's own loopback needs a token.")
]
Port = Annotated[int, Option(min=0, max=65_535, metavar="N", help="0 picks a free one.")]
Token = Annotated[
    str | None,
    Option(
        metavar="SECRET",
        envvar="TANKFOLD_TOKEN",
        help="Clients must send it. Other users can see a command line, so prefer the variable.",
    ),
]
