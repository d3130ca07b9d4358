"""Carrying the player's own values from the river's endings back to the start of each round."""

from tankfold.base.jit import Singles, inner, unsigned
from tankfold.base.vector import LANES, Packed, load, prefetch, splat, store, total, transpose
from tankfold.solve.postflop.decisions import Spots, Step, ascend, lock_value
from tankfold.solve.postflop.records import BEST_REPLY, LEARN, NONE, Game, Numbers
from tankfold.solve.postflop.rivers.scratch import AHEAD, SQUARE, START, Job, Parts, row_at


@inner
def ascend_block(
    game: Game,
    saved: Packed,
    scratch: Singles,
    lists: Numbers,
    job: Job,
    parts: Parts,
    block: tuple[int, int],
    step: Step,
) -> None:
    """`block` is the first hand and the number of them."""
    place, part, player = job
    first, size = block
    own, heap, span = unsigned(player), game.heap, parts.span
    group, hands, masses = game.groups[unsigned(place), own], game.hands[own], lists[parts.block :]
    chunk = game.chunks[unsigned(group["chunk"] + part)]
    apart, width = chunk["edges"] * LANES, game.counts[own] + LANES - 1 & -LANES
    start = chunk["edge"] * game.counts[own] * LANES + first * apart
    for at in range(size):
        one, two = hands[unsigned(first + at), 0], hands[unsigned(first + at), 1]
        both = load(heap, group["live_at"] + one * LANES) * load(heap, group["live_at"] + two * LANES)
        store(scratch, parts.live + at * LANES, both)
        masses[unsigned(3 * at)], masses[unsigned(3 * at + 1)] = one, two
        masses[unsigned(3 * at + 2)] = lists[unsigned(parts.slots + hands[unsigned(first + at), 2])]
    for square in range(span // SQUARE):
        for at in range(size):
            turned = parts.slabs + (square * parts.slab + first + at) * LANES
            transpose(scratch, turned, parts.slab, scratch, at * span + square * SQUARE, LANES)

    for number in range(chunk["round"], chunk["last_round"]):
        round_ = game.rounds[unsigned(number)]
        stride = (round_["edges"] + 2) * LANES
        for at in range(size):
            store(scratch, parts.rows + at * stride + START, splat(0))
        for index in range(round_["ending"], round_["last_ending"]):
            ending = game.endings[unsigned(chunk["ending"] + index)]
            closing = parts.rows + row_at(chunk, round_, ending["own"])
            folding = parts.rows + row_at(chunk, round_, ending["own_fold"])
            to_own, to_fold, tied = (
                splat(ending["to_own"]),
                splat(ending["to_fold"]),
                splat(ending["tied_up"]),
            )
            by_card, by_slot = parts.by_card + index * LANES, parts.by_slot + index * LANES
            for at in range(size):
                same = load(scratch, by_slot + masses[unsigned(3 * at + 2)] * span)
                mass = same + load(scratch, by_card + masses[unsigned(3 * at)] * span)
                mass = mass + load(scratch, by_card + masses[unsigned(3 * at + 1)] * span)
                value = load(scratch, at * span + index * LANES) + same * tied
                store(scratch, closing + at * stride, value + mass * to_own)
                store(scratch, folding + at * stride, mass * to_fold)
        for index in range(round_["last_node"] - 1, round_["node"] - 1, -1):
            node = game.nodes[unsigned(index)]
            edge, count = start + node["first"] * LANES, node["count"]
            parent, child = row_at(chunk, round_, node["parent"]), row_at(chunk, round_, node["first"])
            spots = (
                group["regrets"] + edge,
                group["sums"] + edge,
                parts.rows + parent,
                parts.rows + child,
                apart,
            )
            lock = game.numbers[unsigned(group["locks"] + index)] if group["locks"] else NONE
            if count == 2 and lock == NONE:  # a constant lets the loops unroll
                _ascend_node(heap, saved, scratch, (size, stride), spots, 2, NONE, step)
            elif count == 3 and lock == NONE:
                _ascend_node(heap, saved, scratch, (size, stride), spots, 3, NONE, step)
            else:
                lock += 0 if lock == NONE else first * (count + 1) * LANES
                _ascend_node(heap, saved, scratch, (size, stride), spots, count, lock, step)
        for index in range(group["run"], group["last_run"]):
            run = game.runs[unsigned(index), own]
            result, twins = run["result_at"] + round_["number"] * width + first, load(heap, run["twins_at"])
            for at in range(size):
                value = load(scratch, parts.rows + at * stride + START) * load(
                    scratch, parts.live + at * LANES
                )
                heap[unsigned(result + at)] = total(value * twins)


@inner
def _ascend_node(
    heap: Singles,
    saved: Packed,
    scratch: Singles,
    block: tuple[int, int],
    spots: Spots,
    count: int,
    lock: int,
    step: Step,
) -> None:
    """`spots` are those of the block's first hand, and end with the distance between hands' regrets."""
    size, stride = block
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
