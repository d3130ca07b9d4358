import io
import random
from dataclasses import replace
from datetime import datetime

import pokerkit
import pytest
from random_hands import random_hand

from tankfold.base.errors import InputError
from tankfold.formats.reading import read_hands
from tankfold.formats.writing import TARGETS, differences, format_hand, write_hands, write_summary
from tankfold.game.tournament import Finish, Summary

both_formats = pytest.mark.parametrize("to", TARGETS)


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


@both_formats
def test_engine_made_hands_come_back_the_same(hands, to, tmp_path):
    assert write_hands(hands, tmp_path, to=to) == len(hands)
    for hand, again in zip(hands, read_hands(tmp_path).hands, strict=True):
        assert without_posts(again) == without_posts(hand)
        assert sorted((s, c) for s, _, c in again.setup.paid_posts) == sorted(
            (s, c) for s, _, c in hand.setup.paid_posts
        )


@both_formats
def test_the_cases_come_back_the_same(data, to, tmp_path):
    hands = read_hands(data / "cases", data / "rules", data / "formats").hands
    write_hands(hands, tmp_path, to=to)
    assert [differences(a, b) for a, b in zip(hands, read_hands(tmp_path).hands, strict=True)] == [[]] * 21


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


@both_formats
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


@both_formats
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
