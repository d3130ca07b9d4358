"""The messages: their codes and fields. The thesis names them, but gives no bytes."""

import struct
from enum import IntEnum
from typing import Any

from tankfold.base.errors import InputError
from tankfold.net.serve.frames import frame

VERSION = 1
USUAL_PORT = 7462
MAX_DOCUMENT = 131_072  # characters of an ADVISE with its parts
FOLD, CHECK, BET = range(3)  # in BOTACTION

_PART = 4000  # characters of ASCII, which needs no escapes


class Kind(IntEnum):
    """A type and a subtype."""

    HELLO = 0x0100
    POSITIVEACK = 0x0200
    NEGATIVEACK = 0x0300
    DEBUGMSG = 0x0400
    # SETTABLEINFO
    TABLENAME = 0x1001
    OWNPLAYERNAME = 0x1002
    PLAYERNAME = 0x1003
    GAMETYPE = 0x1004
    SMALLBLIND = 0x1005
    BIGBLIND = 0x1006
    RAKE = 0x1007
    # HANDACTION
    STARTHAND = 0x2001
    SETHANDPHASE = 0x2002
    ENDHAND = 0x2003
    FLOPCARDS = 0x2004
    TURNCARD = 0x2005
    RIVERCARD = 0x2006
    SETCF = 0x2007
    SETHANDRANK = 0x2008
    HANDWON = 0x2009
    HANDLOST = 0x200A
    GETBOTACTION = 0x200B
    BOTACTION = 0x200C
    # Not in the thesis
    ADVISE = 0x3001
    ADVICE = 0x3002
    PART = 0x3003


class Cause(IntEnum):
    MALFORMED = 1
    OVERSIZED = 2
    OUT_OF_ORDER = 3
    INVALID = 4
    DENIED = 5
    FULL = 6
    LATE = 7
    FAILED = 8


class RefusedError(InputError):
    """A negative acknowledgement."""

    def __init__(self, cause: Cause, reason: str) -> None:
        super().__init__(reason)
        self.cause = cause


# As `struct` has them. A `t` is UTF-8 text, up to the end of the message.
_FIELDS = {
    Kind.HELLO: "Ht",
    Kind.POSITIVEACK: "H",
    Kind.NEGATIVEACK: "Bt",
    Kind.PLAYERNAME: "Bt",
    Kind.FLOPCARDS: "BBB",
    Kind.SETCF: "BdBBd",
    Kind.BOTACTION: "Bd",
    **dict.fromkeys((Kind.DEBUGMSG, Kind.TABLENAME, Kind.OWNPLAYERNAME), "t"),
    **dict.fromkeys((Kind.ADVISE, Kind.ADVICE, Kind.PART), "t"),
    **dict.fromkeys((Kind.GAMETYPE, Kind.SETHANDPHASE, Kind.TURNCARD, Kind.RIVERCARD), "B"),
    **dict.fromkeys((Kind.SMALLBLIND, Kind.BIGBLIND, Kind.RAKE, Kind.SETHANDRANK), "d"),
}
_LAYOUTS: dict[int, tuple[Kind, struct.Struct, bool]] = {
    kind: (kind, struct.Struct(">H" + _FIELDS.get(kind, "").rstrip("t")), "t" in _FIELDS.get(kind, ""))
    for kind in Kind
}


def encode(kind: Kind, *fields: Any) -> bytes:
    """A whole frame."""
    _, numbers, has_text = _LAYOUTS[kind]
    if has_text:
        return frame(numbers.pack(kind, *fields[:-1]) + fields[-1].encode(errors="replace"))
    return frame(numbers.pack(kind, *fields))


def in_parts(kind: Kind, document: str) -> list[bytes]:
    """The frames for ASCII text of any length."""
    *parts, last = (document[at : at + _PART] for at in range(0, len(document), _PART))
    return [*(encode(Kind.PART, part) for part in parts), encode(kind, last)]


def decode(message: bytes) -> tuple[Kind, tuple[Any, ...]]:
    layout = _LAYOUTS.get(int.from_bytes(message[:2]))
    if layout is None:
        raise RefusedError(Cause.MALFORMED, f"no message begins with [{message[:2].hex(' ').upper()}]")
    kind, numbers, has_text = layout
    if len(message) < numbers.size or (len(message) > numbers.size and not has_text):
        size = f"{'at least ' * has_text}{numbers.size}"
        raise RefusedError(Cause.MALFORMED, f"{kind.name} has {size} bytes, not {len(message):,}")
    try:
        text = (message[numbers.size :].decode(),) if has_text else ()
    except UnicodeDecodeError:
        raise RefusedError(Cause.MALFORMED, f"the text of {kind.name} is not UTF-8") from None
    return kind, numbers.unpack_from(message)[1:] + text
