"""Auditing a sequence of screenshots, or a video of a table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tankfold.base.errors import InputError
from tankfold.base.extras import require
from tankfold.formats.audit import Audit
from tankfold.formats.reading import Skipped
from tankfold.vision.changes import faults, is_same_hand, merged
from tankfold.vision.listing import VIDEOS
from tankfold.vision.reading import Reading

if TYPE_CHECKING:
    from tankfold.vision.network import Pixels
    from tankfold.vision.reader import Watcher

MAX_FILES = 100_000

Frame = tuple[Path, int, Reading | str]  # its number, and what it shows or why that is not known


def audit_frames(
    files: Sequence[Path], layout: str | None, threads: int | None, progress: Callable[[int], None]
) -> Audit:
    """A violation's `line` is the number of its frame: among the images, or in its video."""
    require("vision", "Auditing images")
    from tankfold.vision.background import use_threads

    use_threads(threads)
    if len(files) > MAX_FILES:
        raise InputError(f"{len(files):,} images are more than the limit of {MAX_FILES:,}")
    hands, last, found, skipped = 0, None, [], []
    for done, (file, number, reading) in enumerate(_frames(files, layout), 1):
        progress(done)
        if isinstance(reading, str):
            skipped.append(Skipped("", str(file), number, reading))
        elif last and is_same_hand(last, reading):
            found += [
                Skipped(str(hands), str(file), number, why, rule) for rule, why in faults(last, reading)
            ]
            last = merged(last, reading)
        elif reading.hero or reading.board:
            hands, last = hands + 1, reading
    if not hands:
        raise InputError(f"no frame shows a hand{f'; {skipped[0].reason}' if skipped else ''}")
    return Audit(hands=hands, violations=tuple(found), skipped=tuple(skipped))


def _read(watcher: "Watcher", pixels: "Pixels", name: str) -> Reading:
    return replace(watcher.find(pixels, name).read(pixels, names=False), confidence={})


def _frames(files: Sequence[Path], layout: str | None) -> Iterator[Frame]:
    from tankfold.vision import layout_file
    from tankfold.vision.image import load
    from tankfold.vision.reader import Watcher

    watcher = Watcher([] if layout is None else [layout_file.load(layout)])
    for number, file in enumerate(files, 1):
        try:
            if file.suffix.lower() in VIDEOS:
                yield from _settled(file, watcher)
            else:
                yield file, number, _read(watcher, load(file), str(file))
        except InputError as error:
            yield file, number, str(error)


def _settled(file: Path, watcher: "Watcher") -> Iterator[Frame]:
    """What two samples in a row agree on, which leaves out cards and chips in flight."""
    from tankfold.vision.video import samples

    told: Reading | str | None = None
    last: Reading | str | None = None
    for number, pixels in samples(file):
        now = last or ""
        if pixels is not None:
            try:
                now = _read(watcher, pixels, "the frame")
            except InputError as error:
                now = str(error)
        if now == last != told:
            yield file, number, (told := now)
        last = now
