import tomllib
from dataclasses import replace
from datetime import datetime

import pytest
from logs import edited, nets

from tankfold.formats.reading import Skipped
from tankfold.formats.writing import format_hand

FINAL = "finishing_stacks = [99.50, 37, 86.50, 67.50, 1199]"


@pytest.fixture
def cash(data):
    return (data / "formats" / "cash.phh").read_text("utf-8")


@pytest.fixture
def split_pot(data):
    return (data / "rules" / "odd-chip.phh").read_text("utf-8")


def test_a_hand_in_full(cash, reader):
    hand = reader.one(cash)
    assert nets(hand) == {"Corvo": 6.5, "p4": -32.5, "Dunlin": -1, "Ansel": -0.5, "Jörunn": 24.5}
    assert (hand.id, hand.site, hand.rake, hand.currency, hand.setup.scale) == (
        "A-17",
        "phh",
        300,
        "EUR",
        100,
    )
    assert (hand.time, hand.table_size, hand.setup.button) == (datetime(2024, 3, 9, 20, 15, 2), 6, 2)
    assert [post.kind for post in hand.setup.posts] == ["small-blind", "big-blind", "straddle", "live"]
    assert [(p.chair, str(p.hole)) for p in hand.players if p.showed] == [(5, "KsKh"), (3, "AsAh")]


def test_a_hand_pasted_from_a_forum(cash, reader):
    assert reader.one(f"Look:\n```toml\n{edited(cash, ('NT', 'nt'))}```\n") == reader.one(cash)


def test_results_come_from_the_engine(cash, reader):
    hand = reader.one(edited(cash, (FINAL, "")))
    assert (nets(hand)["Jörunn"], nets(hand)["Corvo"], hand.rake) == (26.5, 7.5, 0)


def test_winnings_give_the_rake(cash, reader):
    assert reader.one(edited(cash, (FINAL, "winnings = [0, 37, 39, 0, 0]"))) == reader.one(cash)


@pytest.mark.parametrize(
    ("final", "expected"),
    [("99, 100, 101", [0, 1]), ("99, 100.5, 100.5", [0.5, 0.5]), ("99, 100.50001, 100.49999", [0.5, 0.5])],
)
def test_the_files_own_odd_chip_stands(split_pot, reader, final, expected):
    result = nets(reader.one(edited(split_pot, ("99, 101, 100", final))))
    assert [result["p2"], result["p3"]] == expected


@pytest.mark.parametrize("final", ["99, 103, 98", "100, 100, 100", "99, 100, 100", "99, 101, 101"])
def test_other_finishing_stacks_are_refused(split_pot, reader, final):
    reason = reader.refusal(edited(split_pot, ("99, 101, 100", final))).reason
    assert "wrong hand" in reason or "does not add up" in reason


def test_one_who_declines_to_show_concedes(cash, reader):
    text = edited(cash, (FINAL, ""))
    assert nets(reader.one(edited(text, ("'p4 sm'", "'p4 sm ??Qd'")))) == nets(reader.one(text))
    assert "'p4' neither shows nor mucks" in reader.refusal(edited(text, ("'p4 sm',", ""))).reason


@pytest.mark.parametrize("seats", ["2, 2, 5, 6, 1", "2, 10, 5, 6, 1", "6, 5, 3, 2, 1"])
def test_seats_that_contradict_the_order_of_the_players_are_set_aside(cash, reader, seats):
    hand = reader.one(edited(cash, ("seats = [2, 3, 5, 6, 1]", f"seats = [{seats}]")))
    assert sorted(player.chair for player in hand.players) == [1, 2, 3, 4, 5]
    assert nets(hand) == nets(reader.one(format_hand(hand, to="ohh"))) == nets(reader.one(cash))


def test_the_venue_is_the_site(cash, reader):
    assert reader.one("venue = 'Full Tilt Poker'\n" + cash).site == "fulltilt"


def test_unknown_stacks_are_marked_and_change_no_net(cash, reader):
    text = edited(cash, ("80, 100, 1200", "inf, 100, inf"), (FINAL, "winnings = [0, 37, 39, 0, 0]"))
    hand = reader.one(text)
    assert hand.unknown_stacks
    assert nets(hand) == nets(reader.one(cash))
    assert "does not add up" in reader.refusal(edited(text, ("37, 39", "37, 49"))).reason


