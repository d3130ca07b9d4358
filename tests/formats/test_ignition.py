from collections import Counter
from datetime import datetime
from itertools import pairwise
from pathlib import Path

import pytest
from logs import edited, nets

from tankfold.formats.foreign import LANGUAGE
from tankfold.formats.reading import read_hands
from tankfold.game.tournament import Finish, Tournament

DATA = Path(__file__).parents[1] / "data"
CASH, OLD, TOURNAMENT, INFO = (
    (DATA / "formats" / "ignition" / f"{name}.txt").read_text("utf-8")
    for name in ("cash", "old-limit", "tournament", "table-info")
)
WALK = (DATA / "cases" / "ignition-walk.txt").read_text("utf-8")
CASH_NETS = {"Dealer": 11.5, "Small Blind": 11.85, "Big Blind": -25, "UTG": -0.35}


def test_a_cash_hand_with_a_dead_blind_a_side_pot_and_an_unstated_rake(reader):
    hand = reader.one(CASH)
    assert (nets(hand), hand.rake) == (CASH_NETS, 200)
    assert (hand.site, hand.id, hand.currency, hand.table) == ("ignition", "9000000101", "USD", "4410")
    assert (hand.players[hand.hero].name, hand.time) == ("Dealer", datetime(2024, 3, 9, 14, 2, 33))
    assert [(p.chair, str(p.hole), p.showed) for p in hand.players[:2]] == [
        (5, "8s4h", False),
        (1, "KdKc", True),
    ]
    assert [(post.kind, post.chips) for post in hand.setup.posts[2:]] == [("dead", 10), ("live", 25)]


def test_a_walk_in_zone_poker_even_with_an_empty_summary(reader):
    for text in (WALK, WALK.partition("Total Pot")[0]):
        hand = reader.one(text)
        assert (nets(hand), hand.rake) == ({"Dealer": 0, "Small Blind": -0.1, "Big Blind": 0.1, "UTG": 0}, 0)


def test_play_money_has_no_currency(reader):
    hand = reader.one(WALK.replace("$", ""))
    assert (hand.currency, nets(hand)["Big Blind"]) == ("", 0.1)


def test_old_logs_give_a_raise_as_its_total_and_may_not_mark_the_streets(reader):
    hand = reader.one(OLD)
    assert (nets(hand), hand.rake) == ({"Dealer": -6, "Small Blind": -1, "Big Blind": 6.5}, 50)
    assert hand.setup.limit == "fixed-limit"
    bare = edited(OLD, ("Card dealt to table [2c 7d 9h]\n", ""), ("Card dealt to table [Js]\n", ""))
    assert reader.one(bare) == hand


def test_a_tournament_hand_with_all_ins_for_the_ante_and_the_blind(reader):
    reader.path = reader.path.with_name(
        "HH20240309-200000 - 5150 - MTT - $5.000 ($2 Knockout) - $10-$1 - HOLDEM - NL -Tourney No.5150.txt"
    )
    hand = reader.one(TOURNAMENT)
    assert nets(hand) == {"UTG": -15, "Dealer": 545, "Small Blind": -240, "Big Blind": -290}
    assert ([p.chair for p in hand.players], hand.currency, hand.setup.big_blind) == ([2, 3, 4, 1], "", 400)
    assert hand.tournament == Tournament(
        id="5150",
        buy_in=8,
        bounty=2,
        fee=1,
        currency="USD",
        level="8",
        table_number=3,
        finishes=(Finish("UTG", 4), Finish("Big Blind", 3, 1018.5)),
    )


def test_a_ticket_and_a_renamed_file_leave_the_sums_unknown(reader):
    event = reader.one(
        edited(TOURNAMENT, ("Cash [$1,018.50]", "Tournament Ticket [Main - $9 Gtd]"))
    ).tournament
    assert (event.buy_in, event.finishes[1]) == (None, Finish("Big Blind", 3, None))


def test_the_table_info_gives_the_buy_in(reader):
    hand = reader.one(INFO)
    assert nets(hand) == {"Dealer": 20, "Big Blind": -20}
    assert (hand.tournament.id, hand.tournament.buy_in, hand.tournament.fee) == ("M-2024030901", 7, 0.7)
    assert [(str(p.hole), p.showed) for p in hand.players] == [("None", False), ("QdQc", True)]


