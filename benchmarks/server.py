"""The decision server under 100 clients, beside a bare echo server, and PBot's recall among a million cases.

python benchmarks/server.py [--cases N] [--hands N] [--db URL]

Give --db an empty database to measure PostgreSQL. Each client sends its next request as soon as it has a
reply, so under 100 clients a latency is mostly the wait for the 99 others. Every reply is checked.
"""

import argparse
import asyncio
import json
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random

from timing import heading, machine, row, run_measured

import tankfold as tf
from tankfold.net.serve.frames import END
from tankfold.net.serve.messages import BET, Kind, encode

CLIENTS = 100
SPOT = "AhKh | stacks 100,100,100 | blinds 1/2 | actions raise {}"
FLOP = "AhKh | stacks 200,200 | blinds 1/2 | actions raise 5, call | board Kd7c2h"
HELLO, DONE = encode(Kind.HELLO, 1, ""), encode(Kind.POSITIVEACK, 0)


def hand(client, ends):
    """Requests, each with a test of its reply. Each client has its own price, which its reply must repeat.

    A hand that `ends` is a free check on the flop, and is stored. The others find no preflop case, and call.
    """
    price = (client + 1) / 128
    yield encode(Kind.STARTHAND), DONE.__eq__
    yield encode(Kind.SETHANDPHASE, ends), DONE.__eq__
    yield encode(Kind.SETCF, 2, 1, 2, 1, 0 if ends else price), DONE.__eq__
    yield encode(Kind.SETHANDRANK, 1), DONE.__eq__
    yield encode(Kind.GETBOTACTION), (encode(Kind.BOTACTION, *((1, 0) if ends else (BET, price)))).__eq__
    if ends:
        yield encode(Kind.HANDWON), DONE.__eq__
    yield encode(Kind.ENDHAND), encode(Kind.POSITIVEACK, ends).__eq__


def question(client, advisor):
    """Each client faces its own raise, which the call in its reply must match."""
    to = 4 + client % 90
    request = encode(Kind.ADVISE, json.dumps({"spot": SPOT.format(to), "advisor": advisor}))
    yield request, lambda reply: f'"action": "call", "to": {to},'.encode() in reply


def drive(port, scripts):
    """The seconds that each kind of request took, the requests a second, and the wrong or lost replies."""
    selector, taken, wrong = selectors.DefaultSelector(), {}, 0
    expected = sum(map(len, scripts))
    for script in scripts:
        link = socket.create_connection(("127.0.0.1", port))
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        link.sendall(HELLO)
        link.recv(99)
        selector.register(link, selectors.EVENT_READ, {"left": script[::-1], "reply": b""})
    began = time.perf_counter()
    for key in selector.get_map().values():
        ask(key)
    while selector.get_map() and (ready := selector.select(60)):
        for key, _ in ready:
            key.data["reply"] += (data := key.fileobj.recv(65536))
            if data.endswith(END):
                request, is_right = key.data["left"].pop()
                taken.setdefault(request[1:3], []).append(time.perf_counter() - key.data["sent"])
                wrong += not is_right(key.data["reply"])
                ask(key)
            if not data or not key.data["left"]:
                selector.unregister(key.fileobj).fileobj.close()
    answered = sum(map(len, taken.values()))
    return taken, answered / (time.perf_counter() - began), wrong + expected - answered


def ask(key):
    if key.data["left"]:
        key.data.update(reply=b"", sent=time.perf_counter())
        key.fileobj.sendall(key.data["left"][-1][0])


def measure(title, port, kind, clients, rounds, script):
    taken, rate, wrong = drive(port, [list(script(client)) * rounds for client in range(clients)])
    cuts = statistics.quantiles(taken[kind.to_bytes(2)], n=100)
    replies = sum(map(len, taken.values()))
    row(
        title,
        clients,
        f"{1e3 * cuts[49]:.3f}",
        f"{1e3 * cuts[98]:.3f}",
        f"{rate:,.0f}",
        f"{wrong} of {replies:,}",
    )


@contextmanager
def started(*arguments):
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["port"]
        finally:
            process.kill()


def compile_advisor(name):
    """Here, where there is no time limit. The server then finds it in the cache."""
    tf.advise(tf.Spot.parse(FLOP), advisor=name, budget=0)


