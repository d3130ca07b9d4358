import json
import random
from dataclasses import replace
from itertools import pairwise

import pytest
from random_hands import random_spot

import tankfold as tf
from tankfold.game.setup import Setup
from tankfold.vision.changes import faults, is_same_hand
from tankfold.vision.corrections import corrected
from tankfold.vision.reading import Reading, SeatReading
from tankfold.vision.spots import spot_in

SIX = "AhTd | stacks 1000,2000,3000,4000,5000,6000 | blinds 50/100"


def picture(spot):
    """What a screen would show, with the hero in seat 0."""
    spot = tf.Spot.parse(spot) if isinstance(spot, str) else spot
    count, scale = len(spot.stacks), spot.scale
    seats = [
        SeatReading(
            seat=(at - spot.seat) % count, name=None, stack=stack / scale, bet=bet / scale, in_hand=stays
        )
        for at, (stack, bet, stays) in enumerate(zip(spot.stacks, spot.bets, spot.in_hand, strict=True))
    ]
    return Reading(
        hero=str(spot.hole),
        board=str(spot.board),
        hero_to_act=True,
        dealer_seat=(spot.setup.button - spot.seat) % count,
        pot=spot.pot / scale,
        seats=tuple(sorted(seats, key=lambda seat: seat.seat)),
    )


def seen(spot):
    return spot.hole, spot.board, spot.seat, spot.pot, spot.to_call, spot.stacks, spot.bets, spot.in_hand


def test_any_decision_comes_back_from_its_picture():
    rng, streets = random.Random(3), set()

    def setup():
        stacks = [rng.randint(4, rng.choice([200, 2000, 2000, 9000])) for _ in range(rng.randint(2, 10))]
        return Setup.standard(stacks, (5, 10), ante=rng.choice([0, 0, 3]))

    for _ in range(600):
        spot = random_spot(rng, setup)
        ante = spot.setup.posts[0].kind == "ante"
        given = {"blinds": "5/10"} | ({"ante": "3"} if ante and spot.street % 2 else {})
        found = spot_in(picture(spot), given)
        assert seen(found.spot) == seen(spot), str(spot)
        assert bool(found.doubt) == bool(spot.street)
        assert spot.street or found.spot.setup == spot.setup
        streets.add(spot.street)
    assert streets == {0, 1, 2, 3}


@pytest.mark.parametrize(
    "spot",
    [
        SIX,
        f"{SIX} | ante 10 | actions fold, raise 250, call",
        f"{SIX} | big-blind-ante 100 | actions all-in",
        f"{SIX} | actions call, fold, fold, fold, fold",
        "AhTd | stacks 10.5,20,30.25 | blinds 0.1/0.25",
    ],
)
def test_the_blinds_and_antes_are_read_where_they_are_certain(spot):
    assert spot_in(picture(spot), {}).spot == tf.Spot.parse(spot)


@pytest.mark.parametrize(
    ("spot", "flag"),
    [
        (
            "AhTd | stacks 5000,5000 | blinds 25/50 | actions raise 100, raise 200",
            "--blinds 100/200, if these",
        ),
        (f"{SIX} | actions call, fold, fold, fold, fold, check | board Kd7c2h", "--blinds SB/BB"),
        ("AhTd | stacks 5000,5000,70 | blinds 50/100", "--blinds"),
    ],
)
def test_blinds_that_could_be_something_else_are_asked_for(spot, flag):
    with pytest.raises(tf.InputError) as raised:
        spot_in(picture(spot), {})
    assert flag in raised.value.hint


def test_typed_actions_give_the_real_hand_and_are_checked():
    actions = "raise 300, call, fold, fold, fold, fold, bet 400, call, all-in"
    spot = tf.Spot.parse(f"{SIX} | actions {actions} | board Kd7c2h9s")
    assert spot_in(picture(spot), {"blinds": "50/100", "actions": actions}) == (spot, (), "")
    with pytest.raises(tf.InputError, match="a pot of 1750, and the image has 1850"):
        spot_in(picture(spot), {"blinds": "50/100", "actions": actions.replace("400", "350")})


def test_a_player_who_sits_out_and_a_missing_small_blind():
    reading = picture("AhTd | stacks 1000,2000,3000 | blinds 50/100")
    moved = corrected(
        reading, ["1.bet=0", "1.in_hand=no", "2.bet=50", "3.bet=100", "3.stack=9", "3.in_hand=yes"]
    )
    assert spot_in(moved, {"blinds": "50/100"}).spot.setup.stacks == (1000, 2950, 109)
    lone = corrected(reading, ["1.bet=100", "2.bet=0", "2.in_hand=no", "pot=100"])
    found = spot_in(lone, {"blinds": "50/100"})
    assert found.spot.pot == 100
    assert "only if nobody posted a small blind" in found.assumptions[0]


