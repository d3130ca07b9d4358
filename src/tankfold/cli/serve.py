"""`tankfold serve`."""

import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from tankfold.cli.options import Db, Host, Json, Port, Seed, Threads, Token


def command(
    host: Host = "127.0.0.1",
    port: Port = 7462,
    token: Token = None,
    max_clients: Annotated[int, Option(metavar="N", help="Further clients are turned away.")] = 200,
    idle: Annotated[float, Option(metavar="SECONDS", help="Drop a client that is silent this long.")] = 600,
    budget: Annotated[
        float, Option(metavar="SECONDS", help="The most that a client gets of the solver.")
    ] = 10,
    db: Db = None,
    as_json: Json = False,
    seed: Seed = None,
    threads: Threads = None,
) -> None:
    """Answer other programs' decisions over TCP, until Ctrl-C."""
    import asyncio

    from tankfold.base.blocks import share_the_interpreter, thread_count
    from tankfold.base.plural import counted
    from tankfold.cli.output import print_json
    from tankfold.net.serve.limits import Limits
    from tankfold.net.serve.server import opened

    limits = Limits(clients=max_clients, idle_seconds=idle, budget=budget, threads=thread_count(threads))
    with (
        opened(host, port, token=token or "", db=db, limits=limits, seed=seed) as server,
        suppress(KeyboardInterrupt),
    ):
        if as_json:
            print_json({"host": server.host, "port": server.port, "cases": server.base.last})
        else:
            shown = f"[{server.host}]" if ":" in server.host else server.host
            cases = counted(server.base.last, "PBot case")
            print(f"Serving on {shown}:{server.port}, with {cases}. Ctrl-C stops.")
        sys.stdout.flush()
        share_the_interpreter()
        asyncio.run(server.run())
