"""The thesis's framing: a start byte, the escaped message, an end byte."""

import re
from typing import NamedTuple

START, END, ESCAPE = b"\xff", b"\xfe", b"\xfd"
MAX_FRAME = 4096  # bytes as sent, with the start and the end

_FLIPPED = 0x20  # the bit in which an escaped byte differs
_RESERVED = re.compile(b"[\xfd-\xff]")
_ESCAPED = re.compile(b"\xfd([\xdd-\xdf])")
_BAD_ESCAPE = re.compile(b"\xfd(?![\xdd-\xdf])")
_PIECE = re.compile(b"[\xfe\xff]|[^\xfe\xff]+")


class BadFrame(NamedTuple):
    reason: str
    is_oversized: bool = False


def frame(message: bytes) -> bytes:
    return START + _RESERVED.sub(lambda found: ESCAPE + _flip(found[0]), message) + END


def _flip(byte: bytes) -> bytes:
    return bytes([byte[0] ^ _FLIPPED])


class Parser:
    """Gives the same messages and faults however the bytes are split, and holds at most one frame."""

    def __init__(self) -> None:
        self._body: bytes | None = None  # of the frame that is open
        self._skipping_to = b""  # after a fault, the byte that ends it; a start byte always does

    def feed(self, data: bytes) -> list[bytes | BadFrame]:
        return [found for piece in _PIECE.findall(data) if (found := self._take(piece)) is not None]

    def _take(self, piece: bytes) -> bytes | BadFrame | None:
        body = self._body
        if piece == START:
            self._body, self._skipping_to = b"", b""
            return None if body is None else BadFrame("a frame began before the last one ended")
        if self._skipping_to:
            self._skipping_to = b"" if piece == self._skipping_to else self._skipping_to
            return None
        if body is None:
            self._skipping_to = START
            return BadFrame("there are bytes outside a frame")
        if piece == END:
            self._body = None
            if _BAD_ESCAPE.search(body):
                return BadFrame("the escape byte must be followed by DD, DE or DF")
            return _ESCAPED.sub(lambda found: _flip(found[1]), body)
        if len(body) + len(piece) > MAX_FRAME - len(START + END):
            self._body, self._skipping_to = None, END
            return BadFrame(f"a frame is longer than the limit of {MAX_FRAME:,} bytes", is_oversized=True)
        self._body = body + piece
        return None
