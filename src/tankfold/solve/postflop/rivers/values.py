"""Carrying the player's own values from the river's endings back to the start of each round."""

from tankfold.base.jit import Singles, inner, unsigned
from tankfold.base.vector import LANES, Packed, load, prefetch, splat, store, total, transpose
from tankfold.solve.postflop.decisions import Spots, Step, ascend, lock_value
from tankfold.solve.postflop.records import BEST_REPLY, LEARN, NONE, Game, Numbers, Record
from tankfold.solve.postflop.rivers.scratch import AHEAD, SQUARE, START, Block, Job, Parts, Place, row_at


@inner
def ascend_block(
    game: Game,
    saved: Packed,
    scratch: Singles,
    lists: Numbers,
    job: Job,
    parts: Parts,
    block: Block,
    step: Step,
) -> None:
    (place, part, player), (first, size) = job, block
    own, heap = unsigned(player), game.heap
    group, hands, masses = game.groups[unsigned(place), own], game.hands[own], lists[parts.block :]
    chunk, width = game.chunks[unsigned(group["chunk"] + part)], game.counts[own] + LANES - 1 & -LANES
    start = (chunk["edge"] * game.counts[own] + first * chunk["edges"]) * LANES
    for at in range(size):
        one, two = hands[unsigned(first + at), 0], hands[unsigned(first + at), 1]
        both = load(heap, group["live_at"] + one * LANES) * load(heap, group["live_at"] + two * LANES)
        store(scratch, parts.live + at * LANES, both)
        masses[unsigned(3 * at)], masses[unsigned(3 * at + 1)] = one, two
        masses[unsigned(3 * at + 2)] = lists[unsigned(parts.slots + hands[unsigned(first + at), 2])]
    for square in range(parts.span // SQUARE):
        for at in range(size):
            turned = parts.slabs + (square * parts.slab + first + at) * LANES
            transpose(scratch, turned, parts.slab, scratch, at * parts.span + square * SQUARE, LANES)
    for number in range(chunk["round"], chunk["last_round"]):
        round_ = game.rounds[unsigned(number)]
        stride = (round_["edges"] + 2) * LANES
        for at in range(size):
            store(scratch, parts.rows + at * stride + START, splat(0))
        for index in range(round_["ending"], round_["last_ending"]):
            ending = game.endings[unsigned(chunk["ending"] + index)]
            rows = row_at(chunk, round_, ending["own"]), row_at(chunk, round_, ending["own_fold"])
            _pay(scratch, masses, parts, (size, stride), ending, rows, index)
        _ascend_round(game, saved, scratch, (group, chunk, round_), (start, parts.rows), block, step)
        for index in range(group["run"], group["last_run"]):
            run = game.runs[unsigned(index), own]
            result, twins = run["result_at"] + round_["number"] * width + first, load(heap, run["twins_at"])
            for at in range(size):
                alive = load(scratch, parts.live + at * LANES) * twins
                heap[unsigned(result + at)] = total(load(scratch, parts.rows + at * stride + START) * alive)


@inner
def _pay(
    scratch: Singles,
    masses: Numbers,  # for each hand its two cards, and the slot of the opponent's very same hand
    parts: Parts,
    hands: tuple[int, int],  # their number, and the length of each one's rows
    ending: Record,
    rows: tuple[int, int],
    index: int,
) -> None:
    """Each hand's values at an ending and at the fold beside it."""
    to_own, to_fold, tied = splat(ending["to_own"]), splat(ending["to_fold"]), splat(ending["tied_up"])
    by_card, by_slot, span = parts.by_card + index * LANES, parts.by_slot + index * LANES, parts.span
    for at in range(hands[0]):
        same, own = load(scratch, by_slot + masses[unsigned(3 * at + 2)] * span), parts.rows + at * hands[1]
        mass = same + load(scratch, by_card + masses[unsigned(3 * at)] * span)
        mass = mass + load(scratch, by_card + masses[unsigned(3 * at + 1)] * span)
        store(scratch, own + rows[0], load(scratch, at * span + index * LANES) + same * tied + mass * to_own)
        store(scratch, own + rows[1], mass * to_fold)


@inner
def _ascend_round(
    game: Game,
    saved: Packed,
    scratch: Singles,
    place: Place,
    starts: tuple[int, int],  # of the block within its group's regrets, and of the rows
    block: Block,
    step: Step,
) -> None:
    (group, chunk, round_), (start, rows), (first, size) = place, starts, block
    hands = size, (round_["edges"] + 2) * LANES
    for index in range(round_["last_node"] - 1, round_["node"] - 1, -1):
        node = game.nodes[unsigned(index)]
        edge, count = start + node["first"] * LANES, node["count"]
        parent, child = (
            rows + row_at(chunk, round_, node["parent"]),
            rows + row_at(chunk, round_, node["first"]),
        )
        spots = group["regrets"] + edge, group["sums"] + edge, parent, child, chunk["edges"] * LANES
        lock = game.numbers[unsigned(group["locks"] + index)] if group["locks"] else NONE
        if count == 2 and lock == NONE:  # a constant lets the loops unroll
            _ascend_node(game.heap, saved, scratch, hands, spots, 2, NONE, step)
        elif count == 3 and lock == NONE:
            _ascend_node(game.heap, saved, scratch, hands, spots, 3, NONE, step)
        else:
            lock += 0 if lock == NONE else first * (count + 1) * LANES
            _ascend_node(game.heap, saved, scratch, hands, spots, count, lock, step)


@inner
def _ascend_node(
    heap: Singles,
    saved: Packed,
    scratch: Singles,
    hands: tuple[int, int],
    spots: Spots,
    count: int,
    lock: int,
    step: Step,
) -> None:
    """`spots` are those of the block's first hand, and end with the distance between hands' regrets."""
    size, stride = hands
    regrets, sums, parent, child, apart = spots
    ahead = (regrets if step[0] == LEARN else sums) + AHEAD * apart
    for at in range(size):
        for action in range(count if step[0] != BEST_REPLY else 0):
            prefetch(saved, ahead + at * apart + action * LANES)
        own = regrets + at * apart, sums + at * apart, parent + at * stride, child + at * stride, LANES
        value = ascend(saved, scratch, own, count, step)
        if lock != NONE:
            value = lock_value(heap, lock + at * (count + 1) * LANES, scratch, own, count, value)
        store(scratch, own[2], load(scratch, own[2]) + value)
