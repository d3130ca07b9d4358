"""The hands that a command learns from."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from tankfold.cli.output import counting
from tankfold.cli.skipped import show_skipped
from tankfold.formats.reading import Skipped, require_any, scan
from tankfold.game.hand import Hand


def hands_of(paths: Sequence[Path] | None, db: str | None, description: str) -> Iterator[Hand]:
    """Those of the files, or else of the store. What is skipped is reported at the end."""
    if paths:
        items = require_any(scan(paths))
    else:
        from tankfold.store.filters import Filter
        from tankfold.store.loading import stored_hands

        items = stored_hands(db, Filter())
    return _hands(counting(items, description))


def _hands(items: Iterator[object]) -> Iterator[Hand]:
    skipped = []
    for item in items:
        if isinstance(item, Hand):
            yield item
        elif isinstance(item, Skipped):
            skipped.append(item)
    with redirect_stdout(sys.stderr):
        show_skipped(skipped)
