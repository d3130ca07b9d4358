"""Advice, limits, the client and the seat. What depends on the database is in `store/test_server.py`."""

import json
import socket
import threading
import time
from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pytest
from servers import HELLO, PATIENCE, Wire, a_hand, serving
from stores import execute

import tankfold as tf
from tankfold.base import clock
from tankfold.bots.advisors import ADVISORS
from tankfold.cli.seats import seated_one
from tankfold.game.advice import abstain
from tankfold.net.serve.client import Client
from tankfold.net.serve.messages import Cause, Kind, encode

SPOT = "AhKh | stacks 50,50,50 | blinds 0.5/1 | actions raise 2.5"
TOKEN = "sixteen letters!"


@pytest.fixture
def db(tmp_path):
    return tmp_path / "store.sqlite"


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served") / "store.sqlite", budget=3) as server:
        yield server.port


@pytest.mark.parametrize("advisor", [None, "chart", "shark", "solver"])
def test_served_advice_is_the_advisors_own(port, advisor):
    own = tf.advise(tf.Spot.parse(SPOT), advisor=advisor)
    options = tuple(option._replace(alike_from=None) for option in own.options)
    with Client(port) as client:
        assert client.advise(SPOT, advisor=advisor) == replace(own, options=options, ranges=())


def test_long_questions_and_answers_go_in_parts_and_the_budget_is_capped(port, monkeypatch):
    monkeypatch.setitem(ADVISORS, "echo", lambda spot, context: abstain(f"{context.budget}", spot.labels[0]))
    spot = tf.Spot.parse(SPOT, labels=["é♠" * 3000, "b", "c"])
    with Client(port) as client:
        assert client.advise(spot, advisor="echo", budget=99) == abstain("3", "é♠" * 3000)
        assert client.advise(spot, advisor="echo", budget=1).advisor == "1"
        with pytest.raises(tf.InputError, match="limit of 131,072"):
            client.advise("x" * 140_000)
        assert client.send("STARTHAND") == (0,)


