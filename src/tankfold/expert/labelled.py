"""Spots with the decision that somebody holds to be right: lines like `SPOT => raise`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from tankfold.base.errors import InputError, quote
from tankfold.formats.text import read_text
from tankfold.game.spot import Spot

Label = Literal["fold", "call", "raise"]

MAX_BYTES = 50_000_000
MAX_SPOTS = 200_000

_LABELS: dict[str, Label] = {
    **dict.fromkeys(("fold", "check"), "fold"),
    **dict.fromkeys(("call", "limp"), "call"),
    **dict.fromkeys(("raise", "bet", "allin", "push", "shove"), "raise"),
}


class Labelled(NamedTuple):
    spot: Spot
    label: Label
    place: str
    seconds: float = 0  # to read its image


def read_labelled(paths: Sequence[Path]) -> tuple[list[Labelled], list[str]]:
    """The spots, and why others were skipped. Raises InputError if there are none."""
    spots, skipped = [], []
    for count, (file, place, text) in enumerate(_lines(paths)):
        if count == MAX_SPOTS:
            raise InputError(f"there are more labelled spots than the limit of {MAX_SPOTS:,}")
        try:
            spots.append(_labelled(text, file, place))
        except InputError as error:
            skipped.append(f"{place}: {error}")
    if not spots:
        raise InputError(f"no labelled spot could be read{f'. {skipped[0]}' if skipped else ''}")
    return spots, skipped


def _lines(paths: Sequence[Path]) -> Iterator[tuple[Path, str, str]]:
    for path in paths:
        for file in sorted(path.glob("*.txt")) if path.is_dir() else [path]:
            for number, text in enumerate(read_text(file, MAX_BYTES).split("\n"), 1):
                if text and not text.startswith("#"):
                    yield file, f"{file}, line {number}", text


def _labelled(text: str, file: Path, place: str) -> Labelled:
    spot, arrow, decision = text.rpartition("=>")
    if not arrow:
        raise InputError("a line is a spot, then => and fold, call or raise")
    word = re.split("[^a-z]", re.sub("all[- ]", "all", decision.strip().lower()))[0]
    if word not in _LABELS:
        raise InputError(f"{quote(decision.strip())} is not fold, check, call, bet, raise or all-in")
    return Labelled(Spot.parse(spot), _LABELS[word], place)
