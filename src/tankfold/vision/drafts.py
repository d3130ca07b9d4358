"""A layout that is being put together, and its text."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tankfold.base.errors import InputError, quote
from tankfold.base.files import check_output
from tankfold.vision.layout_file import VERSION, own_folder
from tankfold.vision.probes import Probe

Box = tuple[int, int, int, int]
NAME = re.compile(r"\w[\w-]{0,63}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")  # to Windows, whatever suffix follows


@dataclass
class Draft:
    note: str
    size: tuple[int, int]
    seats: int
    pot_includes_bets: bool = True
    probes: list[Probe] = field(default_factory=list)
    recognisers: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    regions: dict[str, tuple[Box, str]] = field(default_factory=dict)  # by names like `pot` and `3.stack`
    hints: dict[str, str] = field(default_factory=dict)  # regions still to be placed, with their recognisers

    def add(self, region: str, box: Box, name: str, recogniser: Mapping[str, Any]) -> None:
        """Equal recognisers are shared. One that differs from its namesake gets a number."""
        names = (
            name + (f"-{number}" if number > 1 else "") for number in range(1, len(self.recognisers) + 2)
        )
        name = next(each for each in names if self.recognisers.setdefault(each, recogniser) == recogniser)
        self.regions[region] = box, name

    def text(self) -> str:
        note = "".join(character for character in self.note if character.isprintable())
        top = {"version": VERSION, "size": self.size, "pot_includes_bets": self.pot_includes_bets}
        lines = [f"# {note}", "# A box is [left, top, width, height] in the window.", *_pairs(top)]
        if self.probes:
            probes = [_value([x, y, hex_colour(colour)]) for x, y, colour in sorted(self.probes)]
            lines += [
                "probes = [",
                *(f"  {', '.join(probes[at : at + 4])}," for at in range(0, len(probes), 4)),
                "]",
            ]
        for name, options in self.recognisers.items():
            lines += ["", f"[recognisers.{name}]", *_pairs(options)]
        lines += ["", "[regions]", *self._regions("")]
        for seat in range(self.seats):
            lines += ["", f"[[seats]]  # {seat}" + ", the hero" * (seat == 0), *self._regions(str(seat))]
        return "\n".join(lines) + "\n"

    def _regions(self, seat: str) -> list[str]:
        entries = [("", key, box, read) for key, (box, read) in self.regions.items()]
        entries += [("# ", key, (0, 0, 1, 1), read) for key, read in self.hints.items()]
        return [
            f"{mark}{key.rpartition('.')[2]} = {_value({'box': box, 'read': read})}"
            for mark, key, box, read in entries
            if key.rpartition(".")[0] == seat
        ]


def hex_colour(colour: Any) -> str:
    return "#" + bytes(int(channel) for channel in colour).hex()


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{key if key.isidentifier() else _value(key)} = {_value(value)}" for key, value in table.items()]


def _value(value: Any) -> str:
    return f"{{ {', '.join(_pairs(value))} }}" if isinstance(value, Mapping) else json.dumps(value)


def own_file(name: str) -> Path:
    """For a name that means the same file on every system. Windows and macOS ignore case."""
    if not NAME.fullmatch(name):
        raise InputError(f"{quote(name)} is not a name of up to 64 letters, digits and dashes")
    if _DEVICE.fullmatch(_folded(name)):
        raise InputError(f"{name} is the name of a device on Windows; choose another name")
    alike = [path.stem for path in own_folder().glob("*.toml") if _folded(path.stem) == _folded(name)]
    if alike and name not in alike:
        raise InputError(f"you already have a layout called {alike[0]}; spell it so, or choose another name")
    return own_folder() / f"{name}.toml"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def target(name: str, *, force: bool) -> Path:
    """The file for a new layout: a name goes among the user's layouts, where `scan` looks."""
    if name.endswith(".toml"):
        path = Path(name)
    elif NAME.fullmatch(name):
        path = own_file(name)
    else:
        raise InputError(f"{quote(name)} is neither a name of letters, digits and dashes nor a .toml file")
    check_output(path, force=force)
    return path
