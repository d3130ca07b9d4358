import random
from functools import cache

import numpy as np
import pytest

import tankfold as tf
from tankfold.cfr import passes
from tankfold.cfr.protocol import Checked
from tankfold.cfr.tictactoe import whole
from tankfold.cfr.tictactoe.board import TicTacToe
from tankfold.cfr.tictactoe.judging import Minimax
from tankfold.cfr.tictactoe.methods import experiments, random_endgame, trained
from tankfold.cfr.tictactoe.positions import Positions
from tankfold.cfr.walking import walk

GAME = TicTacToe()


@cache
def minimax(board):
    if (mover := GAME.player(board)) is None:
        return GAME.payoff(board)
    return (min if mover else max)(minimax(GAME.play(board, cell)) for cell in GAME.actions(board))


def test_the_known_counts():
    positions = Positions(GAME)
    tree = positions.tree
    assert (positions.legal, tree.infosets, Minimax(tree).value) == (5478, 4520, 0)
    ends = np.ones_like(tree.arrays.payoffs)
    counting = type(tree)(tree.arrays._replace(payoffs=ends), tree.chances, True, 9, tree.describe)
    assert passes.values_of(counting, np.ones(tree.slots), 0)[4519] == 255_168
    reduced = Positions(GAME, symmetric=True)
    assert (reduced.legal, reduced.tree.infosets) == (5478, 627)


def test_four_by_four_is_a_draw(cli):
    solved = cli.json("tictactoe", "solve", "4x4")
    assert (solved["positions"], solved["value"]) == (9_722_011, 0)
    assert {move["result"] for move in solved["moves"]} == {"draw"}


@pytest.mark.parametrize("board", ["3", "X--/-O-/---", "XO-O/-XO-/O-X-/X---", "XXX--OOO--XO-OXOXOXO-XOX-"])
def test_the_layers_are_the_positions_that_a_plain_walk_finds(board):
    game = TicTacToe.parse(board)
    quick, plain = Positions(game).tree, walk(Checked(game))
    assert set(map(quick.describe, range(quick.infosets))) == set(map(plain.describe, range(plain.infosets)))
    exact = Minimax(quick)
    for node in random.Random(1).sample(range(quick.infosets), 100):
        _, position, cells = quick.describe(node)
        outcomes = exact.outcomes[quick.arrays.first[node] :][: len(cells)]
        assert outcomes.tolist() == [minimax(GAME.play(position, cell)) for cell in cells]


def test_experiment_1_plays_only_minimax_moves_after_50_iterations():
    tree, player = Positions(GAME).tree, trained("iterative", GAME, 50)
    for _, board, _ in map(tree.describe, range(4520)):
        assert {minimax(GAME.play(board, cell)) for cell, chance in player(board).items() if chance} == {
            minimax(board)
        }


def test_moves_are_found_through_the_symmetries():
    positions, tree = Positions(GAME, symmetric=True), Positions(GAME).tree
    outcomes = Minimax(positions.tree).outcomes
    for _, board, cells in map(tree.describe, range(0, 4520, 7)):
        assert outcomes[positions.slots_of(board)].tolist() == [
            minimax(GAME.play(board, cell)) for cell in cells
        ]


def test_the_recursive_baseline_is_experiment_1_with_reach_weights():
    tree = Positions(TicTacToe.parse("XO-/---/---")).tree
    assert whole.recursive(tree, 2) == pytest.approx(whole.iterative(tree, 2, weighs_reach=True), abs=1e-6)


@pytest.mark.parametrize("method", ["weighted", "iterative", "divide", "pseudo"])
def test_the_table_counts_what_the_method_plays(method):
    game = TicTacToe.parse("X--/--O/OX-")
    player, tree = trained(method, game, 50), Positions(game).tree
    played = {
        b: [c for c, p in player(b).items() if p > 1e-9]
        for _, b, _ in map(tree.describe, range(tree.infosets))
    }

    def worst(board, side):
        if (mover := GAME.player(board)) is None:
            return GAME.payoff(board)
        cells = played[board] if mover == side else GAME.actions(board)
        return (max if side else min)(worst(GAME.play(board, cell), side) for cell in cells)

    (result,) = experiments([game], [method], 50)
    assert result.optimal == sum(
        {minimax(GAME.play(b, c)) for c in cells} == {minimax(b)} for b, cells in played.items()
    )
    assert result.beaten == any(worst(game.board, side) != minimax(game.board) for side in (0, 1))


@pytest.mark.parametrize("method", ["divide", "pseudo"])
def test_twelve_assistants_win_and_block(method):
    player = trained(method, TicTacToe.parse("5"), 50)
    assert player("XXXX-" + "OO---" + "O----" + "-----" + "---O-")[5] == 1
    assert player("XXXX-" + "OO---" + "O----" + "-----" + "-----")[5] == 1


def test_no_probability_is_minus_zero():
    assert not np.signbit(whole.until_perfect(tree := Positions(GAME).tree, Minimax(tree))[0]).any()


def test_a_random_endgame_is_open():
    game = random_endgame(5, 12, random.Random(1))
    assert (game.board.count("-"), game.player(game.board)) == (12, 1)


def test_cfr_on_the_merged_board():
    solution = tf.solve_game("tictactoe", iterations=200)
    assert (solution.infosets, solution.value) == (4520, pytest.approx(0, abs=0.002))
    assert solution.exploitability < 0.002


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("XX-/---/---", "2 X and 0 O"),
        ("XXX/OOO/---", "both X and O"),
        ("XXX/OO-/O--", "after X had won"),
        ("XXXXX/XXXXX/OOO--/OOO--/OOO--", "no one move"),
        ("XO-/---/--", "not 8"),
        ("X--/-O/----", "has 3 cells, and '-O' has 2"),
        ("XQ-/---/---", "'Q' is no cell"),
        ("xxx oo. ...", "over: X has won"),
        ("99", "2 to 20 cells wide"),
        ("5", "25 empty cells are too many"),
    ],
)
def test_an_impossible_board_says_what_is_wrong(cli, board, message):
    assert message in cli.error("tictactoe", "solve", board)
