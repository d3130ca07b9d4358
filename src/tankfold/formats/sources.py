"""The files under a path: folders are walked and archives streamed, never unpacked."""

import bz2
import copy
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple, Self, cast

from tankfold.base.errors import InputError
from tankfold.formats.limits import (
    EXPANSION,
    FREE_BYTES,
    MAX_FILE_BYTES,
    MAX_INNER_ZIP_BYTES,
    MAX_LAYERS,
    MAX_SHORT_LINES,
    SHORT_LINE_BYTES,
)

_CHUNK = 2**16
_MEMBERS_LOST = "files in it may be missing"
_TAR_END = "EOFHeaderError"  # a block of zeros
_DECOMPRESSORS: tuple[tuple[re.Pattern[bytes], Callable[[Any], Any]], ...] = (
    (re.compile(rb"\x1f\x8b"), gzip.open),
    (re.compile(rb"BZh[1-9]1AY"), bz2.open),
    (re.compile(rb"\xfd7zXZ"), lzma.open),
)
# zipfile raises RuntimeError for a password or an unknown method, and ValueError for a damaged offset.
_DAMAGE = (OSError, EOFError, RuntimeError, ValueError, OverflowError, zlib.error, lzma.LZMAError)
_FAULTS = (*_DAMAGE, zipfile.BadZipFile, tarfile.TarError, MemoryError)


class Source(NamedTuple):
    """One file. `chunks` raises InputError if it cannot be read, and is good until the next source."""

    name: str  # archive!member inside an archive
    chunks: Iterator[bytes]


class _Budget:
    """How many more bytes an archive, with all the archives in it, may expand to."""

    def __init__(self, size: int) -> None:
        self.left = self._limit = FREE_BYTES + EXPANSION * size

    def spend(self, count: int) -> None:
        self.left -= count
        if self.left < 0:
            raise InputError(f"the archive expands beyond the limit of {self._limit:,} bytes for its size")


class _Stream:
    """A stream whose first bytes can be looked at before they are read."""

    def __init__(self, inner: IO[bytes], budget: _Budget | None = None) -> None:
        self.inner, self._budget = inner, budget
        self.head = self._ahead = self._fetch(_CHUNK)

    def read(self, size: int = _CHUNK) -> bytes:
        data, self._ahead = self._ahead[:size], self._ahead[size:]
        return data if len(data) == size else data + self._fetch(size - len(data))

    def _fetch(self, size: int) -> bytes:
        data = self.inner.read(size)
        if self._budget:
            self._budget.spend(len(data))
        return data


def open_sources(path: Path) -> Iterator[Source]:
    """Every file at or under a path, in the order of their names. A tar keeps its own order."""
    if not path.is_dir():
        yield from _guarded(str(path), _open_file(path))
        return
    faults: list[OSError] = []
    for folder, folders, files in os.walk(path, onerror=faults.append):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for file in (Path(folder, name) for name in sorted(files) if not _is_hidden(name)):
            if os.path.isfile(file) or not os.path.exists(file):  # noqa: PTH110, PTH113 - these never raise
                yield from _guarded(str(file), _open_file(file))
    for fault in faults:
        yield Source(str(fault.filename), _failing(fault))


def sources_in(file: IO[bytes], size: int, name: str) -> Iterator[Source]:
    """Those of an open file. If it is an archive without a name, its members go by their own."""

    def unpacked() -> Iterator[Source]:
        yield from _unpack(name, _Stream(file), _Budget(size), 0)

    for source in _guarded(name, unpacked()):
        yield source if name else source._replace(name=source.name.removeprefix("!") or "upload")


def _is_hidden(name: str) -> bool:
    return any(part == "__MACOSX" or (part[:1] == "." and part.strip(".")) for part in name.split("/"))


def _open_file(path: Path) -> Iterator[Source]:
    size = path.stat().st_size
    if _is_open_database(path):
        raise InputError("the file is part of a SQLite database that is in use")
    if size > MAX_FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    with path.open("rb") as file:
        yield from _unpack(str(path), _Stream(file), _Budget(size), 0)


def _is_open_database(path: Path) -> bool:
    """Closing such a file would drop this process's locks on it, and another could then delete its log.

    See "How To Corrupt An SQLite Database File", section 2.2.
    """
    name = os.path.realpath(path) if path.is_symlink() else str(path)
    return os.path.lexists(re.sub("-(?:wal|shm)$", "", name) + "-shm")


def _unpack(name: str, stream: _Stream, budget: _Budget, layers: int) -> Iterator[Source]:
    if layers > MAX_LAYERS:
        raise InputError(f"archives are nested deeper than the limit of {MAX_LAYERS} layers")
    for magic, decompress in _DECOMPRESSORS:
        if magic.match(stream.head):
            with decompress(stream) as inner:
                yield from _unpack(name, _Stream(inner, budget), budget, layers + 1)
            return
    if stream.head.startswith((b"PK\3\4", b"PK\5\6")):
        yield from _unzip(name, stream, budget, layers)
    elif _is_tar(stream.head):
        yield from _untar(name, stream, budget, layers)
    else:
        yield Source(name, _chunks(stream))


def _is_tar(head: bytes) -> bool:
    """Tars from before POSIX have no magic word, only a checksum."""
    if head[257:263] in (b"ustar\0", b"ustar "):
        return True
    checksum = re.fullmatch(rb" *([0-7]+)[ \0]+", head[148:156])
    return checksum is not None and int(checksum[1], 8) == sum(head[:148] + b" " * 8 + head[156:512])


