"""The rows, the Parquet file, and the ways of preparing it."""

import gzip
import json
import re
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path

import duckdb
from logs import edited
from made_hands import made_hand

import tankfold as tf
from tankfold.game.action import STREETS
from tankfold.game.table import Table
from tankfold.mining import batches, parquet
from tankfold.mining.columns import COLUMNS

LETTERS = {"fold": "f", "check": "k", "call": "c", "bet": "b", "raise": "r"}


def records(table, columns):
    return table.rows(f"SELECT {columns} FROM actions ORDER BY id")


def test_the_sample_hand_gives_the_records_of_the_paper(corpus, tmp_path, table_of):
    paper = (corpus / "papers/001_10154bac505803cb.txt").read_text("utf-8").replace("bm k", "bmk")
    (tmp_path / "hand.txt").write_text("\n".join(re.findall(r"(?m)^(?:\S+\t)?820483415\t.*", paper)))
    table = table_of(tmp_path / "hand.txt")
    columns = "player, action, calls, raises, inactiveplayers, potsize, activeplayers, board, hole"
    assert records(table, columns)[:3] == [
        ("strider-1", "call", 0, 0, 0, 0, 6, None, "TsTh"),
        ("BradR", "fold", 1, 0, 0, 0, 6, None, None),
        ("Chimera", "fold", 1, 0, 1, 0, 5, None, None),
    ]
    example = re.findall(r"(?m)^([a-z0-9]+)\t(\S+)\t(?:The|Unique) ", paper[paper.index("6.3 Information") :])
    fields = dict(example[1:])
    assert len(fields) == 22
    cells = (f"{name}::INT" if name == "potsize" else name for name in fields)
    *state, action = records(table, ", ".join(cells))[-1]
    assert [*map(str, state), LETTERS[action]] == list(fields.values())
    # The river's first bet was raised, so its size is lost, and with it the pot that the raiser faced.
    assert records(table, "pot, to_call, stack, amount")[-3:] == [
        (235, 0, 325, None),
        (None, None, None, 100),
        (None, None, None, 100),
    ]


def test_real_irc_hands_give_the_letters_of_their_files(corpus, tmp_path, table_of):
    """The hands whose timestamp ends in 00. benchmarks/mining.py counts the whole month."""
    month = gzip.decompress((corpus / "hands/irc/holdem.199504.tgz").read_bytes()).replace(b"\0", b"\n")
    ends = (found.start() for found in re.finditer(rb"00\s(?<=\s79[0-9]{5}00\s)", month))
    lines = [month[month.rfind(b"\n", 0, at) + 1 : month.find(b"\n", at)].decode("latin-1") for at in ends]
    (tmp_path / "month.txt").write_text("\n".join(lines), "utf-8")
    rows = (line.split()[4:8] for line in lines if not line.startswith("79"))
    streets = (pair for row in rows for pair in zip(STREETS, row, strict=True))
    letters = Counter((street, letter) for street, text in streets for letter in text if letter in "fkcbr")
    table = table_of(tmp_path / "month.txt")
    assert Counter((street, LETTERS[action]) for street, action in records(table, "phase, action")) == letters
    assert (table.hands, table.totals.dropped) == (sum(line.count("/") == 4 for line in lines), 0)
    assert table.totals.quits > 10


def test_quits_are_not_folds_and_dropped_hands_are_counted(cli, data, tmp_path):
    text = (data / "formats/irc/limit.txt").read_text("utf-8")
    whole = cli.json("mine", "actions", data / "formats/irc/limit.txt")
    assert whole["actions"]["preflop"] == {"fold": 3, "check": 1, "call": 3, "bet": 0, "raise": 1}
    assert (whole["hands"], whole["quits"], whole["all_in"]["flop"]["call"]) == (3, 1, 1)
    (tmp_path / "cut.txt").write_text(edited(text, ("cy_       800000300", "")))
    cli.text("mine", "prepare", tmp_path / "cut.txt", "--out", tmp_path / "cut.parquet")
    raw, again = (cli.json("mine", "actions", tmp_path / name) for name in ("cut.txt", "cut.parquet"))
    assert (raw["hands"], raw["dropped"], raw["skipped"][0]["id"]) == (2, 1, "800000300")
    assert (again["hands"], again["dropped"], again["actions"]) == (2, 1, raw["actions"])


