"""PokerTH's SQLite logs."""

import random
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
from archives import zipped
from logs import nets

from tankfold.formats.pokerth import database
from tankfold.formats.reading import Skipped, read_hands
from tankfold.game.tournament import Finish

LOG = (Path(__file__).parents[1] / "data" / "pokerth.sql").read_text("utf-8")
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i AS Date, i AS Time FROM n"


def log(changes=""):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(LOG + changes)
        return connection.serialize()


def test_a_heads_up_hand_that_ends_the_game(data, reader):
    hand = reader.one(log())
    assert (hand.id, hand.site, hand.time) == ("5", "pokerth", datetime(2024, 3, 9, 20, 15))
    assert nets(hand) == {"Human Player": -300, "Player 1": 300}
    assert (hand.players[hand.hero].name, hand.players[hand.setup.button].name) == (
        "Human Player",
        "Player 1",
    )
    assert (str(hand.board), str(hand.players[hand.hero].hole)) == ("2c7d9sJh3c", "8h8d")
    assert hand.tournament.id == "20240309201500-1"
    assert hand.tournament.finishes == (Finish("Human Player", 2), Finish("Player 1", 1))
    assert hand == reader.one((data / "formats/pokerth/heads-up.txt").read_text("utf-8"))


def test_a_side_pot_and_an_all_in_logged_as_0(data):
    (hand,) = read_hands(data / "formats/pokerth/side-pot.txt").hands
    assert nets(hand) == {"Human Player": 200, "Player 1": 300, "[x]: bets 5": -500}
    assert hand.tournament.finishes == (Finish("[x]: bets 5", 3),)


def test_a_log_is_read_from_a_copy(reader):
    content = log()
    hand = reader.one(content)
    assert reader.path.read_bytes() == content
    assert reader.one(zipped({"a.pdb": content})) == hand
    assert reader.one(content[:18] + b"\2\2" + content[20:]) == hand
    assert list(reader.path.parent.iterdir()) == [reader.path]


def test_rows_that_are_no_part_of_the_play(reader):
    left = "INSERT INTO Action (BeRo, Player, Action) VALUES (1, 3, 'has left the game');"
    renamed = "UPDATE Player SET Player = 'Zoë' || char(10) || 'PokerTH hand 1,' WHERE Seat = 2"
    assert nets(reader.one(log(left + renamed)))["Zoë PokerTH hand 1,"] == 300


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("DELETE FROM Action WHERE BeRo = 4", "cut off"),
        ("DELETE FROM Hand", "without a row"),
        ("DELETE FROM Hand; DELETE FROM Action", "has no hands"),
        ("DELETE FROM Player", "missing or damaged"),
        ("UPDATE Action SET Amount = 601 WHERE Amount = 600", "does not add up"),
        ("UPDATE Action SET Amount = 1e300", "missing or damaged"),
        ("UPDATE Action SET Action = x'00ff'", "missing or damaged"),
        ("UPDATE Hand SET Seat_1_Cash = -300", "missing or damaged"),
        ("UPDATE Hand SET BoardCard_1 = 52", "not a card"),
        ("UPDATE Player SET Player = zeroblob(100000)", "limit of 65,536 bytes"),
        ("ALTER TABLE Hand DROP COLUMN Sb_Amount", "damaged"),
        ("DROP TABLE Action", "not PokerTH's"),
        (f"DROP TABLE Session; CREATE VIEW Session AS {ENDLESS}", "not PokerTH's"),
        ("ALTER TABLE Session ADD COLUMN Large AS (zeroblob(999999999))", "not PokerTH's"),
    ],
    ids=range(14),
)
def test_a_bad_database_is_refused(reader, change, cause):
    assert cause in reader.refusal(log(change)).reason


def test_a_log_may_be_only_so_large(reader, monkeypatch):
    monkeypatch.setattr(database, "MAX_LOG_BYTES", 10_000)
    assert "limit of 10,000 bytes" in reader.refusal(log()).reason


def test_damaged_bytes_never_crash(reader):
    rng, content = random.Random(0), log()
    used = [at for at, byte in enumerate(content) if byte]
    for _ in range(300):
        damaged = bytearray(content[: rng.choice([len(content)] * 9 + used[::400])] or b"x")
        damaged[rng.choice(used) % len(damaged)] = rng.randrange(256)
        items = reader.items(bytes(damaged))
        assert items
        assert all(isinstance(item, Skipped) or sorted(item.net) == [-300, 300] for item in items)


def test_real_logs_lead_to_the_next_hands_stacks(corpus):
    read = skipped = compared = 0
    for path in sorted((corpus / "hands/pokerth").iterdir()):
        history = read_hands(path)
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.deserialize(path.read_bytes())
            cash = ", ".join(f"Seat_{seat}_Cash" for seat in range(1, 11))
            stacks = {row[0]: row[1:] for row in connection.execute(f"SELECT HandID, {cash} FROM Hand")}
        assert all(int(item.id) == max(stacks) and "cut off" in item.reason for item in history.skipped)
        for hand in (hand for hand in history.hands if int(hand.id) + 1 in stacks):
            after = [stacks[int(hand.id) + 1][player.chair - 1] or 0 for player in hand.players]
            assert [sum(pair) for pair in zip(hand.setup.stacks, hand.net, strict=True)] == after
            compared += 1
        read, skipped = read + len(history.hands), skipped + len(history.skipped)
    assert (read, skipped, compared) == (195, 33, 193)