def test_antes_that_add_up_to_the_big_blind_where_only_that_fits():
    spot = tf.Spot.parse("4hJh | stacks 22,1032,2,783,26 | blinds 5/10 | ante 2 | actions call, call, call")
    assert spot_in(picture(spot), {"blinds": "5/10"}).spot == spot


def test_a_board_that_vanishes_and_large_amounts():
    deep = "AhTd | stacks 5000000,5000000 | blinds 50/100"
    before, after = picture(f"{deep} | actions call, check, check | board Kd7c2h"), picture(deep)
    assert is_same_hand(before, after)
    found = dict(faults(before, after))
    assert found["board-changed"] == "the board changes from Kd7c2h to none"
    assert "from 4,999,900 to 4,999,950" in found["stack-grew"]


@pytest.mark.parametrize(
    ("change", "corrections", "message"),
    [
        ({"hero_to_act": False}, [], "not your turn"),
        ({"pot": None, "dealer_seat": None}, [], "--set dealer_seat=... --set pot=..."),
        ({}, ["7.in_hand=no"], "or --set 7=empty"),
        ({}, ["0.stack=0"], "not your turn"),
        ({}, ["pot=100"], "no betting with blinds of 50/100"),
        ({}, ["pot"], "not FIELD=VALUE"),
        ({}, ["3.height=2"], "no field 'height'"),
        ({}, ["turn=maybe"], "not yes or no"),
        ({}, ["99.bet=1"], "seats are numbered"),
    ],
)
def test_what_is_lacking_or_wrong_is_named(change, corrections, message):
    with pytest.raises(tf.InputError) as raised:
        spot_in(corrected(replace(picture(SIX), **change), corrections), {})
    assert message in f"{raised.value}{raised.value.hint}"
    assert "--" not in str(raised.value)


def test_typed_fields_and_labels_come_before_the_picture():
    reading = corrected(replace(picture(SIX), hero=None), ["5.label=purple", "1=empty"])
    spot = spot_in(reading, {"hero": "2c2d", "payouts": "50,30,20"}).spot
    assert (str(spot.hole), spot.labels[-1], spot.payouts) == ("2c2d", "purple", (50, 30, 20))
    assert spot.setup.stacks == (1000, 3000, 4000, 5000, 6000)
    assert spot_in(picture(SIX), {"stacks": "9,9", "blinds": "1/2"}).spot.setup.stacks == (9, 9)


def test_every_labelled_pokerth_turn_is_a_spot(corpus):
    labels = [json.loads(file.read_text("utf-8")) for file in (corpus / "screenshots/pokerth").glob("*.json")]
    turns = [label for label in labels if label["hero_to_act"]]
    for label in turns:
        fields = {name: label[name] for name in ("hero", "board", "hero_to_act", "dealer_seat", "pot")}
        reading = Reading(seats=tuple(SeatReading(**seat) for seat in label["seats"]), **fields)
        spot = spot_in(reading, {"blinds": f"{label['small_blind']}/{label['big_blind']}"}).spot
        assert (spot.pot, spot.stacks[spot.seat]) == (label["pot"], label["seats"][0]["stack"])
    assert len(turns) > 80


def turns_of(rng):
    """The pictures of one seat's decisions in a hand."""
    last = random_spot(rng, lambda: Setup.standard([rng.randint(20, 3000) for _ in range(5)], (5, 10)))
    table, pictures = tf.Spot.parse(str(last), actions="", board="").table(), []
    for move in last.moves:
        if move.seat == last.seat:
            pictures.append(
                picture(tf.Spot.at(table, last.hole, tf.Cards(last.board[: (0, 3, 4, 5)[table.street]])))
            )
        table.replay(move)
    return [*pictures, picture(last)]


def test_legal_hands_have_no_impossible_change():
    rng, pairs = random.Random(4), 0
    for _ in range(200):
        pictures = turns_of(rng)
        for before, after in pairwise(pictures):
            assert is_same_hand(before, after)
            assert list(faults(before, after)) == []
            pairs += 1
    assert pairs > 50


@pytest.mark.parametrize(
    ("corrections", "rules"),
    [
        (["hero=2c2d"], ["cards-changed"]),
        (["board=Kd7c3h"], ["board-changed"]),
        (["dealer=1"], ["button-moved"]),
        (["3.in_hand=yes"], ["unfolded"]),
        (["pot=5000"], ["chips"]),
        (["1.stack=9000"], ["stack-grew", "chips"]),
        (["5.bet=100"], ["bet-shrank"]),
    ],
)
def test_impossible_changes(corrections, rules):
    start = f"{SIX} | board Kd7c2h | actions call, call, fold, fold, fold, check, bet 200"
    before, after = picture(start), corrected(picture(start + ", call, raise 400, call"), corrections)
    assert is_same_hand(before, after)
    assert [rule for rule, _ in faults(before, after)] == rules
    assert not is_same_hand(before, picture(SIX.replace("AhTd", "AhTc")))
