"""The ACPC dealer's logs."""

from collections import Counter

import pytest
from logs import edited, nets

from tankfold.formats.reading import Skipped, read_hands


@pytest.fixture(scope="module")
def no_limit(data):
    return (data / "formats/acpc/no-limit.log").read_text("utf-8")


@pytest.fixture(scope="module")
def limit(data):
    return (data / "formats/acpc/limit.log").read_text("utf-8")


def test_heads_up_no_limit(no_limit, reader):
    hand, _, all_in = reader.items(no_limit)
    assert (hand.id, hand.site, hand.table, nets(hand)) == ("0", "acpc", "duel", {"ann": 700, "bo": -700})
    assert (hand.setup.stacks, hand.setup.big_blind, hand.unknown_stacks) == ((20000, 20000), 100, False)
    assert hand.players[hand.setup.button].name == "bo"
    assert [move.action.to for move in hand.moves if move.action.is_aggressive] == [300, 400, 800]
    assert [(str(player.hole), player.showed) for player in hand.players] == [
        ("9c9d", False),
        ("AhKh", False),
    ]
    assert all(player.showed for player in all_in.players)


def test_limit_without_a_header(limit, reader):
    split, _, last = reader.items(limit)
    assert nets(split) == {"ann": -5, "bo": 2.5, "cy": 2.5}
    assert (last.setup.limit, last.setup.bet_sizes, last.unknown_stacks) == ("fixed-limit", (10, 20), True)
    assert not last.unknown_amounts


def test_six_players_with_other_stakes_and_thirds(reader):
    cards = "2c3d|2d3h|2h3s|4c5d|6c7d|8c9d"
    thirds, all_in = reader.items(
        f"STATE:0:ccfffc/ccc/ccc/ccc:{cards}/AsKsQs/Js/Ts:-1|0.333333|0.333333|0.333333|0|0:a|b|c|d|e|f\n"
        f"STATE:1:fffr400cf///:{cards}/AsKs9s/Js/9h:-400|-2|0|0|0|402:b|c|d|e|f|a\n"
    )
    assert sorted(nets(thirds).values()) == [-1, 0, 0, 0.3333, 0.3333, 0.3334]
    assert (all_in.setup.stacks, all_in.setup.big_blind, nets(all_in)["a"]) == ((400,) * 6, 2, 402)


def test_what_the_log_does_not_show_is_marked(no_limit, reader):
    header, _, first, fold, *_ = no_limit.splitlines(keepends=True)
    assert [hand.unknown_stacks for hand in reader.items(first + fold)] == [True, True]
    assert reader.one(first).unknown_amounts == (0, 1)
    hand = reader.one(header + first)
    assert (hand.unknown_stacks, hand.unknown_amounts) == (False, ())


def test_a_short_raise_on_the_river_shows_the_stack(reader):
    hand = reader.one("STATE:0:cc/cc/cc/r900r1000c:AhKh|9c9d/2c7d8s/Jh/3c:-1000|1000:ann|bo")
    assert (hand.setup.stacks, hand.unknown_stacks) == ((1000, 1000), False)


def test_joined_matches_keep_their_own_games(no_limit, limit, reader):
    apart = reader.items(no_limit) + reader.items(limit)
    assert reader.items((no_limit + limit) * 2) == apart * 2


def test_a_long_match(no_limit, reader):
    hands = reader.items("".join(f"STATE:{at}:f:4h2d|7s3d:50|-50:bo|ann\n" for at in range(1100)))
    assert [hand.id for hand in hands] == list(map(str, range(1100)))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("700|-700", "-700|700", "wrong hand"),
        ("700|-700", "701|-701", "wrong hand"),
        ("700|-700", "700|-600", "does not add up"),
        ("r300", "r150", "cannot raise"),
        ("r300", "r", "no size"),
        ("r1500f", "r1500fc", "goes on"),
        ("r1500f", "r1500", "cut off"),
        ("AhKh|9c9d", "AhKh|9c2c", "duplicate card"),
        ("AhKh|9c9d", "AhKh|", "cards are missing"),
        ("AhKh|9c9d", "Ah|9c", "not Texas hold'em"),
        ("STATE:0", "TATE:0", "damaged"),
    ],
)
def test_a_damaged_hand_costs_only_itself(no_limit, reader, old, new, cause):
    first, *others = reader.items(edited(no_limit, (old, new)))
    assert (first.line, cause in first.reason) == (3, True), first
    assert [isinstance(hand, Skipped) for hand in others] == [False, False]


@pytest.mark.parametrize("name", ["limit2p", "nolimit2p", "nolimit3p"])
def test_real_matches_add_up_to_their_score(corpus, reader, name):
    path = corpus / f"protocols/acpc/{name}.log"
    history, totals = read_hands(path), Counter()
    assert (len(history.hands), history.skipped) == (20, ())
    for hand in history.hands:
        totals.update(nets(hand))
    *lines, score = path.read_text("utf-8").splitlines(keepends=True)
    _, scores, names = score.strip().split(":")
    assert totals == dict(zip(names.split("|"), map(float, scores.split("|")), strict=True))
    bare = reader.items("".join(line for line in lines if line[0] != "#"))
    assert [(hand.setup, hand.moves) for hand in bare] == [(hand.setup, hand.moves) for hand in history.hands]
