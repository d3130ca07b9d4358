"""The server's connections. One thread talks to all clients, and never waits for any of them."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from random import Random

from tankfold.base.splitmix import run_seed
from tankfold.cases.pbot.stored import StoredBase
from tankfold.net.listening import listen
from tankfold.net.serve.background import Advisors, Retainer
from tankfold.net.serve.conversation import Conversation, refusal
from tankfold.net.serve.dialogue import Dialogue
from tankfold.net.serve.frames import MAX_FRAME, Parser
from tankfold.net.serve.limits import Limits
from tankfold.net.serve.messages import Cause
from tankfold.store.database import Place

_PARTING_SECONDS = 1.0
_BACKLOG = 1024


class Server:
    def __init__(
        self, listener: socket.socket, base: StoredBase, db: Place, token: str, limits: Limits, seed: int
    ) -> None:
        self.host, self.port = listener.getsockname()[:2]
        self.base, self._listener, self._token, self._limits, self._seed = base, listener, token, limits, seed
        self._advisors, self._retainer = Advisors(base, db, limits), Retainer(base)
        self._numbers, self._clients = count(1), 0

    async def run(self) -> None:
        """Until it is cancelled."""
        with closing(await asyncio.start_server(self._attend, sock=self._listener, backlog=_BACKLOG)):
            await asyncio.Event().wait()

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            with suppress(OSError, asyncio.CancelledError):  # a timeout is an OSError too
                if self._clients < self._limits.clients:
                    await self._converse(reader, writer)
                else:
                    writer.write(refusal(Cause.FULL, f"the server is full: its limit is {self._clients:,}"))
                await _part(reader, writer)
        finally:
            writer.transport.abort()

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # asyncio sets this only for a socket that was made with the number of its protocol.
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        number = next(self._numbers)
        dialogue = Dialogue(self.base, Random(self._seed + (number << 64)))
        talk = Conversation(f"Client {number}", self._token, dialogue, self._advisors, self._retainer)
        self._clients += 1
        try:
            await _exchange(reader, writer, talk, self._limits)
        finally:
            self._clients -= 1


async def _exchange(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, talk: Conversation, limits: Limits
) -> None:
    parser, now = Parser(), asyncio.get_running_loop().time
    deadline = now() + min(limits.hello_seconds, limits.idle_seconds)
    while True:
        async with asyncio.timeout_at(deadline):
            await writer.drain()  # a client that reads no replies is heard no further
            data = await reader.read(MAX_FRAME)
        if not data:
            return
        messages = parser.feed(data)
        for message in messages:
            writer.write(await talk.reply(message))
            if talk.is_over or writer.is_closing():
                return
            if len(messages) > 1 or len(data) == MAX_FRAME:
                await asyncio.sleep(0)  # reading does not give way while there is more to read
        if messages and talk.is_greeted:
            deadline = now() + limits.idle_seconds


async def _part(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Closing with input unread would reset the connection, and the client could lose the last replies."""
    async with asyncio.timeout(_PARTING_SECONDS):
        writer.write_eof()
        while await reader.read(MAX_FRAME):
            pass
        writer.close()
        await writer.wait_closed()


@contextmanager
def opened(
    host: str, port: int, *, token: str = "", db: Place = None, limits: Limits, seed: int | None = None
) -> Iterator[Server]:
    """A server that holds its port and has loaded its cases."""
    with listen(host, port, token) as listener, closing(StoredBase(db)) as base:
        yield Server(listener, base, db, token, limits, run_seed(seed))
