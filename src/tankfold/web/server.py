"""Serving the app."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from random import Random

import uvicorn

from tankfold.base.kernel_cache import awaits_compiling
from tankfold.base.scratch import scratch_folder
from tankfold.game.spot import Spot
from tankfold.net.listening import listen
from tankfold.store.database import open_store
from tankfold.study.drills.dealing import Tables, deal
from tankfold.web.app import create_app
from tankfold.web.state import State

_STOP_SECONDS = 5
_NEEDED_SOON = ("web.api.review.showing", "study.kept", "study.drills.asking", "bots.players")


class Server:
    def __init__(self, listener: socket.socket, state: State, token: str) -> None:
        self.state, self._listener = state, listener
        self.host, self.port = listener.getsockname()[:2]
        config = uvicorn.Config(
            create_app(state, token),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_STOP_SECONDS,
        )
        self._uvicorn = uvicorn.Server(config)

    @property
    def url(self) -> str:
        """As a browser on this computer reaches it."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"

    def run(self) -> None:
        """Until Ctrl-C or `stop`."""
        threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
        self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True


def _warm_up() -> None:
    """Load what the pages need while the browser is still opening."""
    for name in _NEEDED_SOON:
        import_module(f"tankfold.{name}")
    Spot.parse("AhKh", stacks="10,10", blinds="1/2")  # the first kernel takes a second to load
    if not awaits_compiling("solve.pushfold_search"):
        deal(Tables.parse(None, None, None), Random(0))  # as the first drill will


@contextmanager
def opened(
    host: str,
    port: int,
    *,
    token: str = "",
    db: str | None = None,
    threads: int | None = None,
    seed: int | None = None,
) -> Iterator[Server]:
    with open_store(db):  # a store that cannot be used is refused now, not on every page
        pass
    with listen(host, port, token) as listener, scratch_folder() as scratch:
        # Without this, a reply written in two parts waits 40 ms for the first to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        state = State(scratch=scratch, db=db, threads=threads, seed=seed)
        try:
            yield Server(listener, state, token)
        finally:
            state.jobs.stop(_STOP_SECONDS)
