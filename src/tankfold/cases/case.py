"""A case as a record, and the bytes in which many are kept."""

import zlib
from collections.abc import Iterable, Iterator
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tankfold.base.errors import InputError
from tankfold.cases.situation import CONTEXTS, WIDTH

VERSION = 1
NO_CARD = 255

FOLD, CALL, RAISE = range(3)  # a check is a call, and a bet a raise
# A hand that was `shown` is known only because it reached a showdown. `own` is the bot's own play.
POOLS = ("taught", "shown", "own")
TAUGHT, SHOWN, OWN = range(3)

CASE = np.dtype(
    [
        ("key", "<u8"),  # a hash of the decision
        ("pool", "u1"),
        ("context", "u1"),
        ("traits", "u1", WIDTH),
        ("action", "u1"),
        ("size", "<f2"),  # what a raise added to the call, in pots after the call
        ("result", "<f2"),  # chips won from the decision on, less luck, in pots after the call
        ("cards", "u1", 7),  # the player's, then the board so far
        ("player", "S32"),
        ("hand", "S20"),
    ]
)
Cases = NDArray[Any]
NO_CASES = np.zeros(0, CASE)

_HEADER = Struct("<8sHI")
_BLOCK = 1 << 16  # cases
_MAGIC = b"TFCASES\0"


def clipped(text: str, field: str) -> bytes:
    """Text as a field holds it."""
    return text.encode(errors="replace")[: CASE[field].itemsize].decode(errors="ignore").encode()


def pack(cases: Cases) -> Iterator[bytes]:
    """As blocks. In each, every case's first byte comes first, and so on, which compresses far better."""
    for start in range(0, len(cases), _BLOCK):
        rows = np.ascontiguousarray(cases[start : start + _BLOCK]).view(np.uint8).reshape(-1, CASE.itemsize)
        yield _HEADER.pack(_MAGIC, VERSION, len(rows)) + zlib.compress(rows.T.tobytes())


def unpack(blocks: Iterable[bytes], source: str) -> Cases:
    sized = [(_count(block, source), block) for block in blocks]
    cases, start = np.zeros(sum(count for count, _ in sized), CASE), 0
    rows = cases.view(np.uint8).reshape(-1, CASE.itemsize)
    for count, block in sized:
        stream, size = zlib.decompressobj(), count * CASE.itemsize
        try:
            data = stream.decompress(block[_HEADER.size :], size + 1)
        except zlib.error:
            raise _damaged(source) from None
        if len(data) != size or not stream.eof:
            raise _damaged(source)
        rows[start : start + count] = np.frombuffer(data, np.uint8).reshape(-1, count).T
        start += count
    if not _are_possible(cases):
        raise _damaged(source)
    return cases


def _are_possible(cases: Cases) -> bool:
    cards = cases["cards"]
    is_known = (cases["pool"] < len(POOLS)) & (cases["context"] < CONTEXTS) & (cases["action"] <= RAISE)
    is_finite = np.isfinite(cases["result"]) & np.isfinite(cases["size"]) & (cases["size"] >= 0)
    return bool((is_known & is_finite).all() and ((cards < 52) | (cards == NO_CARD)).all())


def _count(block: bytes, source: str) -> int:
    magic, version, count = _HEADER.unpack(block[: _HEADER.size].ljust(_HEADER.size, b"\0"))
    if magic == _MAGIC and version > VERSION:
        raise InputError(f"the cases in {source} were written by a newer Tankfold; upgrade to use them")
    if magic != _MAGIC or not 0 < count <= _BLOCK:
        raise _damaged(source)
    return int(count)


def _damaged(source: str) -> InputError:
    return InputError(f"the cases in {source} are damaged; remove them with tankfold cases forget --all")
