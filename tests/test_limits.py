"""Input just beyond a documented limit is refused, with a message that names the limit.

Limits that need more to reach than a command and a file are tested with their subjects.
"""

import gzip
import io
import json
import os
import shlex
import shutil
import struct
import zlib
from zipfile import ZipFile

import pytest
from PIL import Image

from tankfold.formats.reading import Skipped, scan

SPOT = {"oop_range": "AA", "ip_range": "KK", "board": "2c3d7h9sJd", "pot": 1, "stack": 9}
SOLVE = "solve --oop AA --ip KK --board 2c3d7h9sJd --pot 1"


def times(count, word, between=" "):
    return between.join([word] * count)


def png(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT") + chunk(b"IEND")


# A command, and the words of its refusal.
TYPED = [
    (f"equity AA KK --board '{'2c3d4h':1001}'", "1,000"),
    (f"equity {times(33_334, 'AA', ',')} KK", "100,000"),
    (f"equity {times(11, 'random')}", "2 to 10"),
    ("equity AA KK --trials 10000000001", "10,000,000,000"),
    ("starting-hands --opponents 10", "1 to 9"),
    ("outs AhKh --board 2h3h9c --pot 1000000000001 --to-call 1", "1,000,000,000,000"),
    (f"icm --stacks {times(1001, '5', '/')} --payouts 1", "1,000 stacks"),
    (f"icm --stacks 5/5 --payouts {times(1001, '5', '/')}", "1,000 prizes"),
    (f"pushfold --stacks {times(11, '9', '/')} --blinds 1/2", "2 to 10"),
    (f"advise '{'AhKh | stacks 9,9 | blinds 1/2':100001}'", "100,000"),
    ("advise AhKh --stacks 9,9 --blinds 1/2 --budget 1000001", "1,000,000"),
    (f"{SOLVE} --stack 100001 --bet allin", "100,000"),
    (f"{SOLVE} --stack 9 --max-iterations 100001", "100,000"),
    (f"{SOLVE} --stack 9 --bet {','.join(map(str, range(10, 61)))}", "limit of 50"),
    ("match call fold --hands 1000000000001", "1,000,000,000,000"),
    ("match call fold --stack 100001", "100,000"),
    ("match call fold --session 1000001", "1,000,000"),
    (f"match {times(11, 'call')}", "2 to 10"),
    (f"match {times(33, 'call')} --round-robin", "32"),
    ("sng call fold --games 10000000001", "10,000,000,000"),
    ("sng call fold --stack 1000000000001", "1,000,000,000,000"),
    (f"sng call fold --blinds {times(65, '1/2', ',')}", "64"),
    ("sng call fold --double-every 10001", "10,000"),
    ("play call --hands 100001", "100,000"),
    ("cases play call --max-cases 10000001", "10,000,000"),
    ("cfr kuhn --iterations 1000000000001", "1,000,000,000,000"),
    ("tictactoe solve 21", "20"),
    ("tictactoe play 8 --method divide", "7 x 7"),
    ("rules generate --size 20001", "to 20000"),
    ("rules generate --tables 10001", "to 10000"),
    ("serve --port 0 --max-clients 10001", "10,000"),
    ("serve --port 0 --idle 86401", "86,400"),
    ("mine itemsets " + " ".join(f"--attribute 'a{n}: pot > {n}'" for n in range(63)), "1 to 62"),
]

# A command, the file that it names, the file's content or its size in bytes, and the words of the refusal.
FILES = [
    ("read", "hands.txt", 2**36 + 1, "68,719,476,736"),
    ("match call", "bot.py:act", 10**7 + 1, "10,000,000"),
    ("cfr", "game.py:Game", 10**7 + 1, "10,000,000"),
    ("solve", "spot.json", 20_000_001, "20,000,000"),
    ("solve", "spot.json", json.dumps(SPOT | {"locks": [{}] * 1001}), "1,000"),
    ("solve-flops --oop AA --ip KK --pot 1 --stack 9 --flops", "flops.txt", 10**6 + 1, "1,000,000"),
    ("rules check", "a.rgp", 20_000_001, "20,000,000"),
    ("rules check", "a.rgp", "#\n" * 1_000_001, "1,000,000"),
    ("rules check", "a.rgp", f"Fold; {'(' * 51}AA{')' * 51}", "limit of 50"),
    ("mine itemsets --attributes", "own.txt", 2**20 + 1, "1,048,576"),
    ("mine ranges --stacks 9,9 --blinds 1/2 --actions call --model", "model.json", 10**7 + 1, "10,000,000"),
    ("scan", "table.png", (200 << 20) + 1, "200 MB"),
    ("scan", "table.png", png(30_001, 1), "30,000 a side"),
    ("scan", "table.png", png(6001, 6000), "36,000,000"),
    ("layout import", "map.tm", (16 << 20) + 1, "16,777,216"),
    ("layout check", "mine.toml", 2**20 + 1, "1,048,576"),
]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("command", "words"), TYPED, ids=[command[:50] for command, _ in TYPED])
def test_what_is_typed(cli, command, words):
    assert words in cli.error(*shlex.split(command))


