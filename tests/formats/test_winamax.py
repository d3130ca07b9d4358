from datetime import datetime

import pytest
from logs import edited, nets
from site_logs import compare_nets, sample

from tankfold.formats.foreign import LANGUAGE
from tankfold.formats.reading import read_hands
from tankfold.game.tournament import Finish, Summary, Tournament

CASH, TOURNAMENT = "winamax/cash", "winamax/tournament"
CASH_NETS = {"Odile": 4.55, "Odile folds": -0.25, "bets 2": -4, "Loic.B": -0.75}
SUMMARY = """Winamax Poker - Tournament summary : Heure (KO)(880000022) - Late Registration
Player : Odile
Buy-In : 2.50€ + 2€ + 0.50€
Registered players : 340
Levels : Levels : [10-20:3:600:holdem-no-limit,15-30:4:600:holdem-no-limit]
Prizepool : 850€
You finished in 9th place
You won 12.10€ + Bounty 6.20€
"""


def heads_up(game, play, total, *, stack=1000):
    return "\n".join(
        [
            f'Winamax Poker - Tournament "Duel" buyIn: Free level: 0 - HandId: #9-1-1 - Holdem {game} - ',
            "Table: 'Duel(88)#0' 2-max (real money) Seat #1 is the button",
            f"Seat 1: Ann ({stack})\nSeat 2: Bob (1000)\nAnn posts small blind 10\nBob posts big blind 20",
            *play.split("; "),
            f"*** SUMMARY ***\nTotal pot {total} | No rake",
        ]
    )


def test_a_cash_hand_with_odd_names_and_posts_out_of_position(reader):
    hand = reader.one(sample(CASH))
    assert (nets(hand), hand.rake) == (CASH_NETS, 45)
    assert (hand.site, hand.id, hand.currency) == ("winamax", "9000021-44-1710015302", "EUR")
    assert (hand.table, hand.table_size, hand.time) == ("Quimper 03", 5, datetime(2024, 3, 9, 20, 15, 2))
    assert hand.players[hand.hero].name == "Odile"


@pytest.mark.parametrize(
    ("changes", "currency"),
    [
        ([("CashGame", 'Go Fast "Quimper"'), ("Table:", "Table"), ("*** [", "***: [")], "EUR"),
        ([("€", "")], "EUR"),
        ([(" - ", " \u2013 ")], "EUR"),
        ([("€", ""), ("real money", "play money")], ""),
        ([("0.25€", "0,25€"), ("13.55€", "13,55€")], "EUR"),
        ([("Loic.B checks", "en pause denies big blind\nLoic.B checks")], "EUR"),
    ],
)
def test_other_ways_to_write_the_same_hand(reader, changes, currency):
    hand = reader.one(sample(CASH, *changes))
    assert (nets(hand), hand.currency) == (CASH_NETS, currency)


def test_money_that_the_site_adds_to_the_pot(reader):
    hand = reader.one(sample(CASH, ("*** ANTE", "Escape to Pot: total 5€\n*** ANTE"), ("13.55", "18.55")))
    assert (nets(hand)["Odile"], hand.setup.bonus) == (9.55, 500)


def test_an_uncalled_bet_comes_back_as_a_side_pot(reader):
    hand = reader.one(sample(TOURNAMENT))
    assert (nets(hand), hand.currency) == ({"Odile": -3025, "Maelle": 2050, "Loic.B": 975}, "")
    assert hand.tournament == Tournament(
        id="880000022", buy_in=4.5, fee=0.5, currency="EUR", level="6", table_number=12
    )


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("0,90€ + 0,10€", (0.9, 0, 0.1, "EUR")),
        ("0.93-0.07", (0.93, 0, 0.07, "EUR")),
        ("€2 + €2.50 + €0.50", (2, 2.5, 0.5, "EUR")),
        ("Free", (0, 0, 0, "")),
        ("Ticket only", (None, 0, 0, "")),
    ],
)
def test_buy_ins(reader, entry, expected):
    event = reader.one(sample(TOURNAMENT, ("4.50€ + 0.50€", entry))).tournament
    assert (event.buy_in, event.bounty, event.fee, event.currency) == expected


@pytest.mark.parametrize("stakes", ["20/40", "10/20"])
def test_fixed_limit_by_its_bets_or_its_blinds(reader, stakes):
    play = "Ann raises 20 to 40; Bob folds; Ann collected 60 from pot"
    hand = reader.one(heads_up(f"fixed limit ({stakes})", play, 60))
    assert (hand.setup.bet_sizes, nets(hand)) == ((20, 40), {"Ann": 20, "Bob": -20})


def test_an_old_log_has_half_chips_a_bet_for_a_raise_and_rounded_sums(reader):
    play = (
        "Ann calls 10; Bob bets 42.50; Ann calls 42.50; *** FLOP *** [2c 7d 9h]; Bob bets 937.50; Ann folds; "
        "Bob collected 1063 from pot"
    )
    assert nets(reader.one(heads_up("no limit (10/20)", play, "1.06k"))) == {"Ann": -62.5, "Bob": 62.5}


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        (CASH, "Holdem no limit", "Omaha pot limit", "not Texas hold'em"),
        (CASH, "HandId:", "Main :", LANGUAGE),
        (CASH, "bets 2 calls 1.50€", "bets 2 calls the lot", "cannot read the action"),
        (CASH, "Loic.B checks", "Yann checks", "has no seat"),
        (CASH, "Rake 0.45", "Rake 0.40", "total pot"),
        (TOURNAMENT, "Maelle collected", "Odile collected", "wrong hand"),
        (TOURNAMENT, "(880000022)", "", "no tournament number"),
    ],
)
def test_a_faulty_hand_is_skipped_with_its_cause(reader, name, old, new, cause):
    assert cause in reader.refusal(sample(name, (old, new))).reason


def test_a_hand_without_its_header_is_reported(reader):
    first, second = reader.items(sample(CASH) + sample(TOURNAMENT, ("Winamax", "Wnmx")))
    assert nets(first) == CASH_NETS
    assert "first line is missing" in second.reason


def test_summaries(reader):
    ticket = edited(SUMMARY, ("12.10€ + Bounty 6.20€", "Ticket 10€"))
    first, second, third = reader.items(SUMMARY + ticket + SUMMARY.partition("You won")[0])
    assert first == Summary(
        id="880000022",
        site="winamax",
        entrants=340,
        prize_pool=850,
        buy_in=2.5,
        bounty=2,
        fee=0.5,
        currency="EUR",
        finishes=(Finish("Odile", 9, 18.3),),
        prizes_hold_bounties=True,
    )
    assert (second.finishes[0].prize, third.finishes[0].prize) == (None, 0)
    assert "not Texas hold'em" in reader.refusal(edited(SUMMARY, ("holdem-no", "omaha-pot"))).reason
    assert "rebuys" in reader.refusal(SUMMARY + "Your rebuys : 2").reason


def test_real_hands(corpus):
    history = read_hands(corpus / "hands" / "winamax")
    assert len(history.hands) == 67
    assert ["cannot call 0.5" in item.reason for item in history.skipped] == [True]
    assert compare_nets(corpus, "winamax") == 29


def test_three_antes_from_one_player_are_refused(reader):
    text = sample(TOURNAMENT)
    ante = next(line for line in text.splitlines(keepends=True) if " posts ante " in line)
    assert "more than two antes" in reader.refusal(text.replace(ante, 3 * ante)).reason
