"""The decision server, on both databases."""

import json
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from random import Random

from servers import HELLO, Wire, a_hand, serving
from stores import execute

import tankfold as tf
from tankfold.cases.pbot.case import Case, Situation
from tankfold.cases.pbot.stored import StoredBase, recall_once
from tankfold.net.serve.frames import frame
from tankfold.net.serve.messages import Cause, Kind, encode
from tankfold.store.database import require_store

DONE, ONE_CASE = (Kind.POSITIVEACK, (0,)), (Kind.POSITIVEACK, (1,))
CALLED = [DONE, DONE, DONE, (Kind.BOTACTION, (2, 0.25)), DONE, ONE_CASE]


def test_every_message_of_the_thesis_split_or_joined(db, caplog):
    caplog.set_level("INFO")
    frames = [
        HELLO,
        encode(Kind.TABLENAME, "Añil"),
        encode(Kind.OWNPLAYERNAME, "me"),
        encode(Kind.PLAYERNAME, 3, "you"),
        encode(Kind.GAMETYPE, 0),
        *(encode(kind, 0.5) for kind in (Kind.SMALLBLIND, Kind.BIGBLIND, Kind.RAKE)),
        encode(Kind.DEBUGMSG, "red\x1b[31m"),
        *a_hand()[:4],
        encode(Kind.FLOPCARDS, 0, 1, 2),
        encode(Kind.TURNCARD, 3),
        encode(Kind.RIVERCARD, 51),
        encode(Kind.SETHANDPHASE, 3),
        *a_hand(rank=160 - 2**-45, price=0)[1:],  # a number with bytes to escape
    ]
    expected = [ONE_CASE, *[DONE] * 11, CALLED[3], *[DONE] * 6, (Kind.BOTACTION, (1, 0))]
    expected += [DONE, (Kind.POSITIVEACK, (2,))]
    stream = b"".join(frames)
    assert b"\xfd" in stream
    with serving(db) as server:
        for size in (len(stream), 1, 7):
            with Wire(server.port, greet=False) as wire:
                for at in range(0, len(stream), size):
                    wire.socket.sendall(stream[at : at + size])
                assert [wire.read() for _ in frames] == expected
    rows = execute(db, "SELECT street, hand_rank, action, bet, outcome FROM pbot_cases ORDER BY id")
    assert rows == [(0, 4, "c", 0.25, 1), (3, 160 - 2**-45, "k", 0, 1)] * 3
    assert "Client 1 at 'Añil': 'red\\x1b[31m'" in caplog.messages


def test_bad_messages_are_refused_and_disturb_neither_the_hand_nor_other_clients(db):
    bad = [
        (frame(b"x" * 100_000), Cause.OVERSIZED),
        (b"junk", Cause.MALFORMED),
        (frame(b""), Cause.MALFORMED),
        (frame(b"\x77\x01"), Cause.MALFORMED),
        (b"\xff\x20\xfd\x01\xfe", Cause.MALFORMED),
        (frame(b"\x20\x08short"), Cause.MALFORMED),
        (frame(b"\x20\x03long"), Cause.MALFORMED),
        (frame(b"\x04\x00\xc3"), Cause.MALFORMED),
        (HELLO, Cause.OUT_OF_ORDER),
        (encode(Kind.STARTHAND), Cause.OUT_OF_ORDER),
        (encode(Kind.TURNCARD, 1), Cause.OUT_OF_ORDER),
        (encode(Kind.BOTACTION, 0, 0), Cause.OUT_OF_ORDER),
        (encode(Kind.SETHANDRANK, float("nan")), Cause.INVALID),
        (encode(Kind.SETHANDRANK, 170), Cause.INVALID),
        (encode(Kind.SETCF, 2, 1, 3, 1, 0.5), Cause.INVALID),
        (encode(Kind.SETHANDPHASE, 4), Cause.INVALID),
        (encode(Kind.FLOPCARDS, 1, 1, 2), Cause.INVALID),
        (encode(Kind.ADVISE, "[" * 4000), Cause.INVALID),
    ]
    with serving(db) as server, Wire(server.port, greet=False) as rude, Wire(server.port) as polite:
        assert rude.refusal(encode(Kind.STARTHAND))[0] == Cause.OUT_OF_ORDER
        assert rude.refusal(encode(Kind.HELLO, 2, "")) == (
            Cause.INVALID,
            "this server speaks version 1, not 2",
        )
        rude.ask(HELLO)
        assert {rude.refusal(early)[0] for early in a_hand()[1:]} == {Cause.OUT_OF_ORDER}
        rude.ask(a_hand()[0])
        assert "needs SETCF" in rude.refusal(encode(Kind.GETBOTACTION))[1]
        assert [rude.ask(message) for message in a_hand()[1:3]] == CALLED[1:3]
        for message, cause in bad:
            assert rude.refusal(message)[0] == cause, message[:20]
            assert [polite.ask(message) for message in a_hand()] == CALLED
        assert [rude.ask(message) for message in a_hand()[3:5]] == CALLED[3:5]
        assert {rude.refusal(late)[0] for late in a_hand()[3:5]} == {Cause.OUT_OF_ORDER}
        assert rude.ask(encode(Kind.ENDHAND)) == ONE_CASE


