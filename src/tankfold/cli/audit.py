"""`tankfold audit`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from tankfold.cli.options import Json, LayoutName, Threads

if TYPE_CHECKING:
    from tankfold.formats.audit import Audit


def command(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Hand histories; or screenshots in order, or a video.")
    ],
    layout: LayoutName = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Point to what is illegal or impossible in hand histories, or between the frames of a table."""
    from collections import Counter
    from dataclasses import asdict

    from tankfold.base.clock import Stopwatch
    from tankfold.base.plural import counted
    from tankfold.cli.output import out, print_json, printable, progress
    from tankfold.cli.skipped import show_skipped

    watch = Stopwatch()
    with progress("Auditing") as advance:
        result = _audit(paths, layout, threads, lambda done: advance(done, None))
    if as_json:
        print_json(asdict(result) | {"seconds": watch.seconds})
        return
    show_skipped(result.skipped)
    for violation in result.violations:
        out.print(printable(f"[{violation.rule}] {violation}"), soft_wrap=True)
    rules = Counter(violation.rule for violation in result.violations).most_common()
    kinds = ", ".join(f"{count:,} {rule}" for rule, count in rules)
    found = f"{counted(len(result.violations), 'violation')} ({kinds})" if rules else "no violation"
    unchecked = f"; {len(result.skipped):,} could not be checked" if result.skipped else ""
    out.print(f"Checked {counted(result.hands, 'hand')}: {found}{unchecked}.")


def _audit(
    paths: list[Path], layout: str | None, threads: int | None, advance: Callable[[int], None]
) -> "Audit":
    """A folder counts as frames only if it has no hands, since a screenshot may lie among histories."""
    from tankfold.base.errors import InputError
    from tankfold.formats.audit import audit
    from tankfold.vision.frames import audit_frames
    from tankfold.vision.listing import IMAGES, VIDEOS, pictures_in

    pictures = [pictures_in(path, IMAGES + VIDEOS) for path in paths]
    if not any(found == [path] for path, found in zip(paths, pictures, strict=True)) and layout is None:
        try:
            return audit(*paths, progress=advance)
        except InputError:
            if not all(pictures):
                raise
    if not all(pictures):
        raise InputError(
            f"{paths[pictures.index([])]} is no image or video; audit hand histories on their own"
        )
    return audit_frames([file for found in pictures for file in found], layout, threads, advance)
