import json
from dataclasses import replace
from datetime import datetime

import pytest
from logs import edited, nets

from tankfold.formats.clocks import in_utc
from tankfold.formats.reading import Skipped, read_hands
from tankfold.formats.writing import format_hand
from tankfold.game.tournament import Tournament

JORUNN = 'Jörunn {"ohh": {'


@pytest.fixture
def cash(data):
    return (data / "formats" / "ohh" / "cash.ohh").read_text("utf-8")


@pytest.fixture
def tournament(data):
    return (data / "formats" / "ohh" / "tournament.jsonl").read_text("utf-8")


def test_a_cash_hand(cash, reader):
    hand = reader.one(cash)
    assert nets(hand) == {"Ansel": -0.3, JORUNN: -0.3, "Corvo": -0.2}
    assert (hand.id, hand.site, hand.rake, hand.currency, hand.table_size) == ("4101", "888", 80, "EUR", 6)
    assert (hand.time, hand.players[hand.hero].name) == (datetime(2024, 3, 9, 20, 15, 2), "Ansel")
    assert list(map(str, hand.boards)) == ["Td4c2s3h9s", "Td4c2sKh6d"]


def test_a_tournament_hand(tournament, reader):
    hand = reader.one(tournament)
    assert nets(hand) == {"Dunlin": -110, "Ulla": 110}
    assert (hand.site, hand.currency, hand.hero, hand.setup.limit) == (
        "kitchen table",
        "",
        None,
        "fixed-limit",
    )
    assert hand.tournament == Tournament(id="77", buy_in=9.2, bounty=5, fee=0.8, currency="USD")


@pytest.mark.parametrize(
    "layout",
    [
        lambda hands: "\n\n".join(json.dumps(hand, indent=4) for hand in hands),
        lambda hands: "".join(json.dumps(hand, separators=(",", ":")) for hand in hands),
        lambda hands: "\n".join(json.dumps({"id": "x", **hand}) for hand in hands),
        lambda hands: json.dumps(hands, indent="\t", sort_keys=True),
        lambda hands: json.dumps({"hands": hands}, ensure_ascii=False),
        lambda hands: json.dumps([hand["ohh"] for hand in hands]),
    ],
    ids=["blank lines", "joined", "json lines", "array", "one long line", "no wrapper"],
)
def test_any_layout(cash, tournament, reader, layout):
    expected = [reader.one(cash), reader.one(tournament)]
    assert reader.items(layout([json.loads(cash), json.loads(tournament)] * 100)) == expected * 100


@pytest.mark.parametrize(
    "change",
    [
        ('"amount": 1.9', '"amount": 1.9000000000000001'),
        ('"amount": 1.9', '"amount": "1.90"'),
        ('"amount": 1.9', '"amount": 2'),
        ('"player_id": 1', '"player_id": 1.0'),
        ('"3h"', '"Td", "4c", "2s", "3h"'),
    ],
    ids=["float noise", "a number as text", "a raise as its total", "an id with a point", "the whole board"],
)
def test_other_writers_habits(cash, reader, change):
    assert reader.one(edited(cash, change)) == reader.one(cash)


