from fractions import Fraction

import pytest

from tankfold.base.errors import InputError
from tankfold.bots.players import entrant
from tankfold.formats.acpc.state import read_state
from tankfold.game.action import Action
from tankfold.net.acpc.client import Client
from tankfold.net.acpc.game import STOCK, find_game, no_limit, parse_game, stock_file
from tankfold.net.acpc.state import Betting, MatchState

HEADS_UP = STOCK["nolimit-2p"]
RECORDED = [(name, seat) for name in ("nolimit2p", "nolimit3p", "limit2p") for seat in range(int(name[-2]))]


@pytest.mark.parametrize(("name", "seat"), RECORDED)
def test_a_recorded_match_replays(corpus, name, seat):
    folder, game = corpus / "protocols/acpc", find_game(name)
    wire = (folder / f"{name}.seat{seat + 1}.wire").read_text("utf-8").splitlines()[1:]
    log = (folder / f"{name}.log").read_text("utf-8").splitlines()
    logged, nets, recorded = [read_state(line) for line in log if line.startswith("STATE")], [], []
    client = Client(entrant(lambda spot, rng: recorded.pop()), game, seed=0, strict=True)
    for line, following in zip(wire, [*wire[1:], ""], strict=True):
        if line.startswith("C> "):
            continue
        state, reply = MatchState.parse(game, line[3:]), following[3:] if following[:1] == "C" else None
        assert str(state) == line[3:]
        assert state.is_turn == bool(reply)
        if reply:
            recorded.append(state.betting.decode(reply.rpartition(":")[2]))
        assert client.answer(line[3:]) == reply
        if state.is_over:
            nets.append(state.finish()[1])
            assert nets[-1] == logged[state.number].nets[game.position_of(state.seat)]
    assert client.hands == len(nets) == len(logged) == 20
    assert client.net == Fraction(log[-1].split(":")[1].split("|")[seat])


def answer(bot, *lines, game=HEADS_UP):
    client = Client(entrant(bot), game, seed=0)
    return client, [client.answer(f"MATCHSTATE:{line}") for line in lines][-1]


def test_a_raise_is_a_total_for_the_whole_hand():
    spots = []

    def bot(spot, rng):
        spots.append(spot)
        return spot.raise_to(1000)

    assert answer(bot, "1:0:r300c/cr500c/r900:|AhKh/2c3d7s/9h")[1].endswith("/9h:r1500")
    assert (spots[0].pot, spots[0].to_call, spots[0].min_to) == (1400, 400, 800)


def test_a_free_fold_is_sent_as_a_check():
    client, reply = answer(lambda spot, rng: spot.fold(), "0:0:c:AhKh|")
    assert (reply, client.faults.counts) == ("MATCHSTATE:0:0:c:AhKh|:c", {})


@pytest.mark.parametrize(("raises", "token"), [(62, "r6400"), (63, "c")])
def test_a_full_street_takes_no_more_raises(raises, token):
    betting = "".join(f"r{200 + 100 * count}" for count in range(raises))
    line = f"0:0:{betting}:AhKh|" if raises % 2 else f"1:0:{betting}:|AhKh"
    assert answer(lambda spot, rng: spot.raise_to(0), line)[1].endswith(f":{token}")


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (lambda spot, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda spot, rng: Action("raise", 101), "acted illegally: cannot raise to 101"),
        (lambda spot, rng: Action("raise", 10**30), "acted illegally"),
        (lambda spot, rng: None, "returned None"),
    ],
)
def test_a_faulty_bot_checks_or_folds(bot, reason):
    for line, token in (("1:7::|AhKh", "f"), ("0:7:c:AhKh|", "c")):
        client, reply = answer(bot, line)
        assert reply == f"MATCHSTATE:{line}:{token}"
        assert [(fault.hand, reason in fault.reason) for fault in client.faults.first] == [("7", True)]


def test_a_tie_is_divided_exactly_and_the_bot_hears_of_the_hand():
    def bot(spot, rng):
        return spot.check_or_call()

    hands = []
    bot.after_hand = hands.append
    line = "1:4:ccfc/ccc/ccc/ccc:|2c3c|2d3d|2h3h/AsKsQs/Js/Ts"
    client, _ = answer(bot, line, game=no_limit(4, (50, 100), 1000))
    assert client.net == Fraction(50, 3)
    [hand] = hands
    assert (hand.id, hand.hero, sum(hand.net), str(hand.players[3].hole)) == ("4", 3, 0, "2c3c")
    assert [player.showed for player in hand.players] == [True, True, False, True]


