"""Running a solve from the command line: its progress bar, Ctrl-C, and the files that it writes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tankfold.base.files import check_output, unused_name
from tankfold.base.interrupts import holding_interrupts
from tankfold.base.shell import quoted
from tankfold.cli.node_view import Request
from tankfold.cli.output import progress, warn
from tankfold.solve.postflop import archive
from tankfold.solve.postflop.document import Document
from tankfold.solve.postflop.solution import Solution

INTERRUPTED = 130  # the shells' exit status for Ctrl-C
_ROUNDING_SHOWS = 300  # iterations


def check_files(
    source: Path | None, save: Path | None, request: Request, *, force: bool, resuming: bool
) -> None:
    """Only a solution that is being solved further may be replaced without --force."""
    used = [source] if source else []
    if save:
        is_own = resuming and os.path.realpath(save) == os.path.realpath(used[0])
        check_output(save, force=force or is_own, inputs=[] if is_own else used)
        used.append(save)
    request.check_files(used, force=force)


def saved_spot(path: Path) -> Document:
    with archive.opened(path) as saved:
        return saved.spot


def solve(solution: Solution, target: float, max_iterations: int) -> bool:
    """Returns False if Ctrl-C stopped it."""
    try:
        with progress("Solving") as bar:

            def report(done: int, expected: int, gap: float | None) -> None:
                bar(done, expected, "" if gap is None else f": {gap:.2f}% of the pot")

            solution.solve(target=target, max_iterations=max_iterations, progress=report)
    except KeyboardInterrupt:
        if not solution.iterations:
            raise
        warn(f"Interrupted after {solution.iterations:,} iterations.")
        return False
    if solution.exploitability > target:
        warn(
            f"Stopped at the limit of {max_iterations:,} iterations, with an exploitability of "
            f"{solution.exploitability:.3g}% where {target:g}% was asked for."
        )
        if solution.bits == 16 and solution.iterations >= _ROUNDING_SHOWS:
            warn("Rounding to 16 bits may be what holds it back. Solve the spot again with --bits 32.")
    return True


@contextmanager
def keeping(
    solution: Solution, save: Path | None, source: Path | None, *, finished: bool
) -> Iterator[dict[str, object]]:
    """Save after the block. An interrupted solve is saved even unasked, under a name that is free."""
    if not (save or finished):
        stem = source.stem.removesuffix("-interrupted") if source else "solution"
        save = unused_name(Path(f"{stem}-interrupted{archive.SUFFIX}"))
    with suppress(KeyboardInterrupt), holding_interrupts():  # a second Ctrl-C must not lose the work
        yield {"interrupted": not finished, "saved": str(save) if save else None}
        if save:
            solution.save(save)
            name = quoted(save)
            further = (
                f"Look at it: tankfold walk {name}"
                if finished
                else f"Go on: tankfold solve {name} --save {name}"
            )
            warn(f"Saved {save}. {further}")