@pytest.mark.parametrize(
    ("command", "name", "content", "words"), FILES, ids=[f"{r[0]} {r[3]}" for r in FILES]
)
def test_files(cli, tmp_path, command, name, content, words):
    file = tmp_path / name.partition(":")[0]
    if isinstance(content, int):
        if os.name == "nt" and content > 2**30:
            pytest.skip("the file would really take that room")
        file.touch()
        os.truncate(file, content)
    else:
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    assert words in cli.error(*command.split(), name)


@pytest.mark.parametrize(
    ("command", "count", "words"),
    [("layout create mine", 21, "at most 20"), ("layout sweep pokerstars", 501, "at most 500")],
)
def test_numbers_of_screenshots(cli, tmp_path, command, count, words):
    for number in range(count):
        Image.new("RGB", (100, 100)).save(tmp_path / f"{number}.png")
    assert words in cli.error(*command.split(), tmp_path)


def test_a_review_of_stored_hands(cli, data, tmp_path):
    db = shutil.copy(data / "store" / "v1.sqlite", tmp_path)
    assert "1 to 100,000 hands" in cli.error("review", "--last", 100_001, "--db", db)


def test_the_number_of_rules(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("tankfold.expert.source.MAX_LINES", 111)
    (tmp_path / "a.rgp").write_text("Fold; AA\n" * 112)
    assert "more rules than the limit of 111" in cli.error("rules", "check", "a.rgp")


def test_included_rule_files(cli, tmp_path):
    for number in range(200):
        (tmp_path / f"{number}.rgp").write_text("Fold; AA\n")
    (tmp_path / "all.rgp").write_text("".join(f"Include: {number}.rgp\n" for number in range(200)))
    assert "limit of 200" in cli.error("rules", "check", "all.rgp")


def packed_zip(text):
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("hands.txt", text * 200)
    return gzip.compress(stream.getvalue())


@pytest.mark.parametrize(
    ("limit", "sample", "pack"),
    [
        ("sources.MAX_INNER_ZIP_BYTES", "summary.txt", packed_zip),
        ("pokerstars.MAX_SUMMARY_CHARS", "summary.txt", lambda text: text + b"a line of its list\n" * 9999),
        ("pokernow.MAX_LOG_CHARS", "pokernow/cash.csv", bytes),
    ],
)
def test_hand_histories_beyond_a_lowered_limit(data, tmp_path, monkeypatch, limit, sample, pack):
    (file := tmp_path / "hands").write_bytes(pack((data / "formats" / sample).read_bytes()))
    monkeypatch.setattr(f"tankfold.formats.{limit}", 111)
    (item,) = scan([file])
    assert isinstance(item, Skipped)
    assert "111" in item.reason
