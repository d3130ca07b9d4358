"""The IRC Poker Database: a month's files, and bets recovered from totals."""

import gzip
import json
import random
import re
from collections import Counter
from dataclasses import replace
from datetime import datetime

import pytest
from archives import tarred, zipped
from logs import edited, nets
from random_hands import BOARD_CARDS, play_out

from tankfold.cards.card import NAMES
from tankfold.cards.evaluator import evaluate
from tankfold.formats.irc import month
from tankfold.formats.reading import Skipped, cut, read_entry, scan
from tankfold.game.setup import Setup

LIMIT_NETS = [
    {"Ann": -5, "Bo": 118, "cy_": -90, "|Di|": -23},
    {"Ann": 0, "Bo": 10, "cy_": -10},
    {"Ann": -10, "Bo": 0, "cy_": 10},
]
LETTERS = {"fold": "f", "check": "k", "call": "c", "bet": "b", "raise": "r"}


@pytest.fixture(scope="module")
def limit(data):
    return (data / "formats/irc/limit.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def no_limit(data):
    return (data / "formats/irc/no-limit.txt").read_text("utf-8")


def files(text, channel="holdem", end="\n"):
    """The lines, sorted into a month's files."""
    month = {}
    for line in text.splitlines():
        first = line.split()[0]
        name = f"pdb/pdb.{first}" if not first.isdigit() else "hdb" if "/" in line else "hroster"
        path = f"{channel}/199505/{name}"
        month[path] = month.get(path, b"") + (line + end).encode()
    return month


def moves(hand):
    return [f"{hand.players[move.seat].name} {move.action.text()}" for move in hand.moves]


def test_a_limit_month(limit, reader):
    hands = first, walk, one_blind = reader.items(tarred(files(limit)))
    assert [nets(hand) for hand in hands] == LIMIT_NETS
    assert (first.id, first.site, first.table) == ("800000100", "irc", "holdem")
    assert (first.time, first.setup.limit) == (datetime(1995, 5, 9, 6, 15), "fixed-limit")
    assert moves(first)[-7:-2] == ["Bo call", "Bo check", "cy_ bet 20", "Bo raise 40", "cy_ call"]
    assert moves(walk) == ["Ann fold", "cy_ fold"]
    assert [post.kind for post in one_blind.setup.posts] == ["big-blind"]
    assert not any(hand.unknown_amounts or hand.tournament for hand in hands)


def test_a_no_limit_month(no_limit, reader):
    first, all_in = reader.items(no_limit)
    assert (first.setup.limit, first.setup.small_blind, first.setup.big_blind) == ("no-limit", 10, 20)
    assert moves(first)[1:5] == ["Ann fold", "Bo raise 90", "Cy call", "Bo bet 120"]
    assert first.unknown_amounts == (0,)
    assert nets(all_in) == {"Ann": 380, "Bo": -490, "Cy": 110}
    assert all_in.unknown_amounts == (0, 1)


def test_blinds_that_nothing_shows_are_not_taken_for_known(no_limit, reader):
    hand = reader.one("\n".join(line for line in no_limit.splitlines() if "810000200" in line))
    assert hand.unknown_amounts == tuple(range(len(hand.moves)))


def test_months_in_any_order_and_packing(limit, no_limit, reader, tmp_path):
    first, second = files(limit, end="\r\n"), files(no_limit, "nolimit")
    hands = reader.items(tarred(first)) + reader.items(tarred(second))
    backwards = dict(reversed(first.items()))
    inner = {"a.tgz": gzip.compress(tarred(backwards)), "b.tgz": gzip.compress(tarred(second))}
    for packed in (tarred(backwards | second), zipped(first | second), tarred(inner), zipped(inner)):
        assert reader.items(packed) == hands
    for name, content in (first | second).items():
        path = tmp_path / "unpacked" / name.replace("|", "_")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    assert list(scan([tmp_path / "unpacked"])) == hands
    assert list(scan(sorted(filter(lambda p: p.is_file(), tmp_path.glob("unpacked/**/*"))))) == hands


def test_a_missing_file_costs_only_the_hands_that_need_it(limit, reader):
    def without(name):
        return reader.items(tarred({path: text for path, text in files(limit).items() if name not in path}))

    lost, *others = without("|Di|")
    assert (lost.id, lost.line, lost.file[-4:]) == ("800000100", 1, "/hdb")
    assert "'|Di|' has no line" in lost.reason
    assert [nets(hand) for hand in others] == LIMIT_NETS[1:]
    assert [nets(hand) for hand in without("hroster")] == LIMIT_NETS
    assert ["list of hands" in item.reason for item in without("hdb")] == [True]
    assert ["players' files" in item.reason for item in without("pdb")] == [True]


def test_hands_that_share_a_timestamp(limit, reader):
    hands = reader.items(tarred(files(edited(limit, ("800000300", "800000200")))))
    assert [nets(hand) for hand in hands] == LIMIT_NETS


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("3/88", "3/89", "do not fit"),
        ("300   90", "300   80", "do not fit"),
        ("90  208", "90  209", "does not add up"),
        ("Kh Ks", "4h 5s", "wrong hand"),
        ("Ac Kc", "Ac Kd", "duplicate card"),
        ("4  3 r ", "4  2 r ", "same position"),
        ("kr ", "kx ", "damaged"),
        ("800000100   1 ", "800000100   x ", "hdb is missing or damaged"),
    ],
)
def test_a_damaged_hand_costs_only_itself(limit, reader, old, new, cause):
    items = reader.items(tarred(files(edited(limit, (old, new)))))
    assert [(item.id, cause in item.reason) for item in items if isinstance(item, Skipped)] == [
        ("800000100", True)
    ]
    assert len(items) == 3


