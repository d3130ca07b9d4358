"""A decision server in a thread, and a client of bare bytes."""

import asyncio
import socket
import threading
from contextlib import contextmanager, suppress

from tankfold.net.serve.frames import Parser
from tankfold.net.serve.limits import Limits
from tankfold.net.serve.messages import Cause, Kind, decode, encode
from tankfold.net.serve.server import opened

PATIENCE = 120  # seconds before a test gives up; the first question may compile
HELLO = encode(Kind.HELLO, 1, "")


@contextmanager
def serving(db, *, token="", **limits):
    with opened("127.0.0.1", 0, token=token, db=db, limits=Limits(**limits), seed=1) as server:
        stop = threading.Event()

        async def run():
            task = asyncio.create_task(server.run())
            await asyncio.to_thread(stop.wait)
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

        thread = threading.Thread(target=asyncio.run, args=[run()])
        thread.start()
        try:
            yield server
        finally:
            stop.set()
            thread.join()


class Wire:
    def __init__(self, port, *, greet=True):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._parser, self._replies = Parser(), []
        if greet:
            assert self.ask(HELLO) == (Kind.POSITIVEACK, (1,))

    def read(self):
        """The next reply, or None once the server has closed."""
        while not self._replies:
            if not (data := self.socket.recv(65536)):
                return None
            self._replies += self._parser.feed(data)
        return decode(self._replies.pop(0))

    def ask(self, data):
        self.socket.sendall(data)
        return self.read()

    def refusal(self, data):
        kind, fields = self.ask(data)
        assert kind == Kind.NEGATIVEACK, data
        return Cause(fields[0]), fields[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()


def a_hand(rank=4.0, price=0.25, position=1.0, outcome=Kind.HANDWON):
    """The frames of a hand with one decision."""
    return [
        encode(Kind.STARTHAND),
        encode(Kind.SETCF, 2, position, 2, 1, price),
        encode(Kind.SETHANDRANK, rank),
        encode(Kind.GETBOTACTION),
        encode(outcome),
        encode(Kind.ENDHAND),
    ]
