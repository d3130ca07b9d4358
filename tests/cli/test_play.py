import json
import re

import pytest
from typer.testing import CliRunner

import tankfold as tf
from tankfold.arena import play_text
from tankfold.arena.play import Sitting
from tankfold.arena.play_actions import typed_action
from tankfold.arena.rules import cash_rules
from tankfold.cli.app import app

CARD = re.compile(r"\b[2-9TJQKA][cdhs]\b")
CALLS = "c\n" * 500
FACING_BET = {"stacks": "1000,1000", "blinds": "5/10", "actions": "r 30, c, b 40", "board": "2c7d9h"}


def play(typed, *args, seed=1):
    result = CliRunner().invoke(
        app, ["play", "--seed", str(seed), *map(str, args)], input=typed, catch_exceptions=False
    )
    assert result.exit_code == 0, result.stderr
    return result


def summary(typed, *args, **options):
    return json.loads(play(typed, *args, "--json", **options).stdout)


class Caller:
    def decide(self, number, spot, names):
        return spot.check_or_call()

    def watch(self, hand):
        assert hand.players[hand.hero].name == "You"


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("f", ("fold", 0)),
        (" C ", ("call", 40)),
        ("call 40", ("call", 40)),
        ("r 300", ("raise", 300)),
        ("bet to 0.3k", ("raise", 300)),
        ("r 12.5bb", ("raise", 125)),
        ("r 50%", ("raise", 110)),
        ("75 % pot", ("raise", 145)),
        ("pot", ("raise", 180)),
        ("raise pot", ("raise", 180)),
        ("all in", ("raise", 970)),
    ],
)
def test_typed_actions(text, action):
    assert typed_action(tf.Spot.parse("AhKh", **FACING_BET), text) == action


@pytest.mark.parametrize(
    "text",
    [
        *("x", "r", "r 0", "r 79", "r 971", "r 100.5", "r 1,000", "r -5", "r 1e999", "1%", "900%", "1.2.3%"),
        *("call 41", "all-in 5", "f, c", "seat 1 fold", "", "\x1b[2J", "c" + " " * 200),
    ],
)
def test_a_refused_action_says_what_is_legal(text):
    with pytest.raises(tf.IllegalActionError, match=r"legal: fold, call 40 or raise to between 80 and 970$"):
        typed_action(tf.Spot.parse("AhKh", **FACING_BET), text)


def test_the_table_prices_only_what_can_be_won():
    spot = tf.Spot.parse("KhAh", stacks="1000,300,100", blinds="5/10", actions="r 500, f")
    assert play_text.table(spot, ["a", "b", "You"]) == [
        "            Stack  Bet",
        "  BTN  a      500  500",
        "  SB   b      295    5  folded",
        "  BB   You     90   10  to act",
        "",
        "Hand   Ah Kh",
        "Pot    515, 90 to call (pot odds 44%)",
    ]


def test_mistakes_and_questions_change_nothing():
    asked = b"help\nnonsense\nr 1\n\xff\xfe\n\n" + b"c" * 5000 + b"\n?\nadvice nobody\nadvice shark\ntable\n"
    result = play(asked + CALLS.encode(), "call", "--hands", 3, "--json")
    assert json.loads(result.stdout) == summary(CALLS, "call", "--hands", 3)
    for part in ("'nonsense' is not an action; legal: ", "Cannot raise to 1", "Unknown advisor", "How often"):
        assert part in result.stderr
    assert result.stderr.count("at most 100 characters") == 1


@pytest.mark.parametrize("suffix", [".txt", ".ohh", ".phhs"])
@pytest.mark.parametrize("game", [[], ["--sng", "--blinds", "0.5/1,1/2/0.25", "--double-every", 3]], ids=str)
def test_only_seen_cards_are_printed_and_saved(tmp_path, game, suffix):
    file = tmp_path / f"hands{suffix}"
    result = play("c\nc\nf\n" * 9 + "quit\n", "call", "fold", "shark", *game, "--save", file, "--json")
    hands, document = tf.read_hands(file).hands, json.loads(result.stdout)
    assert len(hands) == document["hands"] > 3
    assert sum(hand.net[hand.hero] / hand.setup.scale for hand in hands) == document["results"][0]["net"]
    for hand, text in zip(hands, result.stderr.split("=== Hand")[1:], strict=False):
        folded = {move.seat for move in hand.moves if move.action.kind == "fold"}
        shown = set(range(len(hand.players))) - folded
        visible = {hand.hero} | (shown if len(shown) > 1 else set())
        assert hand.players[hand.hero].name == "You"
        assert {seat for seat, player in enumerate(hand.players) if player.hole} == visible
        seen = [*hand.board, *(card for seat in visible for card in hand.players[seat].hole)]
        assert set(tf.Cards.parse(set(CARD.findall(text)))) == set(seen)
        told = re.findall(r"^  \S+ +\S+ +(fold|check|call|bet|raise)s?\b", text, re.M)
        assert told == [move.action.kind for move in hand.moves]


