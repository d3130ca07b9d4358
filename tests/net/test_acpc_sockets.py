import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from random import Random

import pytest

import tankfold as tf
from tankfold.base.errors import InputError
from tankfold.net.acpc import seat as seats
from tankfold.net.acpc.client import join
from tankfold.net.acpc.game import STOCK, find_game, no_limit
from tankfold.net.acpc.seat import Seat, SeatLost, held_to_protocol
from tankfold.net.acpc.state import MatchState
from tankfold.net.lines import LOOPBACK, parse_address

PATIENCE = 120  # a first run compiles
FOLDED = b"MATCHSTATE:0:0::AhKh|\r\nMATCHSTATE:0:0:f:AhKh|\r\n"


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as threads:
        yield threads


@pytest.fixture
def dealer(pool):
    """Starts a dealer that sends these bytes, and gives its port and what it will have received."""

    def serve(listener, data, hangs_up):
        with listener, listener.accept()[0] as connection, connection.makefile("rb") as stream:
            connection.sendall(data)
            if hangs_up:
                connection.shutdown(socket.SHUT_WR)
            return stream.read()

    def start(data, hangs_up=True):
        listener = socket.create_server((LOOPBACK, 0))
        listener.settimeout(PATIENCE)
        return listener.getsockname()[1], pool.submit(serve, listener, data, hangs_up)

    return start


@contextmanager
def outsider(pool, reply, seconds=PATIENCE, greeting="VERSION:2.0.0\n"):
    """A seat whose program sends `reply(line)` in its turn, or leaves at None; and the lines that it got."""
    heard = []

    def play(connection):
        with connection, connection.makefile("rb") as stream, suppress(ConnectionError):
            connection.sendall(greeting.encode())
            for line in stream:
                heard.append(line)
                text = line.decode().strip()
                if MatchState.parse(no_limit(text.count("|") + 1, (50, 100), 20_000), text).is_turn:
                    if (answer := reply(text)) is None:
                        return
                    connection.sendall(answer.encode())

    with closing(Seat(0, seconds)) as seat:
        playing = pool.submit(play, socket.create_connection((LOOPBACK, seat.port), PATIENCE))
        yield seat, heard
    playing.result()


def calls(line):
    return f"{line}:c\r\n"


def min_raises(spot, rng):
    return spot.raise_to(0)


def opening(seat):
    return seat(tf.Spot.parse("AhKh", stacks=[20_000] * 2, blinds=(50, 100)), Random(0))


@pytest.mark.parametrize("others", [["random"], ["random", "shark"], ["simple", "fold", "random", "call"]])
def test_our_client_plays_at_our_seat(pool, others):
    game = no_limit(1 + len(others), (50, 100), 20_000)
    with closing(Seat(0, PATIENCE)) as seat:
        playing = pool.submit(join, "random", LOOPBACK, seat.port, game=game, timeout=PATIENCE, seed=1)
        bots = [seat, *map(held_to_protocol, others)]
        match = tf.match(bots, hands=60, stack=200, plain=True, strict=True, seed=2)
    played = playing.result()
    assert (played.hands, played.fault_count) == (60, 0)
    assert played.net
    assert played.bb_per_100 == pytest.approx(match.results[0].bb_per_100, abs=0.1)  # but for odd chips