def test_an_opponent_keeps_its_label_as_the_positions_turn():
    for position, cards in enumerate(("AhKh||", "|AhKh|", "||AhKh")):
        state = MatchState.parse(STOCK["nolimit-3p"], f"MATCHSTATE:{position}:0::{cards}")
        assert [state.labels[(state.seat + left) % 3] for left in range(3)] == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["0:0::Ah|x"], "is not a MATCHSTATE line"),
        (["0:0::AhKh||"], "it has 3 players"),
        (["0:0:r:AhKh|"], "'r' is illegal; legal: f, c, r200 to r20000"),
        (["0:0:r150:AhKh|"], "'r150' is illegal"),
        (["0:0:r20001:AhKh|"], "'r20001' is illegal"),
        (["0:0:cf:AhKh|"], "'f' is illegal"),
        (["0:0:fc:AhKh|"], "after the end of the hand"),
        (["0:0:r10000c///:AhKh|2c2d/3c4c5c/6c/7c"], "would read 'r10000c/'"),
        (["0:0:cc/:AhKh|"], "the board should have 3 cards"),
        (["0:0:cc/:AhKh|/Ah2c3c"], "Ah appears twice"),
        (["0:0::|AhKh"], "hole cards are missing"),
        (["0:0::Ah|"], "two cards, not 1"),
        (["0:0:r20000c///:AhKh|/3c4c5c/6c/7c"], "hole cards are missing"),
        (["0:0::AhKh|", "1:1::|AhKh"], "hand 0 is not over"),
        (["0:0:f:AhKh|", "0:0:f:AhKh|"], "hand 0 is already over"),
        (["1:0::|AhKh", "1:0:r400:|AhKh"], "the dealer changed our action"),
        (["1:0::|AhKh", "1:0:r2000:|AhKh"], "the dealer changed our action"),
    ],
)
def test_a_state_that_does_not_fit_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        answer("raise", *lines)


@pytest.mark.parametrize("game", [*STOCK.values(), no_limit(6, (1, 2), 400)], ids=str)
def test_a_game_file_reads_back(game, tmp_path):
    (path := tmp_path / "own.game").write_text(f"# ours\n{game.text().upper()}\nignored", newline="\r\n")
    assert find_game(str(path)) == game


def test_stock_games_by_name():
    assert find_game("No-limit 3p") == STOCK["nolimit-3p"]
    assert stock_file(STOCK["nolimit-3p"]) == "holdem.nolimit.3p.game"
    assert stock_file(no_limit(2, (50, 100), 10_000)) is None


def test_the_button_may_have_any_position():
    text = HEADS_UP.text().replace("100 50", "50 100").replace("2 1 1 1", "1 2 2 2")
    assert answer("call", "0:0::AhKh|", game=parse_game(text))[1] == "MATCHSTATE:0:0::AhKh|:c"


def test_limit_betting_is_capped():
    betting = Betting(STOCK["limit-2p"])
    for token in "rrrcrrrr":
        betting.play(betting.decode(token))
    assert (betting.text, betting.table.pot, betting.may_raise) == ("rrrc/rrrr", 150, False)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("nolimit-2p", "numRanks = 13", "numRanks = 3", "only Texas hold'em"),
        ("nolimit-2p", "numPlayers = 2", "numPlayers = 11", "not 2 to 10"),
        ("nolimit-2p", "20000 20000", "20000 500", "unequal stacks"),
        ("nolimit-2p", "20000 20000", "100 100", "below each stack"),
        ("nolimit-2p", "20000 20000", "9999999999 1", "line 4: 9,999,999,999 is over the limit"),
        ("nolimit-2p", "100 50", "100", "blind needs 2 numbers, and has 1"),
        ("nolimit-2p", "blind =", "ante =", "line 5: 'ante = 100 50' is not part"),
        ("nolimit-2p", "2 1 1 1", "2 2 2 2", "the button acts last"),
        ("nolimit-3p", "50 100 0", "50 100 10", "the two blinds"),
        ("limit-2p", "10 10 20 20", "10 20 30 40", "raiseSize is"),
        ("limit-2p", "3 4 4 4", "4 4 4 4", "one cap"),
        ("limit-2p", "blind", "stack = 99 99\nblind", "covers all 240 chips"),
    ],
)
def test_a_game_that_we_cannot_play_is_refused(name, old, new, cause):
    with pytest.raises(InputError, match=cause):
        parse_game(STOCK[name].text().replace(old, new))