def test_saved_hands_can_be_reviewed(cli, tmp_path):
    file = tmp_path / "sng.txt"
    text = play("all-in\n" * 50, "raise", "--sng", "--stack", 16, "--save", file).stdout
    assert f"tankfold review {file} --payouts 100" in text
    decisions = cli.json("review", file, "--payouts", 100, "--threads", 1)["decisions"]
    assert {decision["unit"] for decision in decisions} == {"prize"}


def test_a_sit_and_go_ends_when_the_person_is_out_or_wins():
    places = set()
    for seed in range(12):
        you, *bots = summary("all-in\n" * 99, "call", "call", "--sng", "--payouts", "7,3", seed=seed)[
            "results"
        ]
        assert (you["net"], you["prize"]) == {1: (400, 7), 2: (-200, 3), 3: (-200, 0)}[you["place"]]
        assert sum(bot["net"] for bot in bots) == -you["net"]
        places.add(you["place"])
    assert places == {1, 2, 3}


def test_a_cash_table_keeps_its_chairs_and_tops_stacks_up():
    sitting = Sitting(["raise", "call", "fold"], cash_rules(10), hands=40, seed=1)
    sitting.play(Caller())
    assert len(sitting.hands) == 40
    assert len({(player.name, player.chair) for hand in sitting.hands for player in hand.players}) == 4
    for hand, later in zip(sitting.hands, sitting.hands[1:], strict=False):
        ends = [max(1000, start + net) for start, net in zip(hand.setup.stacks, hand.net, strict=True)]
        assert list(later.setup.stacks) == ends[1:] + ends[:1]
        assert later.players[-1].name == hand.players[0].name
    assert sum(standing.net for standing in sitting.standings) == 0


@pytest.mark.parametrize("error", [BrokenPipeError, SystemExit])  # rich exits on a closed pipe
def test_an_error_of_the_table_is_not_taken_for_a_fold(error):
    class Broken(Caller):
        def decide(self, number, spot, names):
            raise error

    with pytest.raises(error):
        Sitting(["call"], cash_rules(100), hands=5, seed=1).play(Broken())


def test_ctrl_c_keeps_the_finished_hands(monkeypatch, tmp_path):
    lines = ["f\n"] * 3

    def press(_limit):
        if not lines:
            raise KeyboardInterrupt
        return lines.pop()

    monkeypatch.setattr("tankfold.cli.prompt._line", press)
    assert "3 hands played" in play("", "call", "--save", tmp_path / "h.txt").stdout
    assert len(tf.read_hands(tmp_path / "h.txt").hands) == 3


def test_leaving_at_once_writes_nothing(tmp_path):
    result = play("", "call", "--save", tmp_path / "h.txt")
    assert "0 hands played" in result.stdout
    assert "No hand was finished" in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_fault_does_not_show_the_bots_cards(tmp_path):
    (tmp_path / "bad.py").write_text("def bot(spot, rng):\n    return 1 / 0\n")
    result = play(CALLS, f"{tmp_path / 'bad.py'}:bot", "--hands", 2)
    assert "ZeroDivisionError" in result.stderr
    assert not re.search(r"([2-9TJQKA][cdhs]){2}", result.stderr)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["call"] * 10, "1 to 9 bots"),
        (["nobody"], "unknown bot"),
        (["--hands", 0], "1 to 100,000 hands"),
        (["--blinds", "1/2"], "need --sng"),
        (["--sng", "--double-every", 0], "a level lasts"),
        (["--stack", "deep"], "the stack"),
        (["--save", "hands.csv"], "must end in"),
        (["--save", __file__], "already there"),
    ],
)
def test_bad_options_are_refused_before_the_first_hand(cli, args, message):
    assert message in cli.error("play", *args)