def test_untrimmed_antes_all_go_to_the_main_pot(data, reader):
    text = edited(
        (data / "rules" / "short-big-blind.phh").read_text("utf-8"),
        ("antes = [0, 0, 0]", "antes = [5, 5, 5]"),
        ("finishing_stacks", "_hidden"),
        ("p2 KsKh", "p2 9s9d"),
        ("p2 sm KsKh", "p2 sm -"),
    )
    assert nets(reader.one(text))["p2"] == 2
    assert nets(reader.one(edited(text, ("true", "false"))))["p2"] == 10


def test_one_bad_hand_among_many_costs_only_itself(cash, split_pot, reader):
    texts = [split_pot, cash.replace("min_bet = 1", "min_bet = = 1"), cash, cash[:300]]
    items = reader.items("".join(f"[{number}]\n{text}\n" for number, text in enumerate(texts, 1)))
    assert [(item.id, isinstance(item, Skipped)) for item in items] == [
        ("1", False),
        ("A-17", True),
        ("A-17", False),
        ("4", True),
    ]
    assert reader.path.read_text("utf-8").splitlines()[items[1].line - 1] == "min_bet = = 1"
    assert "cut off" in items[3].reason


def test_joined_files_are_separate_hands(cash, split_pot, reader):
    assert [item.id for item in reader.items(split_pot + cash + split_pot)] == ["hands", "A-17", "hands"]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("'NT'", "'PO'", 2, "variant 'PO' is not Texas hold'em"),
        ("'NT'", "'FT'", 2, "small_bet is missing"),
        ("min_bet = 1", "min_bet = 'one'", 5, "'one', which is not a number"),
        ("80, 100, 1200", "nan, 100, 1200", 6, "unknown amount"),
        ("80, 100, 1200", "1e400, 100, 1200", 6, "outside the limits"),
        ("80, 100, 1200", "0, 100, 1200", 2, "'Corvo' is dealt in without chips"),
        (", 'Dunlin'", "", 40, "players has 4 entries for 5 players"),
        ("p4 cbr 6", "p4 cbr 3", 14, "cannot raise to 3; legal: fold, call 2 or raise to between 4 and 100"),
        ("'p5 f'", "'p1 cc'", 15, "'Dunlin' is to act"),
        ("'p5 f'", "'p9 f'", 15, "action 'p9 f': not an action"),
        ("db Js", "db As", 2, "duplicate card: As"),
        ("p2 AsAh", "p2 AsAhKd", 9, "a hand has two cards"),
        ("37, 86.50", "17, 86.50", 2, "does not add up"),
        ("37, 86.50, 67.50", "37, 47.50, 106.50", 2, "wrong hand"),
        ("seat_count = 6", "x = " + "[" * 5000, 2, "not valid TOML"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_faulty_hand_is_skipped_with_its_cause(cash, reader, old, new, line, cause):
    skipped = reader.refusal(edited(cash, (old, new)))
    assert cause in skipped.reason
    assert skipped.line == line


@pytest.mark.parametrize(
    ("fields", "hour"),
    [
        ("time_zone = 'Europe/Berlin'", 19),
        ("time_zone = 'Europe/Berlin'\nvenue = 'PokerStars'", 14),
        ("venue = 'PokerStars'", 15),
        ("time_zone_abbreviation = 'ET'\nvenue = 'PokerStars'", 20),
        ("city = 'Reno'\nregion = 'Nevada'\ncountry = 'USA'\nvenue = 'PokerStars'", 20),
        ("time_zone = 'Europe'", 20),
        ("time_zone = '../Nowhere'", 20),
    ],
)
def test_a_time_is_put_on_the_sites_clock(cash, reader, fields, hour):
    assert reader.one(f"{fields}\n{cash}").time == datetime(2024, 3, 9, hour, 15, 2)


def test_we_state_the_zone_where_the_site_has_one(case, reader):
    hand = reader.one(case("big-blind-ante"))
    written = tomllib.loads(format_hand(hand))
    assert (written["time"], written["time_zone"]) == (hand.time.time(), "America/New_York")
    assert "time_zone" not in format_hand(replace(hand, site="888"))


def test_a_users_nested_array_is_no_new_hand(cash, reader):
    assert reader.one(f"{cash}_rows = [\n  [1],\n  [2]\n]\n") == reader.one(cash)