def test_other_games(limit, reader):
    omaha = files(re.sub(r"(?m)^(\D.* \w[cdhs] \w[cdhs])$", r"\1 5c 6c", limit), "games")
    stud = files(re.sub(r"(?m)^(\d+ .*?) (\d/\d+)", r"\1 2/4 \2", limit), "games")
    unshown = files(re.sub(r"(?m)^.*800000100.*\n", "", limit), "omahahi")
    for other in (omaha, stud, unshown):
        assert "not Texas hold'em" in reader.refusal(tarred(other)).reason


def test_a_month_may_be_only_so_large(limit, no_limit, reader, monkeypatch):
    monkeypatch.setattr(month, "MAX_MONTH_BYTES", 1800)
    large, *hands = reader.items(tarred(files(limit) | files(no_limit, "nolimit")))
    assert "limit of 1,800 bytes" in large.reason
    assert [hand.id for hand in hands] == ["810000100", "810000200"]


def record(rng, stamp, names, stacks, big, limit):
    """A random hand from the engine: its lines, its moves and its nets. The names are by position."""
    count = len(names)
    names, stacks = names[2:] + names[:2], stacks[2:] + stacks[:2]
    setup = Setup.standard(stacks, (big // 2, big), limit=limit)
    table = play_out(rng, replace(setup, button=(count - 3) % count, raise_on_top=True))
    deck, showdown = rng.sample(range(52), 52), sum(table.in_hand) > 1
    board = deck[-5:][: 5 if showdown else BOARD_CARDS[table.street]]
    holes = [deck[2 * seat : 2 * seat + 2] for seat in range(count)]
    result = table.settle([[evaluate(hole + board) for hole in holes]] if showdown else [])
    letters, bets = [[""] * 4 for _ in names], [Counter() for _ in range(4)]
    for seat, _, chips in setup.paid_posts:
        letters[seat][0], bets[0][seat] = "B" + "A" * (chips == stacks[seat]), chips
    for seat, street, action, all_in in table.moves:
        letters[seat][street] += LETTERS[action.kind] + "A" * all_in
        bets[street][seat] = action.to or bets[street][seat]
    pots = [sum(street.total() for street in bets[:end]) for end in range(1, 5)]
    stated = " ".join(f"2/{pot}" if at < table.street or at == 3 else "0/0" for at, pot in enumerate(pots))
    lines = [f"{stamp} 1 1 {count} {stated} {' '.join(NAMES[card] for card in board)}"]
    lines.append(f"{stamp} {count} {' '.join(sorted(names))}")
    for seat, name in enumerate(names):
        actions, back = " ".join(text or "-" for text in letters[seat]), result.returned[seat]
        cards = " ".join(NAMES[card] for card in holes[seat]) if showdown and table.in_hand[seat] else ""
        money = f"{stacks[seat]} {result.paid[seat] + back} {result.won[seat] + back}"
        lines.append(f"{name} {stamp} {count} {(seat + 2) % count + 1} {actions} {money} {cards}")
    return lines, table.moves, dict(zip(names, result.net, strict=True))


def recovered(reader, records, channel):
    """The hands as read, after comparing them with the true ones."""
    text = "\n".join(line for lines, _, _ in records for line in lines)
    hands = reader.items(tarred(files(text, channel)))
    for hand, (lines, true_moves, true_nets) in zip(hands, records, strict=True):
        assert not isinstance(hand, Skipped), (hand, lines)
        assert nets(hand) == true_nets
        for at, (move, true) in enumerate(zip(hand.moves, true_moves, strict=True)):
            unknown = at in hand.unknown_amounts
            assert move == (true._replace(action=move.action) if unknown else true), lines
            assert move.action.kind == true.action.kind
    return hands


@pytest.mark.parametrize(
    ("limit", "big"), [("no-limit", 10), ("pot-limit", 20), ("fixed-limit", 20), ("fixed-limit", 50)]
)
def test_every_amount_is_the_true_one_or_marked(reader, limit, big):
    rng, records = random.Random(big), []
    for stamp in range(900_000_000, 900_000_200):
        names = list("ABCDEFGHI"[: rng.choice([2, 3, 3, 4, 6, 9])])
        stacks = [rng.randint(big + 1, big * rng.choice([8, 100, 1000])) for _ in names]
        records.append(record(rng, stamp, names, stacks, big, limit))
    hands = recovered(reader, records, "unnamed")
    assert {(hand.setup.limit, hand.setup.big_blind, hand.tournament) for hand in hands} == {
        (limit, big, None)
    }
    marked = sum(len(hand.unknown_amounts) for hand in hands) / sum(len(hand.moves) for hand in hands)
    assert marked == 0 if limit == "fixed-limit" else 0 < marked < 0.25


@pytest.mark.parametrize("channel", ["tourney", "unnamed"])
def test_tournaments_with_rising_blinds(reader, channel):
    rng, records, truths = random.Random(channel), [], []
    while len(records) < 120:
        stacks, start = dict.fromkeys("ABCDEF", 2000), len(records)
        while len(stacks) > 1:
            stamp, big = 900_000_000 + len(records), 10 * 2 ** ((len(records) - start) // 4)
            records.append(record(rng, stamp, list(stacks), list(stacks.values()), big, "no-limit"))
            truths.append((str(900_000_000 + start), big))
            first, *others = [(name, chips + records[-1][2][name]) for name, chips in stacks.items()]
            stacks = {name: chips for name, chips in (*others, first) if chips}
    for hand, (tournament, big) in zip(recovered(reader, records, channel), truths, strict=True):
        assert hand.tournament.id == tournament
        assert hand.setup.big_blind == big or hand.unknown_amounts or not hand.moves


def test_the_sample_hand_of_the_paper(corpus, reader):
    paper = (corpus / "papers/001_10154bac505803cb.txt").read_text("utf-8").replace("bm k", "bmk")
    hand = reader.one(tarred(files("\n".join(re.findall(r"(?m)^(?:\S+\t)?820483415\t.*", paper)))))
    assert (hand.setup.limit, sorted(hand.net)) == ("no-limit", [-210, -10, -5, 0, 0, 225])
    sizes = [move.action.to for move in hand.moves if move.action.is_aggressive]
    assert (sizes[:3], sizes[4], hand.unknown_amounts) == ([30, 30, 50], 100, (len(hand.moves) - 3,))


def test_the_real_month(corpus):
    """Every hand is cut out. Every twentieth is replayed, and all with an all-in or a kicked blind."""
    expected = json.loads((corpus / "hands/expected.json").read_text("utf-8"))["irc/holdem.199504.tgz"]
    entries = list(cut([corpus / "hands/irc"]))
    assert [entry.block.id for entry in entries] == list(expected)
    odd = re.compile(r"[Bbcr]A|BKQ")
    chosen = [
        entry
        for at, entry in enumerate(entries)
        if at % 20 == 0 or any(odd.search(text, 10) for _, text in entry.block.lines[3:])
    ]
    hands = list(map(read_entry, chosen))
    assert (len(entries), [hand for hand in hands if isinstance(hand, Skipped)]) == (27_541, [])
    assert [nets(hand) for hand in hands] == [expected[hand.id] for hand in hands]
    assert {(hand.setup.limit, hand.setup.bet_sizes) for hand in hands} == {("fixed-limit", (10, 20))}


def test_play_on_a_street_that_was_not_dealt(data, reader):
    month = (data / "formats" / "irc" / "no-limit.txt").read_text("utf-8")
    first, second = reader.items(month.replace("Jd 7c 2h 9s 3d", "Jd 7c 2h 9s"))
    assert (first.rule, first.reason) == ("board", "there is play on the river, but it was not dealt")
    assert second == reader.items(month)[1]
