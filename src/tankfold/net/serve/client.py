"""A client of the decision server."""

import json
import os
import socket
import struct
import time
from collections import deque
from typing import Any, Self

from tankfold.base.errors import InputError, quote
from tankfold.game.advice import Advice
from tankfold.game.spot import Spot
from tankfold.net.lines import ClosedError, by_deadline, check_seconds, parse_address
from tankfold.net.listening import TOKEN_VARIABLE
from tankfold.net.serve.documents import Question, read_advice
from tankfold.net.serve.frames import MAX_FRAME, BadFrame, Parser
from tankfold.net.serve.messages import (
    MAX_DOCUMENT,
    USUAL_PORT,
    VERSION,
    Cause,
    Kind,
    RefusedError,
    decode,
    encode,
    in_parts,
)

USUAL_TIMEOUT = 300.0  # more than a server takes, by default, to compile and to say that it is late
_LONGEST_REPLY = 16 * MAX_DOCUMENT


class Client:
    """One connection, for one thread at a time. `address` is `HOST:PORT`, or a port of this computer.

    A refusal raises InputError and leaves it open. After any other failure it is closed.
    """

    def __init__(
        self, address: str | int = USUAL_PORT, *, token: str | None = None, timeout: float = USUAL_TIMEOUT
    ) -> None:
        check_seconds(timeout)
        host, port = parse_address(str(address))
        self._timeout, self._parser, self._received = timeout, Parser(), deque[bytes | BadFrame]()
        try:
            self._socket = socket.create_connection((host, port), timeout)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise ClosedError(f"cannot connect to {quote(host)}, port {port}: {cause}") from None
        try:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.send("HELLO", VERSION, os.environ.get(TOKEN_VARIABLE, "") if token is None else token)
        except BaseException:
            self.close()
            raise

    def advise(
        self,
        spot: Spot | str,
        *,
        advisor: str | None = None,
        versus: str | None = None,
        budget: float | None = None,
    ) -> Advice:
        """As `tankfold.advise`, but without the ranges. The server may lower the budget."""
        question = Question(str(spot), advisor, versus and str(versus), budget)
        for frame in in_parts(Kind.ADVISE, json.dumps(question._asdict())):
            reply = self._ask(frame)
        return read_advice(str(reply[-1]))

    def send(self, message: str, *fields: float | str) -> tuple[Any, ...]:
        """Send the message of this name, and return the fields of the reply."""
        try:
            frame = encode(Kind[message], *fields)
        except KeyError:
            raise InputError(f"there is no message {quote(message)}") from None
        except (struct.error, AttributeError, IndexError, OverflowError):
            raise InputError(f"{message} cannot have the fields {quote(repr(fields))}") from None
        return self._ask(frame)

    def close(self) -> None:
        self._socket.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, frame: bytes) -> tuple[Any, ...]:
        try:
            kind, fields = self._exchange(frame)
            cause = Cause(fields[0]) if kind == Kind.NEGATIVEACK else None
        except BaseException as error:
            self.close()  # the reply may still come, and would pass for the next one
            if isinstance(error, TimeoutError):
                raise ClosedError(f"the server gave no reply within {self._timeout:g} s") from None
            if isinstance(error, OSError):
                raise ClosedError(f"the connection dropped ({error.strerror or error})") from None
            if isinstance(error, ValueError):
                raise ClosedError(f"this is no decision server: {error}") from None
            raise
        if cause:
            raise RefusedError(cause, f"the server refused: {fields[1]}")
        return fields

    def _exchange(self, frame: bytes) -> tuple[Kind, tuple[Any, ...]]:
        deadline, text = time.monotonic() + self._timeout, ""
        self._socket.settimeout(self._timeout)
        self._socket.sendall(frame)
        while len(text) <= _LONGEST_REPLY:
            kind, fields = decode(self._next_message(deadline))
            if kind in (Kind.POSITIVEACK, Kind.NEGATIVEACK, Kind.BOTACTION):
                return kind, fields
            if kind not in (Kind.PART, Kind.ADVICE):
                raise InputError(f"it sent {kind.name}")
            text += fields[0]
            if kind == Kind.ADVICE:
                return kind, (text,)
        raise InputError(f"its reply is above the limit of {_LONGEST_REPLY:,} characters")

    def _next_message(self, deadline: float) -> bytes:
        while not self._received:
            if not (data := by_deadline(self._socket, lambda: self._socket.recv(MAX_FRAME), deadline)):
                raise ConnectionError("the server closed it")
            self._received += self._parser.feed(data)
        if isinstance(message := self._received.popleft(), BadFrame):
            raise InputError(message.reason)
        return message