@pytest.mark.parametrize(("file", "big_blind"), [("hands.txt", 25), ("RING - $0.10-$0.20 - HOLDEM.txt", 20)])
def test_a_short_big_blind_in_a_cash_game(file, big_blind, reader):
    reader.path = reader.path.with_name(file)
    changes = [("$22.80", "$0.15"), ("Big blind $0.25", "All-in $0.15"), ("$0.35", "$0.25")]
    hand = reader.one(edited(WALK, *changes))
    assert (hand.setup.big_blind, nets(hand)["Big Blind"]) == (big_blind, 0.1)


def test_a_lone_big_blind_wins_nothing(reader):
    changes = [
        ("Small Blind : Small Blind $0.10\n", ""),
        ("Hand result $0.35", "Return uncalled portion of bet $0.25"),
        ("Pot($0.35)", "Pot($0)"),
        ("$0.35 [", "["),
    ]
    assert set(reader.one(edited(WALK, *changes)).net) == {0}


def test_lines_that_the_client_repeats_count_once(reader):
    header, *lines = CASH.splitlines(keepends=True)
    assert reader.one(header + "".join(line * 3 for line in lines)) == reader.one(CASH)


def test_two_equal_side_pots_both_count(reader):
    line = "Dealer  [ME] : Hand result-Side pot $"
    assert nets(reader.one(edited(CASH, (f"{line}36.50\n", f"{line}18.25\n" * 2)))) == CASH_NETS


def test_hands_written_over_each_other(reader):
    items = reader.items(OLD[:400] + CASH + WALK.split("\n", 3)[3] + INFO)
    assert [item.id for item in items] == ["9000000102", "9000000101", "", "9000000104"]
    assert "cut off" in items[0].reason
    assert "first line is missing" in items[2].reason
    assert nets(items[1]) == CASH_NETS


def test_a_lost_first_line_after_a_cut_off_hand_is_reported_too(reader):
    cut, lost, _ = reader.items(CASH[: CASH.index("*** FLOP")] + WALK.split("\n", 1)[1] + INFO)
    assert "cut off" in cut.reason
    assert "first line is missing" in lost.reason


@pytest.mark.parametrize(
    ("old", "new", "words", "rule"),
    [
        ("HOLDEM No Limit", "OMAHA Pot Limit", "not Texas hold'em", ""),
        ("HOLDEM No", "OMAHAZonePoker Pot", "not Texas hold'em", ""),
        ("Hand result $17.95", "Hand result $17.05", "the summary gives", "money"),
        ("Pot($56.45)", "Pot($57.45)", "total pot", "money"),
        ("Ah As", "5h 5s", "wrong hand", "wrong-winner"),
        ("[8s 4h]", "[8s Kd]", "Kd", "duplicate-card"),
        ("Bets $4", "Bets four", "cannot read the action", ""),
        ("*** HOLE CARDS ***", "", "cancelled", ""),
    ],
)
def test_refusals(old, new, words, rule, reader):
    skipped = reader.refusal(edited(CASH, (old, new)))
    assert words in skipped.reason
    assert skipped.rule == rule


def test_another_language(reader):
    assert LANGUAGE in reader.refusal(edited(CASH, ("in chips", "en fichas"), ("Card dealt", "Carta"))).reason


def test_real_files(corpus):
    history = read_hands(corpus / "hands" / "ignition")
    assert len(history.hands) == 1053
    causes = ("does not follow", "cut off", "first line is missing")  # each is two hands run together
    assert all(cause in item.reason for cause, item in zip(causes, history.skipped, strict=True))


def test_real_tournaments_lead_to_the_next_stacks(corpus):
    """Names change with the button, so only the hero is followed."""
    pairs = Counter()
    for path in (corpus / "hands" / "ignition").glob("*TT*"):
        for one, after in pairwise(read_hands(path).hands):
            if one.table == after.table:
                pairs[one.setup.stacks[one.hero] + one.net[one.hero] == after.setup.stacks[after.hero]] += 1
    assert set(pairs) == {True}
    assert pairs[True] > 600