def test_chips_from_the_site_and_a_cash_out(cash, reader):
    hand = json.loads(cash)
    hand["ohh"]["rounds"][0]["actions"].insert(0, {"action": "Add to Pot", "player_id": None, "amount": 1})
    pot = hand["ohh"]["pots"][0]
    pot["amount"] = 21.8
    pot["player_wins"] = [
        {"player_id": 0, "win_amount": 10.5, "cashout_amount": 16},
        {"player_id": 1, "win_amount": 10.5},
    ]
    assert nets(reader.one(json.dumps(hand))) == {"Ansel": 5.7, JORUNN: 0.2, "Corvo": -0.2}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Holdem"', '"Omaha"', "not Texas hold'em"),
        ('"pots": [', '"flags": ["Bomb_Pot"], "pots": [', "a bomb pot"),
        ('"Vesper"', '"Vesper', "not valid JSON"),
        ('"pots": [', '"pots": ' + "[" * 50_000, "not valid JSON"),
        ('"ohh": {\n  "spec_version"', "", "start of the hand"),
        ('"Fold"', '"Post Ante"', "amount is missing"),
        ('"Fold"', '"Sulk"', "'Sulk' is not an action"),
        ('"amount": 0.6', '"amount": 1e999', "outside the limits"),
        ('"amount": 0.6', '"amount": NaN', "not a number"),
        ('"amount": 20.8', '"amount": 21.8', "total pot is 21.8"),
        ('"rake": 0.7', '"rake": 0.5', "does not add up"),
        ('"player_id": 2', '"player_id": 9', "has no seat"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_hand_costs_only_itself(cash, tournament, reader, old, new, cause):
    before, skipped, after = reader.items(tournament + edited(cash, (old, new)) + tournament)
    assert before == after == reader.one(tournament)
    assert skipped.id == "4101"
    assert cause in skipped.reason


def test_a_name_cut_inside_an_emoji_keeps_its_hand(cash, reader):
    hand = reader.one(edited(cash, ('"Ansel"', '"Ansel\\ud83d"')))
    assert nets(hand)["Ansel\ufffd"] == -0.3
    assert nets(reader.one(format_hand(hand))) == nets(hand)


def test_an_illegal_action_has_its_line(cash, reader):
    skipped = reader.refusal(edited(cash, ('"amount": 0.6', '"amount": 0.3')))
    assert (skipped.rule, cash.splitlines()[skipped.line - 1].strip()) == (
        "illegal-bet",
        '"action": "Raise",',
    )


@pytest.mark.parametrize("length", [5, 40, 900])
def test_a_file_that_is_cut_off(cash, tournament, reader, length):
    assert [isinstance(item, Skipped) for item in reader.items(tournament + cash[:length])] == [False, True]


def test_we_write_the_formats_own_fields(cash, reader):
    written = json.loads(format_hand(reader.one(cash), to="ohh"))["ohh"]
    assert not [key for key in written if key.startswith("_")]
    assert [part["street"] for part in written["rounds"]][3:] == ["River", "Turn", "River", "Showdown"]
    assert [a["amount"] for a in written["rounds"][0]["actions"] if a["action"] == "Raise"] == [0.6, 1.9]
    assert (written["flags"], written["pots"][0]["amount"]) == (["Run_It_Twice"], 20.8)


@pytest.mark.parametrize(
    ("site", "logged", "written"),
    [
        ("pokerstars", "2024-01-09T20:15:02", "2024-01-10T01:15:02Z"),
        ("fulltilt", "2024-07-09T20:15:02", "2024-07-10T00:15:02Z"),
        ("pokerstars", "2024-11-03T01:30:00", "2024-11-03T05:30:00Z"),
        ("pokerstars", "2024-03-10T02:30:00", "2024-03-10T02:30:00"),
        ("pokerstars", "9999-12-31T23:00:00", "9999-12-31T23:00:00"),
        ("winamax", "2024-01-09T20:15:02", "2024-01-09T20:15:02Z"),
        ("888", "2024-01-09T20:15:02", "2024-01-09T20:15:02"),
    ],
)
def test_the_start_is_in_utc_where_the_sites_clock_is_known(cash, reader, site, logged, written):
    hand = replace(reader.one(cash), site=site, time=datetime.fromisoformat(logged))
    text = format_hand(hand, to="ohh")
    assert json.loads(text)["ohh"]["start_date_utc"] == written
    assert reader.one(text).time == hand.time


def test_play_money_is_no_currency(cash, tournament, reader):
    assert reader.one(edited(cash, ('"EUR"', '"XPM"'))).currency == ""
    assert reader.one(edited(tournament, ('"USD"', '"XPM"'))).tournament.currency == ""


def test_a_hand_without_blinds_or_a_table_size_is_written_in_the_formats_terms(reader):
    hand = reader.one(
        "variant = 'NT'\nantes = [1, 1, 1]\nblinds_or_straddles = [0, 0, 0]\nmin_bet = 2\n"
        "starting_stacks = [50, 50, 50]\nseats = [2, 3, 5]\nactions = ['p1 cbr 8', 'p2 f', 'p3 f']"
    )
    written = json.loads(format_hand(hand, to="ohh"))["ohh"]
    assert [action["action"] for action in written["rounds"][0]["actions"]][3:] == ["Raise", "Fold", "Fold"]
    assert written["table_size"] == 5


def test_real_files_agree_with_the_logs_they_were_converted_from(corpus):
    read, compared, skipped = 0, 0, []
    for path in sorted((corpus / "hands" / "ohh").iterdir()):
        history, source = read_hands(path), corpus / "hands" / "pokernow" / f"{path.stem}.csv"
        read += len(history.hands)
        skipped += [(item.id, item.rule) for item in history.skipped]
        if source.exists():
            logged = {in_utc(hand.site, hand.time): hand.net for hand in read_hands(source).hands}
            assert all(hand.net == logged[in_utc(hand.site, hand.time)] for hand in history.hands)
            compared += len(history.hands)
    assert (read, compared) == (936, 933)
    assert skipped == [("1655601161132", "out-of-turn"), ("1", "illegal-bet")]


def test_the_numbers_of_rounds_and_actions_give_their_order(cash, reader):
    hand = json.loads(cash)
    hand["ohh"]["rounds"].reverse()
    for part in hand["ohh"]["rounds"]:
        part["actions"].reverse()
    assert reader.one(json.dumps(hand)) == reader.one(cash)


def test_the_names_of_earlier_versions(cash, reader):
    sold = edited(cash, ('"player_id": 0,\n      "win', '"player_id": 0, "cashout": 16, "win'))
    assert nets(reader.one(edited(sold, ("player_wins", "players_wins"))))["Ansel"] == 5.7


def test_actions_are_numbered_from_0_in_each_round(cash, reader):
    written = json.loads(format_hand(reader.one(cash), to="ohh"))["ohh"]
    numbers = [[action["action_number"] for action in part["actions"]] for part in written["rounds"]]
    assert (numbers[:2], numbers[-1]) == ([list(range(8)), [0, 1]], [0, 1])
    assert "tournament" not in written


@pytest.mark.parametrize(
    ("chairs", "size"), [((3, 5, 10), 6), ((0, 1, 2), 6), ((2, 4, 14), 0), ((1, 2, 3), 2)]
)
def test_written_seats_go_from_1_to_the_size_of_the_table(cash, reader, chairs, size):
    hand = reader.one(cash)
    players = tuple(player._replace(chair=chair) for player, chair in zip(hand.players, chairs, strict=True))
    text = format_hand(hand := replace(hand, players=players, table_size=size), to="ohh")
    written = json.loads(text)["ohh"]
    assert ([player["seat"] for player in written["players"]], written["dealer_seat"]) == ([1, 2, 3], 1)
    assert 3 <= written["table_size"] <= 10
    assert reader.one(text) == hand


@pytest.mark.parametrize(("currency", "written"), [("", "XPM"), ("XXX", "XXX")])
def test_play_money_is_told_from_money_of_an_unknown_kind(cash, reader, currency, written):
    text = format_hand(replace(reader.one(cash), currency=currency), to="ohh")
    assert (json.loads(text)["ohh"]["currency"], reader.one(text).currency) == (written, currency)


def test_without_blinds_or_a_button_the_last_seat_has_it(reader):
    players = [{"id": at, "seat": at, "starting_stack": 50} for at in (1, 2)]
    actions = [{"player_id": at, "action": "Post Ante", "amount": 50} for at in (1, 2)]
    board = [("Flop", "2c 7d 9h"), ("Turn", "Js"), ("River", "3c")]
    written = {
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "_small_bet": 1,
        "players": players,
        "rounds": [{"street": "Preflop", "actions": actions}, *({"street": s, "cards": c} for s, c in board)],
        "pots": [{"player_wins": [{"player_id": 1, "win_amount": 100}]}],
    }
    hand = reader.one(json.dumps({"ohh": written}))
    assert hand.players[hand.setup.button].chair == 2
    assert reader.one(format_hand(hand, to="ohh")) == hand