def test_a_client_can_name_no_file_and_run_no_code(port, tmp_path):
    (bot := tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    questions = [
        ({"spot": SPOT, "advisor": f"{bot}:play"}, "unknown advisor"),
        ({"spot": SPOT, "advisor": f"expert:{bot}"}, "unknown advisor"),
        ({"spot": SPOT, "charts": str(bot)}, "no field 'charts'"),
        ({"spot": SPOT, "db": str(bot)}, "no field 'db'"),
        ({"spot": SPOT, "budget": "long"}, "must be a number"),
        ({"spot": SPOT, "budget": float("nan")}, "not a finite number"),
        ({"spot": SPOT, "budget": -1}, "budget is from 0"),
        ({"spot": "AhAh | stacks 9,9 | blinds 1/2"}, "Ah"),
        ([], "JSON object"),
    ]
    with Wire(port) as wire:
        for question, words in questions:
            cause, reason = wire.refusal(encode(Kind.ADVISE, json.dumps(question)))
            assert (cause, words in reason) == (Cause.INVALID, True), reason
    assert not (tmp_path / "ran").exists()


def test_a_slow_or_broken_advisor_disturbs_no_other(db, monkeypatch, caplog):
    started, release = threading.Event(), threading.Event()

    def slow(spot, context):
        started.set()
        release.wait(PATIENCE)
        return abstain("slow", "done")

    monkeypatch.setitem(ADVISORS, "slow", slow)
    monkeypatch.setitem(ADVISORS, "broken", lambda spot, context: 1 / 0)
    question = encode(Kind.ADVISE, json.dumps({"spot": SPOT, "advisor": "slow"}))
    with serving(db) as server, Wire(server.port) as waiting, Client(server.port) as other:
        waiting.socket.sendall(question * 2)
        assert started.wait(PATIENCE)
        with pytest.raises(tf.InputError, match="the server failed"):
            other.advise(SPOT, advisor="broken")
        assert other.advise(SPOT, advisor="call").best.action.kind == "call"
        release.set()
        assert [waiting.read()[0] for _ in "12"] == [Kind.ADVICE] * 2
    assert "ZeroDivisionError" in caplog.text
    release.clear()
    with serving(db, budget=0, grace_seconds=0.01) as server, Wire(server.port) as waiting:
        assert [waiting.refusal(question)[0] for _ in "12"] == [Cause.LATE] * 2
        release.set()


def test_compiling_does_not_make_an_answer_late(db, monkeypatch):
    class AlwaysCompiling:
        seconds = property(lambda _: time.perf_counter())

    monkeypatch.setattr(clock, "PAUSES", AlwaysCompiling())
    monkeypatch.setitem(ADVISORS, "cold", lambda spot, context: time.sleep(0.1) or abstain("cold", "done"))
    with serving(db, budget=0, grace_seconds=0.01) as server, Client(server.port) as client:
        assert client.advise(SPOT, advisor="cold").reasons == ("done",)


def test_a_token_is_checked_and_a_wrong_one_ends_the_connection(db, monkeypatch):
    with serving(db, token=TOKEN) as server:
        for wrong in ("", TOKEN[:-1], TOKEN + "é"):
            with Wire(server.port, greet=False) as wire:
                stream = encode(Kind.HELLO, 1, wrong) + encode(Kind.HELLO, 1, TOKEN) + b"".join(a_hand())
                assert (wire.refusal(stream)[0], wire.read()) == (Cause.DENIED, None)
        with pytest.raises(tf.InputError, match="needs a token"):
            Client(server.port)
        monkeypatch.setenv("TANKFOLD_TOKEN", TOKEN)
        with Client(server.port) as client:
            assert (client.send("STARTHAND"), client.send("ENDHAND"), server.base.last) == ((0,), (0,), 0)


def test_frames_behind_another_protocols_headers_are_not_obeyed(port):
    with Wire(port, greet=False) as wire:
        stream = b"POST / HTTP/1.1\r\n\r\n" + HELLO + b"".join(a_hand())
        assert (wire.refusal(stream)[0], wire.read()) == (Cause.MALFORMED, None)


def test_any_address_but_loopback_needs_a_token(cli, monkeypatch):
    def refuse(address, **_):
        raise OSError(0, f"would bind {address[0]}")

    monkeypatch.setattr(socket, "create_server", refuse)  # so this test binds nothing
    monkeypatch.delenv("TANKFOLD_TOKEN", raising=False)
    for host in ("0.0.0.0", "::", "", "0", "192.0.2.1", "localhost.invalid"):
        assert "needs a token" in cli.error("serve", "--host", host)
    assert "16 to 256 characters" in cli.error("serve", "--host", "192.0.2.1", "--token", "short")
    assert "would bind 192.0.2.1" in cli.error("serve", "--host", "192.0.2.1", "--token", TOKEN)
    assert "would bind ::1" in cli.error("serve", "--host", "::1")
    assert "would bind 127.0.0.1" in cli.error("serve", "--host", "localhost")
    assert "would bind 127.0.0.1" in cli.error("serve")


def test_a_full_server_turns_clients_away_until_one_leaves(db):
    with serving(db, clients=1) as server:
        with Wire(server.port) as first:
            with pytest.raises(tf.InputError, match="the server is full"):
                Client(server.port)
            first.socket.shutdown(socket.SHUT_WR)
            assert first.read() is None
        Client(server.port).close()


def test_a_client_that_completes_no_frame_is_dropped(db):
    with serving(db, idle_seconds=0.05) as server, Wire(server.port, greet=False) as wire:
        assert wire.ask(HELLO[:3]) is None


def test_the_client_gives_up_on_silence_and_on_another_protocol():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with pytest.raises(tf.InputError, match="no reply within"):
            Client(listener.getsockname()[1], timeout=0.05)
        listener.accept()[0].close()

        def greet():
            with listener.accept()[0] as connection:
                connection.recv(99)
                connection.sendall(b"220 ready\r\n")

        (other := threading.Thread(target=greet)).start()
        with pytest.raises(tf.InputError, match="no decision server"):
            Client(listener.getsockname()[1])
        other.join()


def test_a_served_bot_wins_what_the_local_one_does(cli, port):
    options = ("fold", "--hands", 40, "--seed", 1, "--strict")
    served, local = (cli.json("match", bot, *options) for bot in (f"served:raise@127.0.0.1:{port}", "raise"))
    assert served["results"][0]["bb_per_100"] == local["results"][0]["bb_per_100"] > 0
    games = cli.json("sng", f"served:simple@{port}", "call", "--games", 1, "--stack", 20, "--strict")
    assert sum(games["results"][0]["places"]) == 1


def test_a_served_pbot_fills_the_servers_store(cli, db):
    with serving(db) as server:
        cli.json("match", f"served:{server.port}", "call", "--hands", 40, "--seed", 1, "--plain", "--strict")
        with Client(server.port) as client:
            assert "It recalls" in client.advise(SPOT, advisor="pbot").reasons[1]
    assert execute(db, "SELECT count(*) FROM pbot_cases WHERE street = 0") == [(40,)]
    assert execute(db, "SELECT DISTINCT outcome FROM pbot_cases ORDER BY 1") == [(0,), (1,)]


def test_a_seat_connects_again_and_ends_the_run_once_its_server_is_gone(db):
    spot = tf.Spot.parse(SPOT)

    def play(running):
        with seated_one(f"served:{running.enter_context(serving(db)).port}") as seat:
            seat.close()
            assert seat(spot, Random(1)) == spot.check_or_call()
            running.close()
            seat(spot, Random(1))

    with ExitStack() as running, pytest.raises(tf.InputError, match=r"served:\d+: cannot connect"):
        play(running)


def test_a_wrong_seat_is_refused_at_once(cli, port):
    assert "unknown advisor 'shrak'" in cli.error("match", f"served:shrak@{port}", "call")
    assert "served:ADVISOR@HOST:PORT" in cli.error("match", "served:shark", "call")
    assert "cannot listen" in cli.error("serve", "--port", port)
