"""Showing what could not be read, without letting one file of another game fill the screen."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.console import Console

from tankfold.cli.output import out, printable

if TYPE_CHECKING:
    from tankfold.formats.reading import Skipped


def show_skipped(skipped: Iterable["Skipped"], console: Console = out) -> None:
    """A line for each reason in each file."""
    alike: dict[tuple[str, str], list[Skipped]] = {}
    for item in skipped:
        alike.setdefault((item.file, item.reason), []).append(item)
    for first, *others in alike.values():
        more = f" (and {len(others):,} more in this file)" if others else ""
        console.print(printable(f"Skipped {first}{more}"), soft_wrap=True)
