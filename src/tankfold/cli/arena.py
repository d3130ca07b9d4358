"""What the commands that play bots share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from tankfold.base.errors import InputError
from tankfold.bots.catalogue import BUILT_IN

if TYPE_CHECKING:
    from tankfold.arena.faults import Fault

Bots = Annotated[
    list[str],
    Argument(
        metavar="BOT...",
        help=f"{', '.join(BUILT_IN)}; or file.py:function, expert:FILE, acpc:PORT or served:ADVISOR@PORT.",
    ),
]
Strict = Annotated[bool, Option("--strict", help="Stop where a bot raises an exception or acts illegally.")]
Save = Annotated[Path | None, Option(metavar="FILE", help="Write the hands: .phhs, .ohh or .txt.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")]


@contextmanager
def running(description: str, threads: int | None, scheduler: str | None) -> Iterator[dict[str, Any]]:
    """The options of a long run. What a bot prints goes to stderr, where it cannot spoil a result."""
    from tankfold.arena.cluster import connected
    from tankfold.base.blocks import thread_count
    from tankfold.cli.output import progress, warn

    try:
        with (
            connected(scheduler) if scheduler else nullcontext() as executor,
            progress(description, in_logs=True) as report,
            redirect_stdout(sys.stderr),
        ):
            yield {"threads": thread_count(threads), "executor": executor, "resume": True, "progress": report}
    except KeyboardInterrupt:
        warn("Stopped. Unless it saves hands or seats an outside bot, the same command goes on from here.")
        raise


def with_rules(bots: list[str], rules: str | None) -> list[str]:
    """`--rules FILE` makes each `expert` an `expert:FILE`."""
    if rules is not None and "expert" not in bots:
        raise InputError("--rules is for the expert bot, and none of the bots is called expert")
    return [f"{bot}:{rules}" if bot == "expert" and rules is not None else bot for bot in bots]


def check_save(path: Path | None, force: bool) -> None:
    from tankfold.base.files import check_output

    if path:
        check_output(path, force=force)


def show_faults(faults: Iterable["Fault"], counts: Iterable[tuple[str, int]]) -> None:
    from tankfold.base.plural import counted
    from tankfold.cli.output import warn

    for fault in faults:
        warn(str(fault))
    for bot, count in counts:
        if count:
            warn(f"{bot} had {counted(count, 'fault')}, and checked or folded. --strict stops at the first.")
