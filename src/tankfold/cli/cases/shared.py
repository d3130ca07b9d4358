"""What the `cases` commands share."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from tankfold.base.errors import InputError, quote

if TYPE_CHECKING:
    from tankfold.cases.library import Saved
    from tankfold.formats.reading import Skipped
    from tankfold.game.hand import Hand

Players = Annotated[
    list[str] | None,
    Option("--player", metavar="NAME", help="Only this player's decisions; repeat for more."),
]
MaxCases = Annotated[
    int | None,
    Option(
        metavar="N",
        help="Thin the base beyond this many cases; by default 1,000,000, or its size if larger.",
    ),
]
Stack = Annotated[str, Option(metavar="BB", help="Everyone's stack, in big blinds.")]

_NAMES_SHOWN = 12


class Histories:
    """The hands of some files or of the store, with a note of what they lacked."""

    def __init__(self, paths: list[Path] | None, db: str | None, players: Collection[str]) -> None:
        self._paths, self._db, self._players = paths, db, players
        self._known: Counter[str] = Counter()
        self.skipped: list[Skipped] = []
        self.hands = 0

    def read(self, description: str) -> Iterator["Hand"]:
        from tankfold.cli.output import counting
        from tankfold.formats.reading import Skipped, require_any, scan
        from tankfold.game.hand import Hand
        from tankfold.store.filters import Filter
        from tankfold.store.loading import stored_hands

        items = require_any(scan(self._paths) if self._paths else stored_hands(self._db, Filter()))
        for item in counting(items, description):
            if isinstance(item, Hand):
                self.hands += 1
                self._known.update(player.name for player in item.players if player.hole)
                yield item
            elif isinstance(item, Skipped):
                self.skipped.append(item)

    def check(self, has_decisions: bool) -> None:
        """Raises InputError if the hands were of no use, and warns of a player who is not in them."""
        from tankfold.cli.output import warn

        problem = ""
        if self._known and (missing := [name for name in self._players if name not in self._known]):
            names = ", ".join(quote(name) for name, _ in self._known.most_common(_NAMES_SHOWN))
            more = " and others" * (len(self._known) > _NAMES_SHOWN)
            problem = f"these hands give no cards of {', '.join(map(quote, missing))}, only of {names}{more}"
        if not has_decisions:
            raise InputError(problem or "these hands have no decision by a player whose cards are known")
        if problem:
            warn(f"Note: {problem}.")


def told(saved: "Saved") -> str:
    from tankfold.base.plural import counted

    removed = f", and {saved.removed:,} made way" if saved.removed else ""
    return f"Added {counted(saved.added, 'case')}{removed}; the base has {saved.cases:,}."
