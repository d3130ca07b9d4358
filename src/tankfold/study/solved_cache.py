"""The solver's advice for each hand, kept on disk so that a review can be stopped and run again.

An entry's name covers the hand, the charts and Tankfold's own code, so no other release ever reads it. The
folder may be deleted at any time.
"""

import contextlib
import hashlib
import json
import logging
import os
import time
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from tankfold.base.errors import InputError
from tankfold.base.files import write_text
from tankfold.base.home import home
from tankfold.bots.duel import Duel
from tankfold.bots.solver import Solved
from tankfold.cards.ranges import Range
from tankfold.game.action import Action
from tankfold.game.advice import Advice, NamedRange, Option
from tankfold.solve.charts import Charts

VERSION = 1

_UNUSED_SECONDS = 90 * 24 * 3600
_PLAIN = ("advisor", "unit", "margin", "scale")
_TEXTS = ("reasons", "assumptions")
_log = logging.getLogger(__name__)


class SolvedCache:
    def __init__(self, charts: Charts) -> None:
        self._folder, self._salt, self._can_write = home() / "solved", charts.digest + _code_digest(), True
        with contextlib.suppress(OSError):
            for path in self._folder.glob("[0-9a-f]" * 32 + ".txt"):
                if time.time() - path.stat().st_mtime > _UNUSED_SECONDS:
                    path.unlink()

    def get(self, duel: Duel, level: int) -> Solved | None:
        """What was solved for this level or a higher one. A damaged entry counts as missing."""
        path = self._path(duel)
        try:
            digest, _, text = path.read_text("utf-8").partition("\n")
        except (OSError, ValueError):
            return None
        if digest != _digest(text) or (entry := json.loads(text))["level"] < level:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return {int(moves): _advice(fields) for moves, fields in entry["advice"].items()}

    def put(self, duel: Duel, level: int, solved: Solved) -> None:
        advice = {moves: _fields(advice) for moves, advice in solved.items()}
        text = json.dumps({"version": VERSION, "level": level, "advice": advice}, separators=(",", ":"))
        try:
            if self._can_write:
                write_text(self._path(duel), f"{_digest(text)}\n{text}")
        except InputError as error:
            self._can_write = False
            _log.warning("Solved hands are not kept: %s. Set TANKFOLD_HOME to a folder.", error)

    def _path(self, duel: Duel) -> Path:
        return self._folder / f"{_digest(f'{self._salt} {duel.spot} {duel.legs[-1].turns[-1].played}')}.txt"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


@cache
def _code_digest() -> str:
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _fields(advice: Advice) -> dict[str, Any]:
    ranges = [
        (title, (1000 * hands.weights).round().astype(int).tolist(), own)
        for title, hands, own in advice.ranges
    ]
    return {name: getattr(advice, name) for name in (*_PLAIN, *_TEXTS, "options")} | {"ranges": ranges}


def _advice(fields: dict[str, Any]) -> Advice:
    same: dict[str, Any] = {name: fields[name] for name in _PLAIN} | {
        name: tuple(fields[name]) for name in _TEXTS
    }
    return Advice(
        options=tuple(Option(Action(*action), *rest) for action, *rest in fields["options"]),
        ranges=tuple(
            NamedRange(title, Range(np.array(parts) / 1000), own) for title, parts, own in fields["ranges"]
        ),
        **same,
    )
