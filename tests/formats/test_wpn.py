from datetime import datetime
from unittest.mock import Mock

import pytest
from logs import nets
from site_samples import sample, tally

from tankfold.formats.wpn import old as old_format
from tankfold.game.tournament import Tournament

OLD_CASH = {"Ann": -5, "Bob": -0.5, "Cy": 4.75}


def old_cash(*changes):
    return sample("wpn/old-cash", *changes)


@pytest.mark.parametrize("fee", [". JP fee 0.25", ""])
def test_the_jackpot_fee_is_rake_whether_printed_or_not(reader, fee):
    hand = reader.one(old_cash((". JP fee 0.25", fee)))
    assert (hand.id, hand.site, nets(hand), hand.rake) == ("600000001", "wpn", OLD_CASH, 75)
    assert (hand.currency, hand.table_size, hand.setup.limit, hand.tournament) == ("USD", 6, "no-limit", None)
    assert (hand.players[hand.hero].name, hand.time) == ("Ann", datetime(2016, 8, 2, 9, 5, 4))


def test_play_money_has_no_currency(reader):
    assert reader.one(old_cash(("Vesperite", "PM Vesperite"))).currency == ""


def test_fixed_limit_is_told_by_its_stakes(reader):
    changes = ("0.50/1", "1/2"), ("(4)", "(1)"), ("(7)", "(1)"), ("9.75", "3.75"), ("Bets: 5", "Bets: 2")
    hand = reader.one(old_cash(*changes))
    assert (hand.setup.limit, hand.setup.bet_sizes, nets(hand)["Cy"]) == ("fixed-limit", (100, 200), 1.75)


def test_a_blank_name_is_the_player_whom_the_summary_lacks(reader):
    assert nets(reader.one(old_cash(("Player Cy", "Player "), ("to Cy", "to")))) == OLD_CASH


def test_the_summary_is_searched_for_a_blank_name_only_once(reader, monkeypatch):
    monkeypatch.setattr(old_format, "_RESULT", pattern := Mock(wraps=old_format._RESULT))
    text = old_cash(("Player Cy", "Player "), ("to Cy", "to"))
    reader.one(text)
    assert text.count("Player  ") > 2
    assert pattern.fullmatch.call_count < 2 * len(text.splitlines())


@pytest.mark.parametrize("name", ["((?!))", "a: b", "Bob folds", "Player Bob", "x (1)."])
@pytest.mark.parametrize(("file", "net"), [("old-cash", -5), ("new-tournament", -90)])
def test_odd_names(reader, file, net, name):
    assert nets(reader.one(sample(f"wpn/{file}", ("Ann", name))))[name] == net


def test_an_old_tournament_takes_its_number_from_the_file(reader):
    reader.path = reader.path.with_name("HH20160914 T7700002-G31.txt")
    hand = reader.one(sample("wpn/old-tournament").encode("utf-16") + b"\0")
    assert (nets(hand), hand.currency) == ({"Ann": 760, "Bob": -900, "Cy": 140}, "")
    assert hand.tournament == Tournament(id="7700002", buy_in=0, table_number=18)
    assert hand.setup.big_blind == 100


def test_an_ante_can_be_called_allin(reader):
    text = sample(
        "wpn/old-tournament",
        ("Cy (70)", "Cy (10)"),
        ("Player Cy allin (60)\n", ""),
        ("Cy ante", "Cy allin"),
        ("1870", "1810"),
        ("1660", "1780"),
        ("210", "30"),
    )
    assert nets(reader.one(text)) == {"Ann": 880, "Bob": -900, "Cy": 20}


def test_a_new_hand_run_twice(reader):
    hand = reader.one(sample("wpn/new-cash"))
    assert (nets(hand), hand.rake, len(hand.boards)) == ({"Ann": -1, "Bob": -1, "Cy": -1}, 300, 2)
    assert (hand.currency, hand.table, hand.table_size) == ("USD", "Fort Vesper", 6)


def test_the_cap_shows_when_it_is_reached(reader):
    changes = (
        ("($40.00)", "($90.00)"),
        ("bets $37.00 and is all-in", "caps $37.00"),
        ("calls $37", "caps $37"),
    )
    hand = reader.one(sample("wpn/new-cash", *changes))
    assert (hand.setup.cap, nets(hand)["Bob"]) == (4000, -1)


@pytest.mark.parametrize(("post", "lost"), [("posts $1.00", 1), ("posts dead $1.50", 1.5)])
def test_new_posts(reader, post, lost):
    changes = ("*** HOLE", f"Di {post}\n*** HOLE"), ("Ann raises", "Di folds\nAnn raises")
    hand = reader.one(sample("wpn/new-cash", *changes, ("$2.76", f"${2.76 + lost:.2f}")))
    assert nets(hand)["Di"] == -lost


def test_a_new_tournament(reader):
    hand = reader.one(sample("wpn/new-tournament"))
    assert (nets(hand), hand.setup.scale, hand.currency) == ({"Ann": -90, "Bob": 780, "Cy": -690}, 1, "")
    assert hand.tournament == Tournament(id="7700001", level="10", table_number=9)
    assert hand.time == datetime(2022, 7, 11, 1, 11, 44)


def test_both_formats_in_one_file(reader):
    hands = reader.items(old_cash() + sample("wpn/new-cash") + sample("wpn/old-tournament"))
    assert [hand.id for hand in hands] == ["600000001", "600000003", "600000002"]


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("old-cash", "(Hold'em)", "(Omaha HiLow)", "not Texas hold'em"),
        ("new-cash", "Holdem", "Omaha H/L", "not Texas hold'em"),
        ("new-cash", "Holdem", "Six Plus Holdem", "not Texas hold'em"),
        ("old-cash", "------ Summary ------", "", "cut off"),
        ("old-cash", "Rake 0.50", "Rake 0.40", "total pot"),
        ("new-tournament", "won 1470", "won 1400", "does not add up"),
        ("new-tournament", "Cy folds", "Ed folds", "has no seat"),
    ],
)
def test_a_faulty_hand_is_skipped_with_its_cause(reader, file, old, new, cause):
    assert cause in reader.refusal(sample(f"wpn/{file}", (old, new))).reason


def test_real_files(corpus):
    causes = {"cancelled": 1, "without a name": 1, "total pot": 1}
    assert tally(corpus, "wpn", causes) == (106, causes, 62)


def test_a_short_blind_cannot_be_above_the_stakes_and_yet_be_raised_below(reader):
    assert reader.refusal(sample("wpn/old-tournament", ("allin (60)", "allin (5000)"))).rule == "illegal-bet"