def test_a_raise_that_nobody_can_answer_counts_as_the_log_has_it(tmp_path, table_of):
    (tmp_path / "hand.txt").write_text(
        "800000100 1 1 2 2/20 2/40 2/80 2/120 4c Qh 5c Jh 2d\n"
        "Ann 800000100 2 1 Bc b b bA 50 50 100 Ac Ad\n"
        "Bo 800000100 2 2 Bk c c r 900 70 20 6s Js\n"
    )
    assert records(table_of(tmp_path / "hand.txt"), "action, allins")[-2:] == [("bet", 0), ("raise", 1)]


def test_the_state_is_that_before_the_action(table_of):
    hand = made_hand("raise 0.6, fold, call, check, bet 0.8, all-in, call", (20, 9, 3), blinds="0.1/0.2")
    table = table_of(hands=[replace(hand, hero=2)])
    columns = "player, pot, to_call, stack, effective_stack, behind, raises, initiative, previous, amount"
    assert records(table, columns) == [
        ("BTN", 0.3, 0.2, 20, 9, 2, 0, False, None, 0.6),
        ("SB", 0.9, 0.5, 8.9, 8.9, 1, 1, False, None, None),
        ("BB", 0.9, 0.4, 2.8, 2.8, 0, 1, False, None, 0.6),
        ("BB", 1.3, 0, 2.4, 2.4, 1, 0, False, "call", None),
        ("BTN", 1.3, 0, 19.4, 2.4, 0, 0, True, "raise", 0.8),
        ("BB", 2.1, 0.8, 2.4, 2.4, 1, 1, False, "check", 2.4),
        ("BTN", 4.5, 1.6, 18.6, 1.6, 0, 2, True, "bet", 2.4),
    ]
    last = records(table, "board, card4val, made, potsize, earlier_raises, hero, all_in, acted, net")[-2]
    assert last == ("2h7s9h", None, "overpair", 1.3, 1, True, True, True, 3.1)


def test_the_last_player_with_chips_matches_only_a_short_blind(table_of):
    hand = made_hand("fold, call", (50, 50, 3), blinds="2/4")
    assert records(table_of(hands=[hand]), "to_call") == [(4,), (1,)]


def test_every_format_gives_a_row_for_each_move(data, table_of):
    paths = [data / "formats", data / "cases", data / "rules"]
    expected = []
    for hand in tf.read_hands(*paths).hands:
        engine, quits = Table(hand.setup), [at for at, word in hand.logged_as if word == "quit"]
        for at, move in enumerate(hand.moves):
            stack = None if hand.unknown_stacks else engine.stacks[move.seat] / hand.setup.scale
            if at not in quits:
                who = (hand.id, hand.players[move.seat].name, engine.live)
                owed = engine.level - engine.bets[move.seat]
                price = engine.to_call if move.seat == engine.actor else min(owed, engine.stacks[move.seat])
                money = (engine.pot / hand.setup.scale, price / hand.setup.scale, stack)
                expected.append((who, money, hand.unknown_amounts))
            engine.replay(move)
    found = records(table_of(*paths), "hand_id, player, activeplayers, pot, to_call, stack")
    assert len(found) > 300
    for row, (who, money, lost) in zip(found, expected, strict=True):
        assert row[:3] == who
        assert row[3:] == money or (lost and row[3:] == (None, None, None))


def test_the_first_version_still_reads(cli, data, table_of):
    old, new = table_of(data / "mining/actions-v1.parquet"), table_of(data / "formats/irc/limit.txt")
    assert (records(old, "*"), old.totals) == (records(new, "*"), new.totals)


def test_a_column_name_that_is_no_text_is_refused(cli, data, tmp_path):
    content = (data / "mining/actions-v1.parquet").read_bytes()
    (tmp_path / "a.parquet").write_bytes(content.replace(b"hand2suit", b"hand\xe6suit", 1))
    assert "is damaged" in cli.error("mine", "actions", tmp_path / "a.parquet")


def test_tables_and_hands_can_be_mixed(cli, data, prepared, tmp_path):
    irc = data / "formats/irc/limit.txt"
    assert cli.json("mine", "actions", prepared.parent)["hands"] == 400
    result = cli.run("mine", "actions", prepared, irc, data / "mining/actions-v1.parquet", "--json")
    mixed = json.loads(result.stdout)
    assert (mixed["hands"], mixed["repeats"], mixed["quits"]) == (406, 3, 2)
    assert "3 hands are copies" in result.stderr
    for file in (irc, prepared):
        shutil.copy(file, tmp_path)
    beside = cli.json("mine", "actions", tmp_path)
    assert (beside["hands"], "Parquet" in beside["skipped"][0]["reason"]) == (3, True)


