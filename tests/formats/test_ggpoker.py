import json
import re
from datetime import datetime

import pytest
from logs import edited, nets
from site_logs import compare_nets, sample

from tankfold.formats import sections
from tankfold.formats.reading import Skipped, cut, read_entry, read_hands
from tankfold.game.hand import CashOut
from tankfold.game.tournament import Finish, Summary, Tournament

CASH_OUT, THREE_RUNS, TOURNAMENT = "ggpoker/cash-out", "ggpoker/run-three-times", "ggpoker/tournament"
NO_CASH_OUT = [("Hero: Chooses to EV Cashout\n", ""), (", Cashout Risk ($2.4)", "")]
HERO_LOSES = [
    ("7h]", "Qc]"),
    ("Hero collected", "cc33dd44 collected"),
    ("won ($11.6) with a pair of Aces", "lost with a pair of Aces"),
    ("lost with a pair of Kings", "won ($11.6) with two pair"),
]
RISK = "Hero: Pays Cashout Risk ($2.4)"
SUMMARY = """Tournament #8800014, Bounty Evening $10.80, Hold'em No Limit
Buy-in: $5.5+$0.8+$4.5
1,204 Players
Total Prize Pool: $12,040
Tournament started 2025/03/09 18:00:00
31st : Hero, $48.25
You finished the tournament in 31st place.
You received a total of $48.25.
"""


def test_a_cash_drop_and_a_jackpot_fee(data):
    (hand,) = read_hands(data / "cases" / "gg-cash-drop-jackpot.txt").hands
    expected = json.loads((data / "cases" / "expected.json").read_text("utf-8"))["gg-cash-drop-jackpot.txt"]
    result = {"net": nets(hand), "rake": hand.rake / 100, "house": hand.setup.bonus / 100}
    assert {hand.id: result} == expected["results"]


def test_a_winner_pays_for_the_cash_out(reader):
    hand = reader.one(sample(CASH_OUT))
    assert nets(hand) == {"Hero": 3.2, "aa11bb22": -0.05, "cc33dd44": -6}
    assert (hand.cash_outs, hand.rake) == ((CashOut(0, 920, 1160),), 45)
    assert (hand.site, hand.id, hand.hero, hand.currency) == ("ggpoker", "RC9000000011", 0, "USD")
    assert (hand.table, hand.table_size, hand.time) == (
        "RushAndCash900011",
        6,
        datetime(2025, 3, 9, 11, 12, 13),
    )


@pytest.mark.parametrize(
    ("changes", "net"),
    [
        (
            [
                *HERO_LOSES,
                (RISK, "Hero: Receives Cashout ($9.2)"),
                ("Cashout Risk ($2.4)", "EV Cashout ($9.2)"),
            ],
            3.2,
        ),
        ([*NO_CASH_OUT, (RISK, "Hero: pay premium of all-in insurance ($1.5)")], 4.1),
        ([*NO_CASH_OUT, *HERO_LOSES, (RISK, "Hero: get main compensation of all-in insurance ($7)")], 1),
        ([*NO_CASH_OUT, *HERO_LOSES, (RISK, "Hero: pay premium of all-in insurance ($1.5)")], -7.5),
    ],
)
def test_what_the_site_pays_or_takes_is_in_the_net(reader, changes, net):
    assert nets(reader.one(sample(CASH_OUT, *changes)))["Hero"] == net


@pytest.mark.parametrize("fees", ["Rake $0.28", "Rake $0.3"])
def test_a_tax_counts_only_if_it_left_the_pot(reader, fees):
    assert reader.one(sample(CASH_OUT, ("Rake $0.3", fees), ("Tax $0", "Tax $0.02"))).rake == 45


def test_a_straddle_a_missed_blind_and_three_runs(reader):
    hand = reader.one(sample(THREE_RUNS))
    assert nets(hand) == {"Hero": 9.5, "aa11bb22": -0.5, "cc33dd44": -1, "ee55ff66": -10}
    assert [post.kind for post in hand.setup.posts] == [
        "small-blind",
        "big-blind",
        "dead",
        "live",
        "straddle",
    ]
    assert list(map(str, hand.boards)) == ["Jh8h3c2d9s", "Jh8h3cKh6c", "Jh8h3c7s7d"]


def test_a_second_straddle_states_the_total(reader):
    text = sample(THREE_RUNS, ("straddle $2", "straddle $2\nee55ff66: straddle $3"), ("calls $4", "calls $3"))
    assert nets(reader.one(text))["ee55ff66"] == -10


def test_those_who_split_a_pot_may_share_the_fees_unevenly(reader):
    text = sample(
        THREE_RUNS, ("Hero collected $20", "Hero collected $20.1"), ("6 collected $20", "6 collected $19.8")
    )
    assert nets(reader.one(text))["Hero"] == 9.7


def test_an_old_tournament_hand(reader):
    hand = reader.one(sample(TOURNAMENT))
    assert nets(hand) == {"Hero": 2900, "aa11bb22": -600, "cc33dd44": -2300}
    assert (hand.currency, str(hand.board)) == ("", "Ac5d8h2c")
    assert hand.tournament == Tournament(id="8800013", buy_in=22, currency="USD", level="9", table_number=17)