@pytest.mark.parametrize("name", ["nolimit2p.seat1", "nolimit2p.seat2", "nolimit3p.seat1", "nolimit3p.seat3"])
def test_our_seat_sends_what_the_recorded_dealer_sent(pool, corpus, name):
    wire = (corpus / f"protocols/acpc/{name}.wire").read_bytes().splitlines(keepends=True)[1:]
    sent, replies = ([line[3:] for line in wire if line[:1] == side] for side in (b"S", b"C"))
    with outsider(pool, lambda line: replies.pop(0).decode()) as (seat, heard):
        for line in sent:
            state = MatchState.parse(find_game(name[:9]), line.decode().strip())
            if state.is_turn:
                seat(state.spot(), Random(0))
            elif state.is_over:
                seat.after_hand(state.finish()[0])
    assert heard == sent


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ("{}:r101", "'r101' is illegal; legal: "),
        ("{}:r99999", "'r99999' is illegal"),
        ("{}:r", "'r' is illegal"),
        ("{}:é", "is illegal"),
        ("call", "'call' is not the state followed by an action"),
        ("x" * 10_000, "longer than the limit of 4,096 bytes"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_reply_is_one_fault(pool, reply, reason):
    replies = [f"# thinking\n{reply}\n"]
    with outsider(pool, lambda line: replies.pop().format(line) if replies else calls(line)) as (seat, _):
        match = tf.match([seat, "call"], hands=6, stack=200, seed=1)
    [fault] = match.faults
    assert (fault.bot, reason in fault.reason) == (seat.name, True)


@pytest.mark.parametrize("late", ["{}:r20000\r\n", "garbled\r\n", ""])
def test_a_late_reply_is_not_taken_for_the_next(pool, late):
    asked = []

    def reply(line):
        asked.append(line)
        return "" if len(asked) == 1 else late.format(asked[0]) * (len(asked) == 2) + calls(line)

    with outsider(pool, reply, seconds=1) as (seat, heard):
        match = tf.match([seat, "call"], hands=4, stack=200, seed=1)
    assert [fault.reason for fault in match.faults] == ["raised LateError: no reply within 1 s"]
    assert len(asked) > 2
    assert not any(b"r20000" in line for line in heard)


def test_a_reply_to_another_state_is_no_reply(pool):
    with (
        outsider(pool, lambda line: "MATCHSTATE:1:9::|AhKh:c\n", seconds=1) as (seat, _),
        pytest.raises(InputError, match="answers another state"),
    ):
        opening(seat)


@pytest.mark.parametrize(
    ("others", "reply", "cause"),
    [
        (["call"], lambda line: None, "closed the connection in hand 1"),
        (["fold"], calls, "folded when it could check"),
        ([min_raises, min_raises], calls, "limit of 64 actions a street"),
    ],
)
def test_a_match_that_cannot_go_on_ends(pool, others, reply, cause):
    with outsider(pool, reply) as (seat, _), pytest.raises(SeatLost, match=cause):
        tf.match([seat, *others], hands=20, stack=200, seed=1)


def test_opponents_are_held_to_what_can_be_sent(pool):
    others = [held_to_protocol(bot) for bot in (min_raises, min_raises, lambda spot, rng: "all-in")]
    with outsider(pool, calls) as (seat, heard):
        match = tf.match([seat, *others], hands=1, stack=200, plain=True, seed=1)
    assert 61 <= sum(map(heard[-1].split(b":")[3].split(b"/")[0].count, b"fcr")) <= 64
    assert [(fault.bot, fault.reason[:8]) for fault in match.faults] == [("<lambda>", "returned")]


def test_the_command_seats_an_outside_bot(cli, pool, monkeypatch):
    playing, make = [], Seat.parse

    def make_and_join(text):
        seat = make(text)
        playing.append(pool.submit(join, "call", LOOPBACK, seat.port, game=game, timeout=PATIENCE))
        return seat

    game = no_limit(3, (50, 100), 10_000)
    monkeypatch.setattr(Seat, "parse", make_and_join)
    result = cli.json("match", "acpc:0:120", "fold", "acpc:0:120", "--hands", 30, "--seed", 1)
    assert (result["faults"], result["results"][1]["bot"]) == ([], "fold")
    assert [one.result().hands for one in playing] == [30, 30]


def test_a_bot_must_give_its_version(pool):
    with (
        outsider(pool, calls, greeting="VERSION:1.0.0\n") as (seat, _),
        pytest.raises(SeatLost, match="begin"),
    ):
        opening(seat)


def test_the_seat_says_what_it_waits_for(cli, caplog, monkeypatch):
    monkeypatch.setattr(seats, "CONNECT_SECONDS", 0.01)
    caplog.set_level("INFO", "tankfold")
    assert "no bot connected within 0.01 s" in cli.error("match", "acpc:0", "call", "--stack", 200)
    assert "at 127.0.0.1:" in caplog.text
    assert "holdem.nolimit.2p.reverse_blinds.game" in caplog.text
    cli.error("match", "acpc:0", "call")
    assert "stack = 10000 10000\nblind = 100 50" in caplog.text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sng acpc:0 call", "cannot send stacks or blinds that change"),
        ("match acpc:0 call --ante 1", "no antes"),
        ("match acpc:0 nobody", "unknown bot"),
        ("match acpc:70000 call", "a port is a number"),
        ("match acpc:0:soon call", "acpc:PORT:SECONDS"),
        ("match acpc:0:nan call", "a time limit is above 0"),
        ("join irc call 0", "No such command"),
        ("join acpc call 127.0.0.1:http", "a port is a number"),
        ("join acpc call a:b:c", "is not an address"),
    ],
)
def test_bad_arguments(cli, command, cause):
    assert cause in cli.error(*command.split())


