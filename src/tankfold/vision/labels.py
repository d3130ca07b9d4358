"""What a screenshot is known to show, from the JSON file of the same name, and how a reading compares."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from tankfold.base.errors import InputError, quote
from tankfold.base.files import write_text
from tankfold.formats.text import read_text
from tankfold.vision.reading import Reading

VERSION = 1  # a file without a `version` is version 1
MAX_BYTES = 1 << 20
_CARD_COUNTS = {"hero": (0, 2), "board": (0, 3, 4, 5)}
_TABLE = {"hero": str, "board": str, "pot": float, "hero_to_act": bool, "dealer_seat": int}
_SEAT = {"name": str, "stack": float, "bet": float, "in_hand": bool}
_WORDS = {str: "text in quotes", float: "a number from 0 up", int: "a whole number", bool: "true or false"}

Labels = dict[str, Any]  # by names like `pot` and `3.stack`; also `seats`, their numbers, and `game`


class Outcome(NamedTuple):
    field: str
    label: Any
    read: Any

    @property
    def verdict(self) -> str:
        return "unknown" if self.read is None else "right" if self.read == self.label else "wrong"


def file_of(image: Path) -> Path:
    return image.with_suffix(".json")


def save(image: Path, fields: Labels) -> None:
    """`fields` are of the table, not of its seats."""
    write_text(file_of(image), json.dumps({"version": VERSION, **fields}) + "\n")


def load(image: Path) -> Labels:
    """Any field may be left out or null. What `scan --json` prints for one image will do."""
    path = file_of(image)
    if not path.is_file():
        raise InputError(
            f'{image} has no labels: write {path.name} like {{"hero": "AsKd", "board": "7h8h2c"}}'
        )
    text = read_text(path, MAX_BYTES)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}") from error
    if (version := _fields(path, document, {"version": int}).get("version", VERSION)) != VERSION:
        raise InputError(f"{path} has version {quote(str(version))}; this Tankfold reads version {VERSION}")
    if isinstance(tables := document.get("tables"), list) and len(tables) == 1:
        document = tables[0]
    labels = _fields(path, document, _TABLE)
    labels |= {key: cards(path, key, labels[key]) for key in _CARD_COUNTS if key in labels}
    for seat in _fields(path, document, {"seats": list}).get("seats", ()):
        if (number := _fields(path, seat, {"seat": int}).get("seat")) is None:
            raise InputError(f"{path}: each of the seats needs its number, as seat")
        labels.setdefault("seats", []).append(number)
        labels |= {f"{number}.{key}": value for key, value in _fields(path, seat, _SEAT).items()}
    if not labels:
        raise InputError(f"{path} has none of the labels {', '.join(_TABLE)} or seats")
    return labels | {"game": str(document.get("game", image))}


def _fields(path: Path, table: Any, kinds: dict[str, Any]) -> Labels:
    if not isinstance(table, dict):
        raise InputError(f"{path}: expected an object in braces, not {quote(json.dumps(table))}")
    found = {key: table[key] for key in kinds if table.get(key) is not None}
    for key, value in found.items():
        is_amount = type(value) in (int, float) and 0 <= value < inf
        if not (is_amount if kinds[key] is float else type(value) is kinds[key]):
            raise InputError(f"{path}: {key} must be {_WORDS.get(kinds[key], 'a list')}")
    return {key: value.strip() if isinstance(value, str) else value for key, value in found.items()}


def cards(source: Path | str, key: str, text: str) -> str:
    bare = re.sub(r"[\s,]", "", text).replace("10", "T")
    found = [bare[at : at + 2].capitalize() for at in range(0, len(bare), 2)]
    if len(found) not in _CARD_COUNTS[key] or not all(re.fullmatch("[2-9TJQKA][cdhs]", c) for c in found):
        raise InputError(f"{source}: {quote(text)} cannot be the {key}; write cards like AsTd")
    return "".join(found)


def compare(labels: Labels, reading: Reading | None) -> Iterator[Outcome]:
    """Without a reading, every field is unknown."""
    read: Labels = asdict(reading) if reading else {"seats": ()}
    read |= {f"{seat['seat']}.{key}": seat[key] for seat in read["seats"] for key in _SEAT}
    read["seats"] = [seat["seat"] for seat in read["seats"]] or None
    for field, label in labels.items():
        if field != "game":
            yield Outcome(field, sorted(label) if field == "seats" else label, read.get(field))
