"""Options that the solver's commands share, and how flags become the fields of a spot."""

import re
from copy import deepcopy
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from tankfold.base.errors import InputError, quote
from tankfold.cli.groups import grouped

_STREETS, _SIDES = ("flop", "turn", "river"), ("oop", "ip")
_UNITS = {"mb": 10**6, "gb": 10**9, "tb": 10**12, "mib": 2**20, "gib": 2**30, "tib": 2**40}

Oop = Annotated[str | None, Option("--oop", metavar="RANGE", help="The range of the player who acts first.")]
Ip = Annotated[str | None, Option("--ip", metavar="RANGE", help="The range of the player in position.")]
Pot = Annotated[str | None, Option(metavar="A", help="The pot at the start.")]
Stack = Annotated[str | None, Option(metavar="A", help="What each player has behind.")]
Bets = Annotated[
    list[str] | None,
    Option(
        "--bet",
        metavar="SIZES",
        help="Percentages of the pot, like 33,75,allin. Repeat it for one street or player: river=50,100 "
        "or flop.oop=none.",
    ),
]
Raises = Annotated[list[str] | None, Option("--raise", metavar="SIZES", help="As --bet; also like 2.5x.")]
Donks = Annotated[
    list[str] | None, Option("--donk", metavar="SIZES", help="As --bet, for OOP's lead after calling.")
]
MaxRaises = Annotated[list[str] | None, Option(metavar="N", help="In one street; also like river=2.")]
AddAllIn = Annotated[
    str | None, Option(metavar="PCT", help="Offer all-in when it is at most this percent of the pot.")
]
ForceAllIn = Annotated[
    str | None, Option(metavar="PCT", help="Go all-in rather than leave at most this percent of the pot.")
]
Rake = Annotated[str | None, Option(metavar="PCT", help="The percent of the pot that the house takes.")]
RakeCap = Annotated[str | None, Option(metavar="A", help="The most that it takes.")]

Target = Annotated[float, Option(metavar="PCT", help="Stop at this exploitability, in percent of the pot.")]
MaxIterations = Annotated[int, Option(metavar="N", help="Stop at this many iterations in all.")]
Bits = Annotated[int | None, Option(metavar="32|16", help="16-bit storage takes about half the memory.")]
Memory = Annotated[
    str | None, Option(metavar="SIZE", help="Take at most this, like 4GB. By default, what is free.")
]

Show = Annotated[
    str | None, Option(metavar="WHAT", help="In the grid: strategy, ev, equity, range, or an action.")
]
Player = Annotated[str | None, Option(metavar="oop|ip", help="Whose hands. By default, the player to act.")]
Hands = Annotated[
    str | None, Option(metavar="RANGE", help="List these hands, like AKs,QQ, in place of the grid.")
]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Write a row for each hand.")]
ClassCsv = Annotated[Path | None, Option(metavar="FILE", help="Write a row for each hand class.")]


def parse_memory(text: str | None) -> int | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{0,9})?|\.[0-9]{1,9}) ?([mgt]i?)b?", text.strip().lower())
    if not found:
        raise InputError(f"--memory: {quote(text)} is not a size like 500MB or 4GB")
    return int(float(found[1]) * _UNITS[found[2] + "b"])


@dataclass(frozen=True)
class SpotFlags:
    oop: Oop = None
    ip: Ip = None
    pot: Pot = None
    stack: Stack = None
    bets: Bets = None
    raises: Raises = None
    donks: Donks = None
    max_raises: MaxRaises = None
    add_allin: AddAllIn = None
    force_allin: ForceAllIn = None
    rake: Rake = None
    rake_cap: RakeCap = None

    @property
    def is_given(self) -> bool:
        return any(value not in (None, []) for value in astuple(self))

    def spot(self, path: Path | None, **fields: str | None) -> dict[str, Any]:
        sizes = {"bet_pct": self.bets, "raise_pct": self.raises, "donk_pct": self.donks}
        fields |= {"oop_range": self.oop, "ip_range": self.ip, "pot": self.pot, "stack": self.stack}
        fields |= {"rake_pct": self.rake, "rake_cap": self.rake_cap}
        fields |= {"add_allin_pct": self.add_allin, "force_allin_pct": self.force_allin}
        return _spot(path, sizes | {"max_raises": self.max_raises}, fields)


with_spot = grouped("flags", SpotFlags)


def _spot(
    path: Path | None, sizes: dict[str, list[str] | None], fields: dict[str, str | None]
) -> dict[str, Any]:
    """Flags take the place of the file's fields. `sizes` are the flags for the tree, by their field."""
    from tankfold.solve.postflop.document import USUAL_TREE, read_spot

    if path is None:
        flags = {
            "oop_range": "--oop",
            "ip_range": "--ip",
            "board": "--board",
            "pot": "--pot",
            "stack": "--stack",
        }
        if missing := [flag for name, flag in flags.items() if name in fields and fields[name] is None]:
            raise InputError(f"give a spot file, or else {', '.join(missing)}")
    spot = read_spot(path, fields)
    for name, texts in sizes.items():
        for text in texts or []:
            spot["tree"] = spot.get("tree") or deepcopy(USUAL_TREE)
            _set_sizes(spot["tree"], name, text)
    return spot


def _set_sizes(tree: object, name: str, text: str) -> None:
    where, _, value = text.rpartition("=")
    words = set(re.split(r"[\s.:,-]+", where.lower())) - {""}
    if unknown := words - {*_STREETS, *_SIDES}:
        raise InputError(
            f"{quote(min(unknown))} in {quote(text)} is not a street or a player; "
            "write like 50,100 or river=75 or flop.oop=none"
        )
    sides = [side for side in _SIDES if side in words]
    for street in (street for street in _STREETS if street in words or words.isdisjoint(_STREETS)):
        fields = _part(tree, street)
        for side in sides:
            _part(fields, side)[name] = value
        if not sides:
            fields[name] = value
            for side in (side for side in _SIDES if isinstance(fields.get(side), dict)):
                fields[side].pop(name, None)


def _part(fields: object, name: str) -> dict[str, Any]:
    if isinstance(fields, dict):
        fields[name] = fields.get(name) or {}
        if isinstance(part := fields[name], dict):
            return part
    raise InputError(f"the spot's tree and its {name} must be objects in {{ }}")
