import io
import random
from dataclasses import replace
from datetime import datetime

import pokerkit
import pytest
from random_hands import random_hand

from tankfold.base.errors import InputError
from tankfold.formats.outcome import Outcome
from tankfold.formats.reading import read_hands
from tankfold.formats.writing import TARGETS, differences, format_hand, write_hands, write_summary
from tankfold.game.action import Action
from tankfold.game.hand import Player
from tankfold.game.setup import Post, Setup
from tankfold.game.table import Table
from tankfold.game.tournament import Finish, Summary

every_format = pytest.mark.parametrize("to", TARGETS)


@pytest.fixture(scope="module")
def hands():
    rng = random.Random(1)
    return [random_hand(rng, number) for number in range(500)]


def renamed(hand, name):
    return replace(
        hand, players=tuple(p._replace(name=f"{name}{at or ''}") for at, p in enumerate(hand.players))
    )


def without_posts(hand):
    """A log shows only what a short stack paid of a post, so posts are compared apart."""
    return replace(hand, site="", setup=replace(hand.setup, posts=()))


@every_format
def test_engine_made_hands_come_back_the_same(hands, to, tmp_path):
    assert write_hands(hands, tmp_path, to=to) == len(hands)
    for hand, again in zip(hands, read_hands(tmp_path).hands, strict=True):
        assert without_posts(again) == without_posts(hand)
        assert sorted((s, c) for s, _, c in again.setup.paid_posts) == sorted(
            (s, c) for s, _, c in hand.setup.paid_posts
        )


@every_format
def test_the_cases_come_back_the_same(data, to, tmp_path):
    hands = read_hands(data / "cases", data / "rules", data / "formats").hands
    kept = [hand for hand in hands if to != "pokerstars" or not is_beyond_pokerstars(hand)]
    assert write_hands(kept, tmp_path, to=to) > 20
    for hand, again in zip(kept, read_hands(tmp_path).hands, strict=True):
        assert not differences(hand, again), hand.id
        assert again.site == (to if to == "pokerstars" else hand.site)


def is_beyond_pokerstars(hand):
    setup, event = hand.setup, hand.tournament
    if event and (not event.id or (event.buy_in is None and event.currency and event.finishes)):
        return True
    return not setup.big_blind or setup.min_raise > 1 or is_guessed(hand) or Outcome(hand).forfeits


def is_guessed(hand):
    return hand.unknown_stacks or hand.unknown_amounts


def three_handed(hand, actions, **rules):
    """The hand, with these actions after which one player is left."""
    table = Table(replace(Setup.standard([200] * 3, (5, 10)), **rules))
    for action in actions:
        table.act(Action(*action))
    players = tuple(Player(f"player {seat}", seat + 1) for seat in range(3))
    play = {"setup": table.setup, "moves": tuple(table.moves), "net": table.settle().net, "rake": 0}
    return replace(hand, players=players, boards=(), hero=0, currency="", **play)


STEAL = [("raise", 50), ("fold",), ("fold",)]
BLINDS = (Post(1, "small-blind", 5), Post(2, "big-blind", 10))


@pytest.mark.parametrize(
    ("actions", "rules", "unknown", "reason"),
    [
        ([("raise", 50), ("raise", 60), ("fold",), ("fold",)], {"min_raise": 10}, {}, "cannot raise to 60"),
        (STEAL, {}, {"unknown_amounts": (0,)}, "bet sizes are not all known"),
        ([("raise", 200), ("fold",), ("fold",)], {}, {"unknown_stacks": True}, "stacks are not all known"),
    ],
)
def test_what_only_user_fields_can_hold(hands, reader, actions, rules, unknown, reason):
    hand = replace(three_handed(hands[0], actions, **rules), **unknown)
    for to in ("phh", "ohh"):
        assert reader.one(format_hand(hand, to=to)) == hand
    with pytest.raises(InputError, match=reason):
        format_hand(hand, to="pokerstars")
    plain = replace(hand.setup, bonus=0, min_raise=0)
    assert differences(hand, replace(hand, setup=plain, unknown_amounts=(), unknown_stacks=False))


@pytest.mark.parametrize("to", TARGETS)
def test_chips_that_the_site_adds_are_kept(hands, reader, to):
    hand = three_handed(hands[0], STEAL, bonus=30)
    again = reader.one(format_hand(hand, to=to))
    assert (again.setup.bonus, sum(again.net) + again.rake) == (30, 30)


def test_phh_has_a_word_for_unknown_stacks(hands):
    hand = replace(three_handed(hands[0], [("raise", 200), ("fold",), ("fold",)]), unknown_stacks=True)
    assert "starting_stacks = [inf, inf, 200]" in format_hand(hand, to="phh")


@every_format
@pytest.mark.parametrize(
    ("actions", "rules"),
    [
        (STEAL, {"min_raise": 10}),
        (STEAL, {"posts": (*BLINDS, Post(1, "dead", 5), Post(1, "live", 5))}),
        ([("fold",), ("fold",)], {"posts": BLINDS[1:]}),
    ],
    ids=["a house rule that is not used", "a small blind who owes both blinds", "a walk without a pot"],
)
def test_rare_hands_come_back_the_same(hands, reader, to, actions, rules):
    hand = three_handed(hands[0], actions, **rules)
    assert not differences(hand, reader.one(format_hand(hand, to=to)))


