"""A solve that can be resumed: a zip of `header.json`, and `regrets` and `sums` as little-endian doubles."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tankfold.base.errors import InputError, quote
from tankfold.base.files import open_regular, replacing
from tankfold.base.memory import free_bytes, show_bytes
from tankfold.cfr.exploring import Explorer
from tankfold.cfr.passes import Tables, strategy_of
from tankfold.cfr.tree import Tree

FORMAT, VERSION = "tankfold-cfr", 1
MAX_HEADER_BYTES = 2_000_000_000

_PARSED_SIZE = 10  # bytes of memory for each of the header's
_LARGEST = 1e300  # so that no sum overflows
_FAULTS = (BadZipFile, EOFError, LookupError, RuntimeError, TypeError, ValueError, zlib.error)


def write_tables(path: Path, header: Mapping[str, object], tree: Tree, tables: Tables) -> None:
    _write(path, {**header, "game": tree.digest}, tables.regrets, tables.sums)


def write_rows(path: Path, header: Mapping[str, object], explorer: Explorer) -> None:
    regrets, sums = (list(chain.from_iterable(row[at] for row in explorer.rows.values())) for at in (0, 1))
    payoffs = [explorer.low, explorer.high] if explorer.low <= explorer.high else []
    _write(
        path,
        {**header, "game": explorer.outline(), "sets": list(explorer.rows), "payoffs": payoffs},
        regrets,
        sums,
    )


def _write(path: Path, header: Mapping[str, object], regrets: ArrayLike, sums: ArrayLike) -> None:
    with replacing(path) as stream, ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("header.json", json.dumps({"format": FORMAT, "version": VERSION, **header}))
        for name, numbers in (("regrets", regrets), ("sums", sums)):
            archive.writestr(name, np.asarray(numbers, "<f8").tobytes())


def _member(archive: ZipFile, name: str) -> bytes:
    """`ZipFile.read` unpacks all that there is before it looks at the stated size, and so does bzip2."""
    info = archive.getinfo(name)
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError
    with archive.open(info) as stream:
        content = stream.read(info.file_size)
    if len(content) < info.file_size:
        raise ValueError
    return content


class Saved:
    def __init__(self, path: Path, algorithms: Sequence[str]) -> None:
        self._path = path
        with self._opened() as archive:
            if (size := archive.getinfo("header.json").file_size) > MAX_HEADER_BYTES:
                raise InputError(f"{path} has a header above the limit of {MAX_HEADER_BYTES:,} bytes")
            if (need := _PARSED_SIZE * size) > free_bytes():
                raise InputError(f"loading {path} takes about {show_bytes(need)}, which is more than is free")
            self._header = header = json.loads(_member(archive, "header.json"))
            if header["format"] == FORMAT and header["version"] != VERSION:
                version = quote(str(header["version"]))
                raise InputError(f"{path} is in format version {version}; only {VERSION} is known")
            self.algorithm, self.prunes = str(header["algorithm"]), bool(header["prunes"])
            self.iterations, self.seed = int(header["iterations"]), int(header["seed"])
            is_sound = 0 <= self.iterations < 2**62 and self.seed >= 0 and self.algorithm in algorithms
            if header["format"] != FORMAT or not is_sound:
                raise ValueError

    def fill_tables(self, tree: Tree, tables: Tables) -> None:
        tables.regrets[:], tables.sums[:] = self._numbers(tree.digest, tree.slots)
        tables.current[:] = strategy_of(tree, tables.regrets)

    def fill_rows(self, explorer: Explorer) -> None:
        with self._opened():
            names = [
                (int(who), str(view), tuple(map(str, acts)))
                for who, view, acts in self._header.get("sets", [])
            ]
            is_sound = all(who >= 0 and 0 < len(acts) == len(set(acts)) for who, _, acts in names)
            if not (is_sound and np.isfinite(self._header["payoffs"] or 0).all()):
                raise ValueError
            count = sum(len(name[2]) for name in names)
            regrets, sums = (iter(numbers.tolist()) for numbers in self._numbers(explorer.outline(), count))
            explorer.rows = {
                n: (list(islice(regrets, len(n[2]))), list(islice(sums, len(n[2])))) for n in names
            }
            explorer.low, explorer.high = map(float, self._header["payoffs"] or (explorer.low, explorer.high))

    def _numbers(self, game: str, count: int) -> list[NDArray[np.float64]]:
        if self._header.get("game") != game:
            raise InputError(f"{self._path} was saved for another game, or the game has changed since")
        with self._opened() as archive:
            if any(archive.getinfo(name).file_size != 8 * count for name in ("regrets", "sums")):
                raise ValueError
            found = [np.frombuffer(_member(archive, name), "<f8") for name in ("regrets", "sums")]
            if not all((np.abs(numbers) < _LARGEST).all() for numbers in found) or (found[1] < 0).any():
                raise ValueError
        return found

    @contextmanager
    def _opened(self) -> Iterator[ZipFile]:
        try:
            with open_regular(self._path) as file, ZipFile(file) as archive:
                yield archive
        except InputError:
            raise
        except OSError as error:
            raise InputError(f"cannot read {self._path}: {error.strerror or error}") from None
        except (*_FAULTS, OverflowError):
            raise InputError(f"{self._path} is damaged, or was not saved by tankfold cfr") from None