def test_stalled_clients_disturb_no_other(db):
    with serving(db) as server, Wire(server.port) as halted, Wire(server.port) as deaf:
        halted.socket.sendall(a_hand()[0][:2])
        deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.socket.sendall(encode(Kind.ENDHAND) * 5000)
        with Wire(server.port) as polite:
            assert [polite.ask(message) for message in a_hand()] == CALLED
        assert halted.ask(a_hand()[0][2:]) == DONE


def test_a_busy_store_holds_up_only_the_end_of_a_hand(db):
    with serving(db) as server, Wire(server.port) as ending, Wire(server.port) as deciding:
        with require_store(db) as database, database.writing():
            assert [ending.ask(message) for message in a_hand()[:5]] == CALLED[:5]
            ending.socket.sendall(encode(Kind.ENDHAND))
            assert [deciding.ask(message) for message in a_hand()[:5]] == CALLED[:5]
            assert server.base.last == 0
        assert (ending.read(), server.base.last) == (ONE_CASE, 1)


def test_a_hand_that_cannot_be_stored_is_not_acknowledged_and_can_be_sent_again(db, caplog):
    with serving(db) as server, Wire(server.port) as wire:
        execute(db, "ALTER TABLE pbot_cases RENAME TO elsewhere")
        assert [wire.ask(message) for message in a_hand()[:5]] == CALLED[:5]
        assert (wire.refusal(encode(Kind.ENDHAND))[0], server.base.last) == (Cause.FAILED, 0)
        execute(db, "ALTER TABLE elsewhere RENAME TO pbot_cases")
        assert (wire.ask(encode(Kind.ENDHAND)), server.base.last) == (ONE_CASE, 1)
    assert "cannot use the store" in caplog.text


def test_100_clients_get_their_own_replies_and_share_the_base(db):
    with serving(db) as server, ExitStack() as stack:
        wires = [stack.enter_context(Wire(server.port)) for _ in range(100)]
        hands = [a_hand(price=(number + 1) / 128) for number in range(100)]
        replies = []
        for step in zip(*hands, strict=True):
            for wire, message in zip(wires, step, strict=True):
                wire.socket.sendall(message)
            replies.append([wire.read() for wire in wires])
        assert replies[3] == [(Kind.BOTACTION, (2, (number + 1) / 128)) for number in range(100)]
        assert replies[5] == [ONE_CASE] * 100
        # With nothing to call, only the others' winning bets can make it bet.
        assert [wires[0].ask(message) for message in a_hand(price=0)[:4]][3][1][0] == 2
    assert sorted(execute(db, "SELECT bet FROM pbot_cases")) == [((n + 1) / 128,) for n in range(100)]


def test_an_acknowledged_case_survives_a_kill(db):
    command = [sys.executable, "-m", "tankfold", "serve", "--port", "0", "--db", db, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            with Wire(json.loads(process.stdout.readline())["port"]) as wire:
                wire.socket.sendall(b"".join(b"".join(a_hand(rank=1 + n / 100)) for n in range(150)))
                assert [wire.read() for _ in range(6 * 20)][5::6] == [ONE_CASE] * 20
        finally:
            process.kill()
    ranks = [rank for (rank,) in execute(db, "SELECT hand_rank FROM pbot_cases ORDER BY id")]
    assert ranks == [1 + n / 100 for n in range(max(20, len(ranks)))]
    with serving(db) as server:
        assert server.base.recall(0, 0.25)[0][1].number == 1


def test_two_bases_on_one_store_and_sql_all_recall_alike(db):
    rng = Random(1)

    def fill(base, seed):
        own = Random(seed)
        for _ in range(10):
            situations = [
                Situation(own.randint(0, 1), 2, 0.5, 2, 1, 0.5, own.randint(1, 9) * 9) for _ in range(15)
            ]
            base.retain(Case(0, situation, "c", 0.5, 1) for situation in situations)

    with closing(StoredBase(db)) as first, closing(StoredBase(db)) as second:
        other = threading.Thread(target=fill, args=(second, 2))
        other.start()
        fill(first, 3)
        other.join()
        first.retain([])
    with closing(StoredBase(db)) as loaded:
        assert (first.last, loaded.last) == (300, 300)
        for cind in (rng.random() * 0.8 for _ in range(6)):
            assert first.recall(1, cind) == loaded.recall(1, cind) == recall_once(db, 1, cind)


def test_the_cases_of_a_version_1_store_advise_and_outlast_a_rebuild(cli, data, tmp_path):
    db = shutil.copy(data / "store" / "v1.sqlite", tmp_path)
    cli.text("rebuild", "--db", db)
    spot = "AhKh | stacks 100,100 | blinds 1/2"
    advice = cli.json("advise", spot, "--advisor", "pbot", "--db", db)
    assert (
        advice["reasons"][-1] == "Case 1, 0.000 away: rank 4 in position 1.00 called 25% of the pot and won."
    )
    assert (
        "No preflop case" in tf.advise(tf.Spot.parse(spot), advisor="pbot", db=tmp_path / "none").reasons[-1]
    )
    assert not (tmp_path / "none").exists()