def pokerkit_can_express(hand):
    setup = hand.setup
    short_blind = sum(c for s, k, c in setup.paid_posts if k in ("big-blind", "straddle")) < sum(
        c for s, k, c in setup.posts if k in ("big-blind", "straddle")
    )
    half_bets = setup.limit == "fixed-limit" and any(m.all_in and m.action.is_aggressive for m in hand.moves)
    return not (setup.cap or len(hand.boards) > 1 or short_blind or half_bets or len(hand.players) > 22)


@pytest.mark.filterwarnings("ignore:A card being dealt")
def test_pokerkit_replays_our_phh(hands, tmp_path):
    plain = [hand for hand in hands if pokerkit_can_express(hand)][:200]
    write_hands(plain, tmp_path / "hands.phhs")
    loaded = pokerkit.HandHistory.load_all(io.BytesIO((tmp_path / "hands.phhs").read_bytes()))
    for hand, history in zip(plain, loaded, strict=True):
        *_, state = history
        payoffs = dict(zip(history.players, state.payoffs, strict=True))
        assert not state.status
        for player, net in zip(hand.players, hand.net, strict=True):
            # It takes no rake, and has its own rule for odd chips.
            assert abs(payoffs[player.name] * hand.setup.scale - net) <= hand.rake + 2, format_hand(hand)


@every_format
@pytest.mark.parametrize(
    "name",
    ["=1+1", "'; DROP", 'say "hi"', "a: folds", "Seat 1: x", "{number}", "back\\slash", "[1]", "Грязи 🂡"],
)
def test_names_stay_text(hands, to, name, tmp_path):
    odd = [renamed(hand, name) for hand in hands[:5]]
    write_hands(odd, tmp_path, to=to)
    assert [hand.players for hand in read_hands(tmp_path).hands] == [hand.players for hand in odd]


def test_what_a_format_cannot_express_is_reported(hands, tmp_path):
    odd, left_out = renamed(hands[1], "two\nlines\x7f"), []
    assert "two\\nlines\\u007f" in format_hand(odd, to="phh")
    with pytest.raises(InputError, match="pokerstars format cannot express hand '1'"):
        write_hands([hands[0], hands[2], odd], tmp_path, to="pokerstars")
    assert not list(tmp_path.iterdir())
    assert (
        write_hands([hands[0], odd], tmp_path, to="pokerstars", on_skip=lambda h, _: left_out.append(h)) == 1
    )
    assert left_out == [odd]


@every_format
def test_a_hand_with_wrong_money_is_not_written(hands, to):
    hand = hands[0]
    with pytest.raises(InputError, match="cannot express"):
        format_hand(replace(hand, net=(hand.net[0] + 1, *hand.net[1:])), to=to)


def test_one_hand_makes_a_plain_phh_file(hands, tmp_path):
    write_hands(hands[:1], tmp_path / "one.phh")
    assert pokerkit.HandHistory.loads((tmp_path / "one.phh").read_text("utf-8")).hand == 0


def test_pokerstars_text_is_the_sites_own(case, reader):
    for name in ("big-blind-ante", "run-it-twice"):
        written = format_hand(reader.one(case(name)), to="pokerstars").replace("$10.00+$1.00", "$10+$1")
        assert sorted(written.splitlines()) == sorted(case(name).splitlines())


@pytest.mark.parametrize("places", [(1, 2, 3), (3,), ()])
def test_a_summary_comes_back_the_same(places, tmp_path):
    finishes = (Finish("Ulla (away)", 1, 18.4), Finish("a, b", 2, None), Finish("moth:lamp", 3))
    summary = Summary(
        id="42",
        site="pokerstars",
        entrants=3,
        prize_pool=27.6,
        buy_in=9.2,
        bounty=2.0,
        fee=0.8,
        currency="EUR",
        finishes=tuple(finish for finish in finishes if finish.place in places),
    )
    write_summary(summary, tmp_path / "summary.txt", hero="moth:lamp", started=datetime(2024, 3, 9))
    assert read_hands(tmp_path).summaries == (summary,)


def test_unequal_antes_come_back_from_phh(case, reader):
    hand = reader.one(case("bounty").replace("Hollin: posts the ante 25", "Hollin: posts the ante 1984"))
    assert reader.one(format_hand(hand)).setup == hand.setup


@pytest.mark.parametrize("to", ["phh", "ohh"])
def test_a_fold_before_the_flop_is_dealt_comes_back(reader, to):
    hand = reader.one(
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\n"
        "starting_stacks = [50, 50]\nactions = ['p2 cc', 'p1 cc', 'p1 f']"
    )
    again = reader.one(format_hand(hand, to=to))
    assert (again.moves, again.moves[-1].street, again.boards) == (hand.moves, 1, ())
