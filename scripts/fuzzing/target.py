"""What a target is, where its seeds come from, and the checks that several share."""

import os
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from fuzzing.mutation import mutate_text

DATA = Path(__file__).parents[2] / "tests" / "data"


class Case(NamedTuple):
    data: bytes
    seed: bytes  # what it was made from
    path: Path  # holds `data`, in a scratch folder

    @property
    def text(self) -> str:
        """As Python gets it from a command line."""
        return self.data.decode(errors="surrogateescape")


class Target(NamedTuple):
    """`check` parses a case and uses the result. It may return a word for the outcome."""

    seeds: Callable[[], list[bytes]]
    check: Callable[[Case], str | None]
    mutate: Callable[[Random, bytes, bytes], bytes] = mutate_text  # the input, and another to borrow from


class Fault(Exception):
    """A wrong result. Faults with the same message count as one, so details go in a note."""


def require(holds: object, otherwise: str, detail: object = "") -> None:
    if not holds:
        fault = Fault(otherwise)
        fault.add_note(str(detail))
        raise fault


def require_finite(value: object) -> None:
    if isinstance(value, float | np.floating) or (isinstance(value, np.ndarray) and value.dtype.kind == "f"):
        require(np.isfinite(value).all(), "NaN or infinity is accepted")
    elif is_dataclass(value):
        require_finite([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            require_finite(part)


def own(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in DATA.glob(pattern) if path.is_file())


def corpus(*patterns: str) -> list[Path]:
    folder = os.environ.get("TANKFOLD_CORPUS")
    found = [path for pattern in patterns for path in Path(folder).glob(pattern)] if folder else []
    return sorted(filter(Path.is_file, found))


def files(*patterns: str, third_party: str = "") -> Callable[[], list[bytes]]:
    return lambda: [
        path.read_bytes() for path in own(*patterns) + (corpus(third_party) if third_party else [])
    ]


def texts(*seeds: str) -> Callable[[], list[bytes]]:
    return lambda: [seed.encode() for seed in seeds]
