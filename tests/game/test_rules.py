"""The betting and pot rules, case by case."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from logs import Reader, edited

from tankfold.base.errors import IllegalActionError, InputError
from tankfold.game.action import Action
from tankfold.game.setup import Post, Setup
from tankfold.game.table import Pot, Table

RULES = sorted((Path(__file__).parents[1] / "data" / "rules").glob("*.phh"))
WITH_ILLEGAL = [path for path in RULES if "_illegal_action" in path.read_text("utf-8")]
FOLD, CALL = Action("fold"), Action("call")


def played(setup, *actions):
    """A table after these actions, of which a number is a bet or raise to that amount."""
    table = Table(setup)
    for action in actions:
        table.act(table.bet_or_raise(action) if isinstance(action, int) else action)
    return table


@pytest.mark.parametrize("path", RULES, ids=lambda path: path.stem)
def test_reference_hands_reach_their_stacks_without_being_told_them(path, tmp_path):
    text = path.read_text("utf-8")
    hand = Reader(tmp_path).one(edited(text, ("finishing_stacks", "_hidden")))
    final = {
        player.name: stack + net
        for player, stack, net in zip(hand.players, hand.setup.stacks, hand.net, strict=True)
    }
    assert final == {f"p{n}": stack for n, stack in enumerate(tomllib.loads(text)["finishing_stacks"], 1)}


@pytest.mark.parametrize("path", WITH_ILLEGAL, ids=lambda path: path.stem)
def test_reference_illegal_actions_are_refused(path, tmp_path):
    fields = tomllib.loads(path.read_text("utf-8"))
    actions = [*fields["actions"][: fields["_illegal_after"]], fields["_illegal_action"]]
    text = path.read_text("utf-8").partition("actions = ")[0] + f"actions = {actions}"
    reason = Reader(tmp_path).refusal(text).reason
    assert f"cannot raise to {actions[-1].split()[-1]}; legal: fold or call 3" in reason


def test_an_illegal_action_says_what_was_legal_and_changes_nothing():
    table = played(Setup.standard([100, 100, 100], (1, 2)), 10)
    for action in (Action("raise", 17), Action("raise", 101), Action("check"), Action("call", 9)):
        with pytest.raises(IllegalActionError, match="legal: fold, call 9 or raise to between 18 and 100"):
            table.act(action)
    assert (table.actor, table.pot, len(table.moves)) == (1, 13, 1)


def test_short_all_ins_that_add_up_to_a_raise_reopen_the_betting():
    table = played(Setup.standard([500, 25, 30, 500, 500], (5, 10)), 20, 25, 30, FOLD, CALL)
    assert (table.actor, table.min_to) == (0, 40)


def test_a_straddle_acts_last_and_sets_the_least_raise():
    table = Table(Setup.standard([100] * 4, (1, 2, 4)))
    assert (table.actor, table.to_call, table.min_to) == (1, 4, 8)
    table = played(table.setup, CALL, CALL, CALL)
    assert (table.actor, table.street, table.to_call) == (0, 0, 0)


def test_a_dead_blind_is_no_part_of_a_call():
    setup = Setup.standard([100] * 4, (1, 2))
    table = played(replace(setup, posts=(*setup.posts, Post(1, "dead", 1), Post(1, "live", 2))), 6)
    assert (table.actor, table.to_call, table.pot) == (1, 4, 12)


def test_a_short_big_blind_pays_the_blind_before_its_ante():
    table = played(Setup.standard([100, 100, 13], (5, 10), big_blind_ante=10), 30, FOLD)
    assert table.settle([[1, 0, 2]]).net == (-10, -5, 15)


def test_a_short_ante_wins_only_as_much_of_each_other_ante():
    table = played(Setup.standard([2, 100, 100], (5, 10), ante=5), FOLD)
    assert table.settle([[2, 0, 1]]).pots == (Pot(6, (0, 2)), Pot(16, (2,)))


def test_the_pot_limit_counts_the_call():
    assert Table(Setup.standard([100] * 3, (1, 2), limit="pot-limit")).max_to == 7
    assert played(Setup.standard([100] * 3, (1, 2), limit="pot-limit"), 7, FOLD, CALL).max_to == 15
    mixed = Setup.standard([100] * 3, (1, 2), limit="pot-limit-preflop")
    assert (Table(mixed).max_to, played(mixed, 7, FOLD, CALL).max_to) == (7, 93)


def test_fixed_limit_allows_four_bets_and_doubles_on_the_turn():
    setup = Setup.standard([100, 100], (1, 2), limit="fixed-limit")
    assert played(setup, 4, 6, 8).legal() == "legal: fold or call 2"
    assert played(setup, CALL, CALL, CALL, CALL).legal() == "legal: fold, check or bet 4"


@pytest.mark.parametrize(("short", "on_top", "raise_to"), [(14, False, 20), (15, False, 25), (14, True, 24)])
def test_fixed_limit_counts_half_a_bet_as_a_whole_one(short, on_top, raise_to):
    setup = replace(Setup.standard([short, 100, 100], (5, 10), limit="fixed-limit"), raise_on_top=on_top)
    table = played(setup, short)
    assert table.min_to == table.max_to == raise_to


def test_a_cap_ends_the_betting_like_an_all_in():
    table = played(replace(Setup.standard([500, 300], (1, 2)), cap=40), 40, CALL)
    assert table.settle([[1, 2]]).net == (-40, 40)


def test_rake_comes_from_each_pot_in_proportion():
    table = played(Setup.standard([10, 40, 40], (1, 2)), 10, 40, CALL)
    assert table.settle([[3, 2, 1]], rake=9).won == (27, 54, 0)
    with pytest.raises(InputError, match="a rake of 91 does not fit"):
        table.settle([[3, 2, 1]], rake=91)


def test_the_first_board_gets_the_odd_chip():
    table = played(Setup.standard([10, 10, 10], (1, 2)), 10, FOLD, CALL)
    assert table.settle([[2, 0, 1], [1, 0, 2]]).won == (11, 0, 10)


def test_a_fold_out_of_turn_can_end_the_hand():
    table = played(Setup.standard([100] * 3, (1, 2)), FOLD)
    table.fold_out_of_turn(2)
    assert table.settle().net == (0, 1, -1)
    with pytest.raises(IllegalActionError):
        table.fold_out_of_turn(1)


@pytest.mark.parametrize(
    ("stacks", "blinds", "cause"),
    [
        ([100], (1, 2), "2 to 23 players, not 1"),
        ([100] * 24, (1, 2), "2 to 23 players, not 24"),
        ([100, 0], (1, 2), "seat 1 has no chips"),
        ([100, 100], (2, 1), "small blind is larger"),
        ([100, 10**17], (1, 2), "amounts must be"),
    ],
)
def test_impossible_setups_are_refused(stacks, blinds, cause):
    with pytest.raises(InputError, match=cause):
        Setup.standard(stacks, blinds)