def test_bet_and_muck(reader):
    play = "Hero: bets 3,000\ncc33dd44: folds\nUncalled bet (3,000) returned to Hero"
    river = "*** RIVER *** [5d 8h Ac 2c] [Kd]\ncc33dd44: Bet & Muck 1,000\nHero: calls 1,000"
    changes = (play, f"Hero: checks\n{river}\ncc33dd44: Bet & Muck folds"), ("5,200", "7,200")
    text = sample(TOURNAMENT, *changes, ("Board [5d 8h Ac 2c]", "Board [5d 8h Ac 2c Kd]"))
    assert nets(reader.one(text))["Hero"] == 3900


@pytest.mark.parametrize(
    ("name", "price"),
    [
        ("Series #7: $1,050 No Limit Hold'em (1/2) Final, $2.5M GTD", (1050, "USD")),
        ("Dragon ¥110", (110, "CNY")),
        ("Hunters $5.40 [7-Max]", (5.4, "USD")),
        ("$50,000 GTD Weekly", (None, "")),
        ("Satellite to $150 Main", (None, "")),
        ("$500 Freeroll", (0, "")),
        ("Spin&Gold #3", (None, "")),
    ],
)
def test_the_price_in_a_name(reader, name, price):
    changes = ("Evening Special $22, $10K GTD", name), ("Level9 (500/1,000)", "Level9(500/1,000(100))")
    tournament = reader.one(sample(TOURNAMENT, *changes)).tournament
    assert (tournament.buy_in, tournament.currency) == price


@pytest.mark.parametrize(
    ("name", "old", "new", "cause", "rule"),
    [
        (CASH_OUT, "Hold'em No Limit", "Omaha Pot Limit", "not Texas hold'em", ""),
        (CASH_OUT, "Hold'em No Limit ($0.05/$0.1)", "ShortDeck No Limit ($0.1)", "not Texas hold'em", ""),
        (TOURNAMENT, "Hold'em No Limit", "Hold'em No Limit Mix PLO", "not Texas hold'em", ""),
        (CASH_OUT, "Risk ($2.4)", "Risk ($11.7)", "pays more for a cash-out than was won", "money"),
        (CASH_OUT, RISK + "\n", "", "differ on 'Hero''s cash-out", "money"),
        (CASH_OUT, RISK, "Hero: Pays Cashout Fee ($2.4)", "cannot read the action", ""),
        (CASH_OUT, "Jackpot $0.15", "Jackpot $0.25", "does not add up", "money"),
        (CASH_OUT, "aa11bb22: folds", "zz: folds", "has no seat", "seating"),
        (TOURNAMENT, "collected 5,200", "collected 5,100", "does not add up", "money"),
        (THREE_RUNS, "SECOND Board [Kh 6c]", "SECOND Board [Kh 6d]", "does not follow", "board"),
    ],
)
def test_a_faulty_hand_is_skipped_with_its_cause(reader, name, old, new, cause, rule):
    skipped = reader.refusal(sample(name, (old, new)))
    assert cause in skipped.reason
    assert skipped.rule == rule


def test_a_summary(reader):
    assert reader.one(SUMMARY) == Summary(
        id="8800014",
        site="ggpoker",
        entrants=1204,
        prize_pool=12040,
        buy_in=5.5,
        bounty=4.5,
        fee=0.8,
        currency="USD",
        finishes=(Finish("Hero", 31, 48.25),),
        prizes_hold_bounties=True,
    )
    assert reader.one(edited(SUMMARY, ("Hero, $48.25", "Hero, $55 Ticket"))).finishes[0].prize is None
    assert (
        "re-entries" in reader.refusal(edited(SUMMARY, ("You rec", "You made 2 re-entries and rec"))).reason
    )
    assert "cut off" in reader.refusal(SUMMARY[: SUMMARY.index("8.25")]).reason


def test_real_hands(corpus):
    """Of the ten thousand in the archive, only those with something unusual are replayed."""
    entries = list(cut([corpus / "hands" / "ggpoker"]))
    unusual = re.compile(r"Cashout|SECOND|Cash Drop|Tax \$0\.|time bank|all-in")
    items = [
        read_entry(entry)
        for entry in entries
        if ".zip" not in entry.file or unusual.search(" ".join(text for _, text in entry.block.lines))
    ]
    assert (len(entries), len(items)) == (10_192, 755)
    assert [(item.id, item.rule) for item in items if isinstance(item, Skipped)] == [("HD11358", "money")]
    assert compare_nets(corpus, "ggpoker") == 48


def test_a_flood_of_forced_bets_is_refused(reader):
    straddle = "ee55ff66: straddle $2\n"
    flood = sample("ggpoker/run-three-times", (straddle, straddle * 5000))
    assert "more forced bets than the limit of 100" in reader.refusal(flood).reason


def test_a_bracket_in_a_summary_is_not_followed_to_the_end_of_the_line():
    """A line of open brackets would otherwise take the square of its length."""
    assert sections._KNOWN.search("showed [" * 10_000 + "Ah Kd]").start() > 8 * 9980
