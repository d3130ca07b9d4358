"""A pass over one board before the river, or over a river at the root. Rows run along the hands."""

import numpy as np

from tankfold.base.jit import Singles, inner, unsigned
from tankfold.base.vector import LANES, load, splat, store
from tankfold.solve.postflop.decisions import Step, ascend, descend, lock_reach, lock_value
from tankfold.solve.postflop.ranking import CUTS, ORDER
from tankfold.solve.postflop.records import NONE, Game, Record

_CARDS = 64


def scratch_size(rows: int, hands: int) -> int:
    return (rows + 4) * padded(hands + 1) + _CARDS


def padded(hands: int) -> int:
    return -(-hands // LANES) * LANES


@inner
def descend_board(game: Game, place: int, player: int, step: Step) -> None:
    """Work out this player's reach at every row."""
    heap, board, width = game.heap, game.boards[place, player], game.counts[player] + LANES - 1 & -LANES
    chunk, reach = game.chunks[board["chunk"]], board["reach_at"]
    for number in range(chunk["round"], chunk["last_round"]):
        round_ = game.rounds[unsigned(number)]
        for hand in range(0, width, LANES):
            above = load(heap, board["above_at"] + round_["source"] * width + hand)
            store(heap, reach + round_["root"] * width + hand, above * load(heap, board["live_at"] + hand))
        for index in range(round_["node"], round_["last_node"]):
            node, lock = game.nodes[unsigned(index)], game.numbers[unsigned(board["locks"] + index)]
            for hand in range(0, width, LANES):
                at, parent = node["first"] * width + hand, reach + node["parent"] * width + hand
                spots = board["regrets_at"] + at, board["sums_at"] + at, parent, reach + at, width
                descend(heap, heap, spots, node["count"], step)
                if lock != NONE:
                    lock_reach(heap, lock + hand, heap, spots, node["count"])


@inner
def ascend_board(game: Game, scratch: Singles, place: int, player: int, step: Step) -> None:
    """Work out this player's value at every row, and report that at the start of each round."""
    heap, board, width = game.heap, game.boards[place, player], game.counts[player] + LANES - 1 & -LANES
    chunk, spare = game.chunks[board["chunk"]], 4 * (max(game.counts[0], game.counts[1]) + LANES & -LANES)
    values = scratch[spare + _CARDS :]
    for number in range(chunk["round"], chunk["last_round"]):
        round_ = game.rounds[unsigned(number)]
        for hand in range(0, width, LANES):
            store(values, round_["root"] * width + hand, splat(0))
        for index in range(round_["ending"], round_["last_ending"]):
            ending = game.endings[unsigned(chunk["ending"] + index)]
            reach, own = game.boards[place, 1 - player]["reach_at"], values[ending["own"] * width :]
            for hand in range(0, width, LANES):
                store(own, hand, splat(0))
            if board["ranking"] == NONE:
                _collect(game, board, index, width, scratch, own)
            else:
                _show_down(game, board["ranking"], player, ending, reach, scratch, own)
            if ending["from_fold"] or ending["to_fold"] or ending["to_own"]:
                _add_mass(game, board, player, ending, reach, scratch, values)
        for index in range(round_["last_node"] - 1, round_["node"] - 1, -1):
            node, lock = game.nodes[unsigned(index)], game.numbers[unsigned(board["locks"] + index)]
            for hand in range(0, width, LANES):
                at, parent = node["first"] * width + hand, node["parent"] * width + hand
                spots = board["regrets_at"] + at, board["sums_at"] + at, parent, at, width
                value = ascend(heap, values, spots, node["count"], step)
                if lock != NONE:
                    value = lock_value(heap, lock + hand, values, spots, node["count"], value)
                store(values, parent, load(values, parent) + value)
        for hand in range(0, width, LANES):
            value = load(values, round_["root"] * width + hand) * load(heap, board["live_at"] + hand)
            store(heap, board["result_at"] + round_["number"] * width + hand, value * splat(board["twins"]))


@inner
def _collect(game: Game, board: Record, ending: int, width: int, sums: Singles, own: Singles) -> None:
    """The mean over the next card, from the results of the boards or runs that follow.

    A board that stands for twins gives their values too, with its hands mirrored. Hands that mirror each
    other must get the very same bits, or their strategies would drift apart and the twins would differ.
    """
    stride = game.chunks[board["chunk"]]["endings"] * width
    for hand in range(0, width, LANES):
        value = splat(0)
        for below in range(board["below"]):
            value = value + load(game.heap, board["below_at"] + below * stride + ending * width + hand)
        store(sums if board["mirrors"] > 1 else own, hand, value * splat(board["chance"] / board["mirrors"]))
    for mirror in range(board["mirrors"] if board["mirrors"] > 1 else 0):
        for hand in range(width):
            own[unsigned(hand)] += sums[
                unsigned(game.numbers[unsigned(board["mirror"] + mirror * width + hand)])
            ]


@inner
def _add_mass(
    game: Game, board: Record, player: int, ending: Record, reach: int, scratch: Singles, values: Singles
) -> None:
    count, faced = game.counts[player], game.counts[1 - player]
    width, faced_width = count + LANES - 1 & -LANES, faced + LANES - 1 & -LANES
    by_card, mixed, own, others = scratch, scratch[_CARDS:], game.hands[player], game.hands[1 - player]
    for card in range(0, _CARDS, LANES):
        store(by_card, card, splat(0))
    for hand in range(0, faced_width, LANES):
        closing = splat(ending["from_other"]) * load(game.heap, reach + ending["other"] * faced_width + hand)
        folding = splat(ending["from_fold"]) * load(
            game.heap, reach + ending["other_fold"] * faced_width + hand
        )
        store(mixed, hand, closing + folding)
    mixed[unsigned(faced)] = 0
    for hand in range(faced):
        by_card[unsigned(others[unsigned(hand), 0])] += mixed[unsigned(hand)]
        by_card[unsigned(others[unsigned(hand), 1])] += mixed[unsigned(hand)]
    whole = np.float32(0)
    for card in range(52):
        whole += np.float32(0.5) * by_card[card]
    for hand in range(count):
        twin = unsigned(game.numbers[unsigned(board["mirror"] + hand)])
        blocked = by_card[unsigned(own[twin, 0])] + by_card[unsigned(own[twin, 1])]
        mass = whole - blocked + mixed[unsigned(own[twin, 2])]
        values[unsigned(ending["own"] * width + hand)] += ending["to_own"] * mass
        values[unsigned(ending["own_fold"] * width + hand)] = ending["to_fold"] * mass
    for hand in range(count, width):
        values[unsigned(ending["own_fold"] * width + hand)] = 0


@inner
def _show_down(
    game: Game, ranking: int, player: int, ending: Record, reach: int, sums: Singles, own: Singles
) -> None:
    count, faced = game.counts[player], game.counts[1 - player]
    order = game.rankings[ranking + (1 - player) * (ORDER + CUTS) * count :]
    cuts = game.rankings[ranking + player * (ORDER + CUTS) * faced + ORDER * count :]
    reaches = game.heap[reach + ending["other"] * (faced + LANES - 1 & -LANES) :]
    whole = sums[0] = np.float32(0)
    for at in range(faced):
        weight = reaches[order[unsigned(ORDER * at)]]
        whole += weight
        sums[unsigned(order[unsigned(ORDER * at + 1)] >> 4)] = whole
        for card in range(ORDER * at + 2, ORDER * at + 6, 2):
            before = sums[unsigned(order[unsigned(card)] >> 4)]
            sums[unsigned(order[unsigned(card + 1)] >> 4)] = before + weight
    for hand in range(count):
        same = game.hands[player, hand, 2]
        value = ending["per_tied"] * reaches[unsigned(same)] if same < faced else np.float32(0)
        for cut in range(CUTS):
            part = sums[unsigned(cuts[unsigned(CUTS * hand + cut)] >> 4)]
            value += (ending["per_beaten"] if cut < 3 else ending["per_tied"]) * (-part if cut % 3 else part)
        own[unsigned(hand)] = value