def _unzip(name: str, stream: _Stream, budget: _Budget, layers: int) -> Iterator[Source]:
    def member(info: zipfile.ZipInfo, label: str) -> Iterator[Source]:
        if info.flag_bits & 1:
            raise InputError("the file is protected by a password")
        with archive.open(_left_packed(info) if info.compress_type == zipfile.ZIP_BZIP2 else info) as inner:
            read = cast(IO[bytes], _SmallReads(inner)) if info.compress_type == zipfile.ZIP_LZMA else inner
            yield from _unpack(label, _Stream(read), budget, layers + 1)

    on_disk = layers == 0 and stream.inner.seekable()
    file = stream.inner if on_disk else _in_memory(stream)
    with zipfile.ZipFile(file) as archive:
        for info in sorted(archive.infolist(), key=lambda info: info.filename):
            if (info.file_size or not info.filename.endswith("/")) and not _is_hidden(info.filename):
                label = f"{name}!{info.filename}"
                if info.file_size > budget.left:  # refused unread, so it costs the other members nothing
                    yield Source(label, _failing(InputError(_too_large(info.file_size))))
                    continue
                budget.spend(info.file_size)
                yield from _guarded(label, member(info, label))
        if len(archive.infolist()) < max(_stated_count(file, archive), stream.head.startswith(b"PK\3")):
            raise zipfile.BadZipFile(_MEMBERS_LOST)


def _stated_count(file: IO[bytes], archive: zipfile.ZipFile) -> int:
    """How many members the zip's last record claims. zipfile does not compare that with those it finds."""
    file.seek(-22 - len(archive.comment), os.SEEK_END)
    record = file.read(22)
    count = int.from_bytes(record[10:12], "little")
    return count if record.startswith(b"PK\5\6") and count < 0xFFFF else 0  # that means "see zip64"


def _left_packed(info: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """zipfile would expand a kilobyte of bzip2 to a gigabyte at once. As a .bz2 file it comes in pieces."""
    packed = copy.copy(info)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, info.compress_size
    del packed.CRC  # which is that of the text; bzip2 has its own
    return packed


class _SmallReads(NamedTuple):
    """zipfile takes as much LZMA as it is asked for text, and expands it at once, up to 7,000 times."""

    inner: IO[bytes]

    def read(self, size: int) -> bytes:
        step = zipfile.ZipExtFile.MIN_READ_SIZE
        return b"".join(self.inner.read(min(step, size - at)) for at in range(0, size, step))


def _in_memory(stream: _Stream) -> io.BytesIO:
    whole = io.BytesIO()
    for chunk in iter(stream.read, b""):
        if whole.tell() + whole.write(chunk) > MAX_INNER_ZIP_BYTES:
            raise InputError(f"a zip inside an archive is above the limit of {MAX_INNER_ZIP_BYTES:,} bytes")
    return whole


def _untar(name: str, stream: _Stream, budget: _Budget, layers: int) -> Iterator[Source]:
    def member(info: tarfile.TarInfo, label: str) -> Iterator[Source]:
        inner = cast(IO[bytes], archive.extractfile(info))
        yield from _unpack(label, _Stream(inner, budget if info.issparse() else None), budget, layers + 1)

    gaps: set[str] = set()

    class Header(tarfile.TarInfo):
        """tarfile takes a damaged header for the end, or passes over it, and in neither case says so."""

        @classmethod
        def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
            try:
                header = super().fromtarfile(archive)
            except tarfile.HeaderError as error:
                gaps.add(type(error).__name__)
                raise
            gaps.discard(_TAR_END)
            return header

    file = cast(IO[bytes], stream)
    with tarfile.open(fileobj=file, mode="r|", tarinfo=Header, ignore_zeros=True) as archive:
        for info in iter(archive.next, None):
            if info.size > budget.left + 2 * _CHUNK:
                raise InputError(f"{info.name}: {_too_large(info.size)}")
            if info.isfile() and not _is_hidden(info.name):
                yield from _guarded(f"{name}!{info.name}", member(info, f"{name}!{info.name}"))
            cast(Any, archive).members.clear()  # tarfile would keep every header
    if _TAR_END not in gaps or "InvalidHeaderError" in gaps:
        raise tarfile.ReadError(_MEMBERS_LOST)


def _too_large(size: int) -> str:
    return f"the file expands to {size:,} bytes, which is beyond the limit for an archive of this size"


def _guarded(name: str, sources: Iterator[Source]) -> Iterator[Source]:
    """A failure becomes one more source, which raises it when read."""
    try:
        yield from sources
    except _FAULTS as fault:
        yield Source(name, _failing(fault))


def _chunks(stream: _Stream) -> Iterator[bytes]:
    short_lines = 0
    with _explained():
        for chunk in iter(stream.read, b""):
            if (lines := max(chunk.count(b"\n"), chunk.count(b"\r"))) * SHORT_LINE_BYTES > len(chunk):
                short_lines += lines
            if short_lines > MAX_SHORT_LINES:
                raise InputError(
                    f"the file has more than the limit of {MAX_SHORT_LINES:,} nearly empty lines"
                )
            yield chunk


def _failing(fault: Exception) -> Iterator[bytes]:
    with _explained():
        yield from ()
        raise fault


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except MemoryError as fault:  # an LZMA header can ask for 4 GB
        raise InputError("the archive is damaged, or needs more memory to unpack than is free") from fault
    except _FAULTS as fault:
        if isinstance(fault, OSError) and fault.strerror:
            raise InputError(f"cannot be read: {fault.strerror}") from fault
        raise InputError(f"the archive is damaged or cut off: {str(fault)[:200]}") from fault
