"""Lines of text over TCP, with a limit on their length and on the wait for them."""

import re
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar

from tankfold.base.errors import InputError, quote
from tankfold.base.interrupts import WAKE_SECONDS

LOOPBACK = "127.0.0.1"
MAX_LINE = 4096  # bytes, with the line's end
MAX_SECONDS = 86_400

_ADDRESS = re.compile(r"(?:\[([^\]]{1,253})\]:|([^:]{1,253}):)?([^:]*)")
_PARTING_SECONDS = 1.0
_T = TypeVar("_T")


class LateError(InputError):
    """No whole line came in time."""


class LongLineError(InputError):
    """A line is over the limit. The rest of it is skipped."""


class ClosedError(InputError):
    """The connection is of no more use."""


def parse_port(text: str, *, least: int = 1) -> int:
    if not (re.fullmatch("[0-9]{1,5}", text) and least <= int(text) <= 65_535):
        raise InputError(f"a port is a number from {least} to 65535, not {quote(text)}")
    return int(text)


def parse_address(first: str, port: str | None = None) -> tuple[str, int]:
    """From `HOST` and `PORT`, from `HOST:PORT`, or from a bare port of this computer."""
    if first and port is not None:
        return first, parse_port(port)
    if not (found := _ADDRESS.fullmatch(first)) or port is not None:
        raise InputError(f"{quote(first)} is not an address; give HOST PORT, HOST:PORT or PORT")
    return found[1] or found[2] or LOOPBACK, parse_port(found[3])


def check_seconds(seconds: float) -> None:
    if not 0 < seconds <= MAX_SECONDS:
        raise InputError(f"a time limit is above 0 and at most {MAX_SECONDS:,} seconds, not {seconds:g}")


def by_deadline(connection: socket.socket, call: Callable[[], _T], deadline: float) -> _T:
    """What a call that waits on the socket returns by this `time.monotonic`, or else TimeoutError."""
    while (left := deadline - time.monotonic()) > 0:
        connection.settimeout(min(left, WAKE_SECONDS))
        with suppress(TimeoutError):
            return call()
    raise TimeoutError


class Lines:
    """Sends CRLF, and takes CRLF or LF. `patience` is the seconds that the peer may leave a line unread."""

    def __init__(self, connection: socket.socket, patience: float) -> None:
        self._socket, self._patience = connection, patience
        self._buffer, self._is_skipping = b"", False
        # Short lines would otherwise wait for the peer's delayed acknowledgement.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    @classmethod
    def connect(cls, host: str, port: int, seconds: float) -> Self:
        try:
            return cls(socket.create_connection((host, port), seconds), seconds)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot connect to {quote(host)}, port {port}: {_cause(error)}") from None

    def send(self, *lines: str) -> None:
        try:
            self._socket.settimeout(self._patience)
            self._socket.sendall("".join(f"{line}\r\n" for line in lines).encode("ascii"))
        except TimeoutError:
            raise ClosedError(f"the other side read nothing for {self._patience:g} s") from None
        except OSError as error:
            raise ClosedError(f"the connection dropped ({_cause(error)})") from None

    def read(self, deadline: float) -> str | None:
        """The next line by this `time.monotonic`, or None once the peer has closed in good order."""
        while True:
            line, end, rest = self._buffer.partition(b"\n")
            was_skipping, is_long = self._is_skipping, len(line) >= MAX_LINE
            if end or is_long:
                self._buffer, self._is_skipping = rest, not end
                if was_skipping:
                    continue
                if is_long:
                    raise LongLineError(f"a line is longer than the limit of {MAX_LINE:,} bytes")
                return line.removesuffix(b"\r").decode("ascii", "replace")
            if not (more := self._receive(deadline)):
                if line:
                    raise ClosedError("the connection closed in the middle of a line")
                return None
            self._buffer += more

    def _receive(self, deadline: float) -> bytes:
        try:
            return by_deadline(self._socket, lambda: self._socket.recv(MAX_LINE), deadline)
        except TimeoutError:
            raise LateError("no line came in time") from None
        except OSError as error:
            raise ClosedError(f"the connection dropped ({_cause(error)})") from None

    def close(self) -> None:
        """Closing with input unread would reset the connection, and the peer could lose the last lines."""
        with self._socket, suppress(OSError, LateError, ClosedError):
            self._socket.shutdown(socket.SHUT_WR)
            deadline = time.monotonic() + _PARTING_SECONDS
            while self._receive(deadline):
                pass


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)
