"""Solution files: a zip of a JSON header and NumPy arrays. `docs/solver.md` specifies the format.

The arrays go one board at a time between the file and the engine, so neither way takes more memory.
"""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from tankfold.base.errors import InputError, quote
from tankfold.base.files import open_regular, replacing
from tankfold.base.vector import as_floats
from tankfold.cards.card import Cards
from tankfold.cards.combos import COMBOS
from tankfold.solve.postflop.document import USUAL_TREE, Document
from tankfold.solve.postflop.engine import Engine
from tankfold.solve.postflop.layout import REGRETS, SUMS
from tankfold.solve.postflop.spec import PLAYERS, STREETS

FORMAT, VERSION, SUFFIX = "tankfold-solution", 1, ".tfs"
MAX_HEADER_BYTES = 30_000_000
MAX_ITERATIONS = 100_000  # the weights of the average grow so fast that many more would overflow 32 bits

_HEADER = "header.json"
_ZIP_MARK = b"PK\x03\x04"
_LARGEST = {REGRETS: 1e18, SUMS: 1e30}  # far above any solve's, and too low to overflow in the next pass
# What zipfile, json and NumPy raise on bytes that are not what they claim to be.
_FAULTS = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, SyntaxError, TokenError, zlib.error)


class _Array(NamedTuple):
    """The regrets or sums of one player on one street, by board, action and hand."""

    engine: Engine
    what: str
    depth: int
    player: int

    @property
    def name(self) -> str:
        street = STREETS[self.engine.spec.street + self.depth]
        return f"{street}-{PLAYERS[self.player].lower()}-{self.what}.npy"

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype("<u2" if self.pieces(0)[0].dtype == np.uint16 else "<f4")

    @property
    def shape(self) -> tuple[int, int, int]:
        runouts = self.engine.runouts
        return (
            len(runouts.boards[self.depth]),
            sum(map(len, self.pieces(0))),
            len(runouts.combos[self.player]),
        )

    def pieces(self, place: int) -> list[NDArray[Any]]:
        return self.engine.layout.pieces(self.what, self.depth, place, self.player)


def _arrays(engine: Engine) -> list[_Array]:
    keys = product(range(len(engine.runouts.boards)), range(2), (REGRETS, SUMS))
    return [_Array(engine, what, depth, player) for depth, player, what in keys]


def _axes(engine: Engine) -> Document:
    """What the arrays' indices mean. A reader checks them, so it cannot take one hand's row for another's."""
    runouts, first = engine.runouts, len(engine.spec.board)
    digest = hashlib.sha256()
    for round_ in (round_ for street in engine.lines.streets for round_ in street):
        for node in (node for node in round_.nodes if node.actions):
            digest.update(f"{','.join(action.text(engine.spec.scale) for action in node.actions)}\n".encode())
    return {
        "boards": [[str(Cards(board.cards[first:])) for board in boards] for boards in runouts.boards],
        "tree": digest.hexdigest(),
        "hands": [[str(Cards(cards)) for cards in COMBOS[combos].tolist()] for combos in runouts.combos],
    }


def write(path: Path, spot: Document, engine: Engine) -> None:
    # The usual tree is written out, so that the file does not depend on what a later release calls usual.
    whole_spot = spot | {"tree": spot.get("tree") or USUAL_TREE}
    state = {"spot": whole_spot, "bits": engine.bits, "iterations": engine.iterations}
    header = json.dumps({"format": FORMAT, "version": VERSION, **state, **_axes(engine)}).encode()
    if len(header) > MAX_HEADER_BYTES:
        raise InputError(f"cannot write {path}: the spot is above the limit of {MAX_HEADER_BYTES:,} bytes")
    with replacing(path) as file, ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo(_HEADER), header)
        for array in _arrays(engine):
            dtype, shape = array.dtype, array.shape
            with archive.open(ZipInfo(array.name), "w", force_zip64=True) as stream:
                npy.write_array_header_1_0(
                    stream, {"descr": dtype.str, "fortran_order": False, "shape": shape}
                )
                for place in range(shape[0]):
                    stream.write(np.concatenate(array.pieces(place), dtype=dtype).tobytes())


