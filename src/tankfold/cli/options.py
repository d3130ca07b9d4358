"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
Seed = Annotated[int | None, Option(min=0, metavar="N", help="Make a random run repeatable.")]
Threads = Annotated[int | None, Option(min=1, metavar="N", help="Use at most this many cores.")]
Paths = Annotated[
    list[Path], Argument(metavar="PATH...", help="Hand histories: files, folders, zip or tar archives.")
]