def test_a_port_of_ours_that_nobody_may_use(cli, tmp_path):
    (large := tmp_path / "large.game").write_text("#" * 70_000)
    with socket.socket() as taken:
        taken.bind((LOOPBACK, 0))
        port = taken.getsockname()[1]
        command = ("join", "acpc", "call", port)
        assert "cannot connect to '127.0.0.1'" in cli.error(*command)
        assert "one of nolimit-2p" in cli.error(*command, "--game", tmp_path / "none")
        assert "larger than the limit" in cli.error(*command, "--game", large)
        assert "a time limit" in cli.error(*command, "--timeout", 0)
        taken.listen()
        assert f"cannot listen on 127.0.0.1:{port}" in cli.error("match", f"acpc:{port}", "call")


def test_addresses():
    assert parse_address("80") == parse_address("127.0.0.1:80") == parse_address(LOOPBACK, "80")
    assert parse_address("[::1]:80") == parse_address("::1", "80") == ("::1", 80)


def test_join_reports_the_match(cli, dealer, tmp_path):
    (file := tmp_path / "bot.py").write_text("def broken(spot, rng):\n    print('hm')\n    raise KeyError\n")
    data = b"# hello\r\n" + FOLDED + b"; next\nMATCHSTATE:1:1::|2c2d\nMATCHSTATE:1:1:f:|2c2d\n"
    port, received = dealer(data)
    result = cli.json("join", "acpc", f"{file}:broken", LOOPBACK, port, "--seed", 3)
    assert received.result() == b"VERSION:2.0.0\r\nMATCHSTATE:1:1::|2c2d:f\r\n"
    assert [result[name] for name in ("hands", "net", "fault_count", "seed")] == [2, 0, 1, 3]
    assert "KeyError" in result["faults"][0]["reason"]
    assert "call: +50 chips, +50.0 bb/100, 0 faults." in cli.text("join", "acpc", "call", dealer(FOLDED)[0])
    assert "KeyError" in cli.error("join", "acpc", f"{file}:broken", dealer(data)[0], "--strict")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "closed the connection before the first hand"),
        (FOLDED + b"MATCHSTATE:0:1::AhKh|\r\n", "in the middle of a hand\nUntil then: 1 hand, +50 chips."),
        (FOLDED + b"MATCHST", "in the middle of a line"),
        (b"M" * 5000, "longer than the limit of 4,096 bytes"),
        (b"\xff\x1b[2J\r\n", "is not a MATCHSTATE line"),
        (b"MATCHSTATE:0:0::AhKh||\r\n", "does not fit the game (no-limit, 2 players"),
    ],
    ids=range(6),
)
def test_join_names_what_went_wrong(cli, dealer, data, cause):
    assert cause in cli.error("join", "acpc", "call", dealer(data)[0])


def test_join_gives_up_on_a_silent_dealer(dealer):
    port, _ = dealer(b"# wait\n", hangs_up=False)
    with pytest.raises(InputError, match=r"no state for 0\.2 s"):
        join("call", LOOPBACK, port, game=STOCK["limit-2p"], timeout=0.2)