def looks_like_one(path: Path) -> bool:
    """Whether to read a file as a solution and not as a spot. A pipe is never read here."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as stream:
            return path.suffix.lower() == SUFFIX or stream.read(len(_ZIP_MARK)) == _ZIP_MARK
    except OSError:
        return False


@contextmanager
def opened(path: Path) -> Iterator["Saved"]:
    """Any InputError in the block is given the file's name."""
    try:
        file = open_regular(path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    try:
        with file:
            yield Saved(file)
    except InputError as error:
        raise InputError(f"cannot load {path}: {error}") from None


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _FAULTS as error:
        raise _damaged(f"{part} cannot be read") from error


def _damaged(fault: str) -> InputError:
    return InputError(f"the file is damaged or cut off: {fault}. Copy it again, or solve the spot again")


class Saved:
    """An open solution file whose header has been checked."""

    def __init__(self, file: IO[bytes]) -> None:
        with _reading("its list of contents"):
            if file.read(len(_ZIP_MARK)) != _ZIP_MARK:
                raise InputError("it is not a solution file; `tankfold solve --save` writes those")
            self._archive = ZipFile(file)
        self._header = self._read_header()
        self.spot: Document = self._field("spot", dict)
        self.bits: int = self._field("bits", int)
        self._iterations: int = self._field("iterations", int)
        if not 0 <= self._iterations <= MAX_ITERATIONS:
            raise _damaged(f"its iterations are not from 0 to {MAX_ITERATIONS:,}")

    def restore(self, engine: Engine) -> None:
        """Fill a new engine that was made from `spot` and `bits`."""
        for name, axis in _axes(engine).items():
            if self._header.get(name) != axis:
                raise _damaged(f"its entry {quote(name)} does not fit its spot")
        for array in _arrays(engine):
            with _reading(array.name), self._open(array.name) as stream:
                _fill(array, stream)
        engine.iterations = self._iterations

    def _read_header(self) -> Document:
        foreign = InputError("it is a zip archive, but not a solution file")
        if _HEADER not in self._archive.namelist():
            raise foreign
        with _reading(_HEADER), self._open(_HEADER) as stream:
            text = stream.read(MAX_HEADER_BYTES + 1)
            if len(text) > MAX_HEADER_BYTES:
                raise InputError(f"its header is above the limit of {MAX_HEADER_BYTES:,} bytes")
            header = json.loads(text)
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise foreign
        if header.get("version") != VERSION:
            raise InputError(
                f"it is in format version {quote(str(header.get('version')))}, and this release reads only "
                f"version {VERSION}; upgrade Tankfold"
            )
        return header

    def _field(self, name: str, kind: type) -> Any:
        if type(self._header.get(name)) is not kind:
            raise _damaged(f"its header has no usable {quote(name)}")
        return self._header[name]

    def _open(self, name: str) -> IO[bytes]:
        if name not in self._archive.namelist():
            raise _damaged(f"{name} is missing")
        # zipfile unpacks the other methods without a bound on memory.
        if self._archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise _damaged(f"{name} is neither stored nor deflated")
        return self._archive.open(name)


def _fill(array: _Array, stream: IO[bytes]) -> None:
    dtype, shape = array.dtype, array.shape
    if npy.read_magic(stream) != (1, 0) or npy.read_array_header_1_0(stream) != (shape, False, dtype):
        raise _damaged(f"{array.name} does not have the shape that its spot needs")
    for place in range(shape[0]):
        rows = np.frombuffer(stream.read(shape[1] * shape[2] * dtype.itemsize), dtype).reshape(shape[1:])
        numbers = as_floats(rows)
        if not (np.abs(numbers) < _LARGEST[array.what]).all() or (array.what == SUMS and (numbers < 0).any()):
            raise _damaged(f"{array.name} holds impossible numbers")
        for piece in array.pieces(place):
            piece[:], rows = rows[: len(piece)], rows[len(piece) :]
    if stream.read(1):  # reaching the end is also what makes zipfile compare the checksum
        raise _damaged(f"{array.name} is too long")
