"""`tankfold web`."""

import signal
import sys
import threading
from contextlib import suppress
from typing import Annotated
from urllib.parse import urlencode

from typer import Option

from tankfold.cli.options import Db, Host, Json, Port, Seed, Threads, Token


def command(
    port: Port = 7461,
    host: Host = "127.0.0.1",
    token: Token = None,
    browser: Annotated[
        bool | None, Option(help="Open it in the browser. By default, when run in a terminal.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """Study in the browser: your hands, reviews, drills, solvers and play."""
    import webbrowser

    from tankfold.base.blocks import share_the_interpreter
    from tankfold.cli.output import print_json
    from tankfold.web.server import opened

    with (
        suppress(KeyboardInterrupt),
        opened(host, port, token=token or "", db=db, threads=threads, seed=seed) as server,
    ):
        if as_json:
            print_json({"host": server.host, "port": server.port, "url": server.url})
        else:
            print(f"Tankfold is at {server.url}{'?token=YOUR-TOKEN' if token else ''} (Ctrl-C stops it)")
        sys.stdout.flush()
        if sys.stdout.isatty() if browser is None else browser:
            address = f"{server.url}?{urlencode({'token': token})}" if token else server.url
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that uploads are cleared away
        share_the_interpreter()
        server.run()
