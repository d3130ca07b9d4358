"""Spots with the decision that somebody holds to be right: lines like `SPOT => raise`.

In place of the cards a line may name an image, or an image may have its label in a JSON file beside it.
"""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from tankfold.base.clock import Stopwatch
from tankfold.base.errors import InputError, quote
from tankfold.formats.text import read_text
from tankfold.game.spot import Spot
from tankfold.vision.api import scan
from tankfold.vision.corrections import corrected
from tankfold.vision.listing import IMAGES, pictures_in
from tankfold.vision.spots import TYPED, spot_in

Label = Literal["fold", "call", "raise"]

MAX_BYTES = 50_000_000
MAX_SPOTS = 200_000

_MAX_LABEL_BYTES = 1_000_000
_BESIDE = ("blinds", "ante", "big_blind_ante", "actions", "payouts")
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


class Unread(NamedTuple):
    file: str
    line: int | None  # None for an image with its label beside it
    reason: str

    def __str__(self) -> str:
        return f"{_place(self.file, self.line)}: {self.reason}"


def read_labelled(paths: Sequence[Path], layout: str | None = None) -> tuple[list[Labelled], list[Unread]]:
    """The spots, and why others were skipped. Raises InputError if there are none."""
    spots, skipped = [], []
    for count, (file, line, text) in enumerate(_lines(paths)):
        if count == MAX_SPOTS:
            raise InputError(f"there are more labelled spots than the limit of {MAX_SPOTS:,}")
        try:
            spots.append(_labelled(text or _line_beside(file), file, _place(file, line), layout))
        except InputError as error:
            skipped.append(Unread(str(file), line, str(error)))
    if not spots:
        raise InputError(f"no labelled spot could be read{f'. {skipped[0]}' if skipped else ''}")
    return spots, skipped


def _place(file: str | Path, line: int | None) -> str:
    return str(file) if line is None else f"{file}, line {line}"


def _lines(paths: Sequence[Path]) -> Iterator[tuple[Path, int | None, str]]:
    for path in paths:
        images = pictures_in(path)
        yield from ((file, None, "") for file in images if file == path or file.with_suffix(".json").exists())
        for file in sorted(path.glob("*.txt")) if path.is_dir() else [] if images else [path]:
            for number, text in enumerate(read_text(file, MAX_BYTES).split("\n"), 1):
                if text and not text.startswith("#"):
                    yield file, number, text


def _line_beside(image: Path) -> str:
    """From a label like `{"decision": "raise", "small_blind": 50, "big_blind": 100}`."""
    file = image.with_suffix(".json")
    try:
        label = json.loads(read_text(file, _MAX_LABEL_BYTES))
        blinds = f"| blinds {label['small_blind']}/{label['big_blind']}" if "big_blind" in label else ""
        others = [f"| {name.replace('_', '-')} {_typed(label[name])}" for name in _BESIDE if name in label]
        return f"{image.name} {blinds} {' '.join(others)} => {label['decision']}"
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InputError(f'{file} is not a JSON object with a "decision", and both blinds or none') from None


def _typed(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _pictured(image: Path, fields: list[str], layout: str | None) -> Spot:
    """A field is as in a spot's text, or a correction like `pot=300`."""
    given = dict(field.lower().partition(" ")[::2] for field in fields if "=" not in field)
    if unknown := given.keys() - TYPED:
        raise InputError(f"{quote(min(unknown))} is not one of {', '.join(TYPED)}, or like pot=300")
    return spot_in(corrected(scan(image, layout=layout), [f for f in fields if "=" in f]), given).spot


def _labelled(text: str, file: Path, place: str, layout: str | None) -> Labelled:
    spot, arrow, decision = text.rpartition("=>")
    if not arrow:
        raise InputError("a line is a spot, then => and fold, call or raise")
    word = re.split("[^a-z]", re.sub("all[- ]", "all", decision.strip().lower()))[0]
    if word not in _LABELS:
        raise InputError(f"{quote(decision.strip())} is not fold, check, call, bet, raise or all-in")
    first, *fields = (part.strip() for part in spot.split("|"))
    if not first.lower().endswith(IMAGES):
        return Labelled(Spot.parse(spot), _LABELS[word], place)
    watch = Stopwatch()
    found = _pictured(file.parent / first.replace("\\", "/"), list(filter(None, fields)), layout)
    return Labelled(found, _LABELS[word], place, watch.seconds)