def test_a_copy_is_told_by_its_cards_where_the_log_has_them_all(table_of):
    dealt, other = (made_hand("fold", (9, 9), holes=(hole, "AcAd")) for hole in ("7c2d", "8c2d"))
    assert table_of(hands=[dealt, other]).repeats == 0
    assert table_of(hands=[replace(dealt, hero=0), replace(dealt, hero=1)]).repeats == 1


def test_the_store_is_the_default(cli, data, tmp_path):
    irc, db = data / "formats/irc/limit.txt", tmp_path / "hands.sqlite"
    cli.text("import", irc, "--db", db)
    assert cli.json("mine", "actions", "--db", db)["actions"] == cli.json("mine", "actions", irc)["actions"]


def test_a_condition_chooses_rows_and_can_be_prepared(cli, prepared, played, tmp_path):
    flops = sum(any(move.street == 1 for move in hand.moves) for hand in played)
    cli.text(
        "mine", "prepare", prepared, "--where", "phase = 'flop' -- only", "--out", tmp_path / "f.parquet"
    )
    found = cli.json("mine", "actions", tmp_path / "f.parquet")
    assert (found["hands"], sum(found["actions"]["turn"].values())) == (flops, 0)
    assert "no action meets" in cli.error("mine", "actions", prepared, "--where", "players = 9")
    assert "phaze" in cli.error("mine", "actions", prepared, "--where", "phaze = 'flop'")
    assert "cannot be worked out" in cli.error("mine", "actions", prepared, "--where", "player::INT > 1")
    assert "not true or false" in cli.error("mine", "actions", prepared, "--where", "pot")


def test_unusable_tables_are_named(cli, data, prepared, tmp_path, monkeypatch):
    (tmp_path / "cut.parquet").write_bytes(prepared.read_bytes()[:3000])
    assert "cut.parquet is damaged or cut off" in cli.error("mine", "actions", tmp_path / "cut.parquet")
    duckdb.connect().sql("SELECT 1").write_parquet(str(tmp_path / "other.parquet"))
    assert "not an action table" in cli.error("mine", "actions", tmp_path / "other.parquet")
    (tmp_path / "empty.txt").touch()
    assert "the file is empty" in cli.error("mine", "actions", tmp_path / "empty.txt")
    assert "no hands to mine" in cli.error("mine", "actions", data / "formats/summary.txt")
    assert "cannot read" in cli.error("mine", "actions", tmp_path / "absent")
    assert "already there" in cli.error("mine", "prepare", prepared, "--out", tmp_path / "cut.parquet")
    assert "also uses it" in cli.error("mine", "prepare", prepared, "--out", prepared, "--force")
    monkeypatch.setattr(parquet, "VERSION", 0)
    assert "version 1, not 0" in cli.error("mine", "actions", prepared)


def test_an_executor_gives_the_same_table(data, tmp_path, table_of, monkeypatch):
    whole = records(table_of(data / "formats"), "*")
    monkeypatch.setattr(batches, "_BATCH_HANDS", 3)
    monkeypatch.setattr("tankfold.mining.table._PART_BYTES", 1000)
    with ThreadPoolExecutor(3) as executor:
        assert tf.prepare_actions(data / "formats", out=tmp_path / "a.parquet", executor=executor) == len(
            whole
        )
    assert records(table_of(tmp_path / "a.parquet"), "*") == whole


def test_hands_are_taken_as_they_are_needed(played):
    source = iter(played * 100)
    assert sum(batch.hands for batch in islice(batches.tabulate(source, 1, None, are_many=True), 1)) < 1000
    assert len(list(source)) > 39_000


def test_the_manual_and_the_command_name_every_column(cli):
    page = (Path(__file__).parents[2] / "docs/mining.md").read_text("utf-8")
    names = [column["name"] for column in cli.json("mine", "columns")["columns"]]
    assert names == [column.name for column in COLUMNS]
    assert [name for name in names if f"`{name}`" not in page and not re.match(r"(card|hand)\d", name)] == []
