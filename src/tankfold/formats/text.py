"""From bytes to numbered lines, and from lines to the blocks that hold one hand each."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, compress
from pathlib import Path

from tankfold.base.errors import InputError
from tankfold.formats.limits import MAX_HAND_CHARS, MAX_LINE_CHARS

Line = tuple[int, str]  # its number from 1, and its text without outer spaces

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Joined files have byte order marks in the middle, and a crash or DOS leaves padding at the end.
_PADDING = " \t\v\f\0\x1a\xa0\u200b\ufeff"
QUOTED = re.compile(r"^(?:> ?)+")


@dataclass(slots=True)
class Block:
    """The lines of one hand or summary. One that breaks a limit keeps only the `fault`.

    The store keeps `id` and the text, and reads them again later, so they must hold all that the hand needs.
    """

    id: str
    line: int
    limit: int = MAX_HAND_CHARS
    lines: list[Line] = field(default_factory=list)
    fault: str = ""
    size: int = 0

    def add(self, line: Line) -> None:
        length = len(line[1])
        self.size += length
        if length > MAX_LINE_CHARS:
            self.fault = f"line {line[0]} is longer than the limit of {MAX_LINE_CHARS:,} characters"
        elif self.size > self.limit:
            self.fault = self.fault or f"the text is longer than the limit of {self.limit:,} characters"
        else:
            self.lines.append(line)


def split_at(lines: Iterable[Line], header: re.Pattern[str]) -> Iterator[Block]:
    """A block from each line in which `header` is found to the next. Its group `id` names the block.

    What stands above the first is dropped, and so are the `>` of a mail's reply.
    """
    block, quoted = None, False
    for number, text in lines:
        if found := header.search(text):
            before, text = text[: found.start()], text[found.start() :]
            quoted = before.startswith(">")
            if block:
                if before.strip('>" '):  # a file that was cut off, with the next one joined to it
                    block.add((number, before))
                yield block
            block = Block(found["id"] or "", number)
        elif quoted:
            text = QUOTED.sub("", text)
        if block and text:
            block.add((number, text))
    if block:
        yield block


def read_lines(chunks: Iterable[bytes]) -> Iterator[list[Line]]:
    """The lines that are not blank, a batch for each chunk. An overlong one is cut, but stays overlong."""
    number, rest = 1, ""
    for text in chain(_decode(iter(chunks)), "\n"):
        text = rest + text
        lines = text.split("\n")
        rest = lines.pop()
        ended = len(lines)
        if len(rest) > MAX_LINE_CHARS and (cut := _piece(rest)) > 0:
            lines.append(rest[:cut])
            rest = rest[cut:]
        rest = rest[: 2 * MAX_LINE_CHARS]
        is_padded = "\0" in text or "\x1a" in text
        if text.isascii() and not is_padded:
            bare = list(map(str.strip, lines))
        else:
            bare = [
                line.strip() if line.isascii() and not is_padded else _repair(line).strip(_PADDING)
                for line in lines
            ]
            if "\xa0" in text:  # text copied from a web page may have no other spaces
                bare = [line if " " in line else line.replace("\xa0", " ") for line in bare]
        yield list(compress(enumerate(bare, number), bare))
        number += ended


def _piece(text: str) -> int:
    """Where to cut XML or JSON that is all on one line. Its pieces share the line's number."""
    game = text.rfind("<game ")
    return game if game > 0 else text.rfind(",", MAX_LINE_CHARS + 10)


def read_text(path: Path, limit: int) -> str:
    """A whole file of at most `limit` bytes, in any of the encodings that `read_lines` takes."""
    try:
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes")
    return decode_text(data)


def decode_text(data: bytes) -> str:
    lines = "".join(_decode(iter([data]))).split("\n")
    return "\n".join(_repair(line).strip(_PADDING) for line in lines)


def _decode(chunks: Iterator[bytes]) -> Iterator[str]:
    """The text with \\n for every line end. Half a character at the very end is dropped."""
    first = next(chunks, b"")
    encoding = _encoding(first)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    for chunk in chain([first], chunks):
        yield decoder.decode(chunk)
    if encoding == "utf-8":
        yield decoder.decode(b"", final=True)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # In UTF-16, every other byte of mostly Latin text is zero.
    even, odd = head[:2000:2].count(0), head[1:2000:2].count(0)
    if abs(even - odd) > min(len(head), 2000) // 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _repair(line: str) -> str:
    """Read a line that is not UTF-8 as Windows-1252. Going by line also copes with joined files."""
    try:
        line.encode()
    except UnicodeEncodeError:
        return line.encode(errors="surrogateescape").removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    return line
