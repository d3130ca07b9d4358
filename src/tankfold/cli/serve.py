"""`tankfold serve`."""

import sys
from contextlib import suppress
from typing import Annotated

from typer import Option

from tankfold.cli.options import Db, Json, Seed, Threads

# After each read or write, a thread waits this long for one that is busy in Python. The default is 5 ms.
_SWITCH_SECONDS = 0.0002


def command(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Any address but this computer's own loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65_535, metavar="N", help="0 picks a free one.")] = 7462,
    token: Annotated[
        str | None,
        Option(
            metavar="SECRET",
            envvar="TANKFOLD_TOKEN",
            help="Clients must send it. Other users can see a command line, so prefer the variable.",
        ),
    ] = None,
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

    from tankfold.base.blocks import thread_count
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
        sys.setswitchinterval(_SWITCH_SECONDS)
        asyncio.run(server.run())