@contextmanager
def solving(port):
    """Another client keeps the solver busy."""
    compile_advisor("solver")
    stop = threading.Event()

    def keep_asking():
        while not stop.is_set():
            client.advise(FLOP, advisor="solver", budget=2)

    with tf.Client(port) as client:
        client.advise(FLOP, advisor="solver", budget=0)
        (thread := threading.Thread(target=keep_asking)).start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


def latencies(db, hands, with_solver):
    def echoed(client):
        return [(request, request.__eq__) for request, _ in hand(client, 0)]

    compile_advisor("shark")
    heading("Request", "Clients", "Median, ms", "99%, ms", "All replies a second", "Wrong or lost")
    with (
        started(__file__, "--echo") as echo,
        started("-m", "tankfold", "serve", "--port=0", "--json", "--db", db) as port,
    ):
        drive(port, [list(question(0, "shark"))])
        for clients, rounds in ((1, 20 * hands), (CLIENTS, hands)):
            load = clients, rounds
            measure("Bare echo", echo, Kind.GETBOTACTION, *load, echoed)
            measure("GETBOTACTION", port, Kind.GETBOTACTION, *load, lambda client: hand(client, 0))
            measure("ENDHAND, stored", port, Kind.ENDHAND, *load, lambda client: hand(client, 1))
            measure("ADVISE, shark", port, Kind.ADVISE, *load, lambda client: question(client, "shark"))
        if with_solver:
            with solving(port):
                title = "GETBOTACTION beside the solver"
                measure(title, port, Kind.GETBOTACTION, 1, 200 * hands, lambda client: hand(client, 0))


async def echo_server():
    async def attend(reader, writer):
        while data := await reader.read(4096):
            writer.write(data)
        writer.close()

    server = await asyncio.start_server(attend, "127.0.0.1", 0)
    print(json.dumps({"port": server.sockets[0].getsockname()[1]}), flush=True)
    await server.serve_forever()


def fill(db, cases):
    """The worst case: all on one street, and no two with the same index."""
    from tankfold.cases.pbot.case import Situation
    from tankfold.store.database import create_store
    from tankfold.store.pbot_cases import append

    rng = Random(1)
    with create_store(db) as database, database.writing() as connection:
        for start in range(0, cases, 50_000):
            count = min(50_000, cases - start)
            situations = (Situation(3, 2, rng.random(), 2, 1, 0.5, rng.uniform(1, 169)) for _ in range(count))
            append(connection, [(*one, one.cind, "c", 0.5, rng.randint(0, 1)) for one in situations])


def time_recall(db):
    """In a server of its own, whose peak memory is measured."""
    from timing import seconds

    from tankfold.cases.pbot.stored import recall_once
    from tankfold.net.serve.limits import Limits
    from tankfold.net.serve.server import opened

    began, rng = time.perf_counter(), Random(2)
    with opened("127.0.0.1", 0, db=db, limits=Limits()) as server:
        base, loading = server.base, time.perf_counter() - began
    quick = [seconds(lambda: base.recall(3, rng.random())) for _ in range(10_000)]
    by_sql = [seconds(lambda: recall_once(db, 3, rng.random())) for _ in range(5)]
    assert base.recall(3, 0.5) == recall_once(db, 3, 0.5)
    cuts = statistics.quantiles(quick, n=100)
    print(json.dumps([base.last, loading, cuts[49], cuts[98], statistics.median(by_sql)]))


def recall(db, cases):
    fill(db, cases)
    _, megabytes, output = run_measured([sys.executable, __file__, "--recall", "--db", db])
    held, loading, *times = json.loads(output)
    heading("Cases", "Loading, s", "Recall, median ms", "99%, ms", "The thesis's SQL, ms", "Peak MB")
    row(f"{held:,}", f"{loading:.1f}", *(f"{1e3 * taken:.3f}" for taken in times), f"{megabytes:.0f}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--cases", type=int, default=1_000_000)
    parser.add_argument("--hands", type=int, default=50, help="for each of the 100 clients")
    parser.add_argument("--db")
    parser.add_argument("--no-solver", action="store_true")
    for inner in ("--echo", "--recall"):
        parser.add_argument(inner, action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.echo:
        asyncio.run(echo_server())
    elif options.recall:
        time_recall(options.db)
    else:
        machine()
        with tempfile.TemporaryDirectory() as folder:
            db = options.db or str(Path(folder, "store.sqlite"))
            recall(db, options.cases)
            latencies(db, options.hands, not options.no_solver)


if __name__ == "__main__":
    main()
