"""Following the opponent's hands through the river betting, to their reach at each ending."""

from tankfold.base.jit import Singles, inner, unsigned
from tankfold.base.vector import LANES, Packed, load, prefetch, splat, store, transpose
from tankfold.solve.postflop.decisions import Spots, Step, descend, lock_reach
from tankfold.solve.postflop.records import NONE, Game, Numbers
from tankfold.solve.postflop.rivers.scratch import AHEAD, BLOCK, SQUARE, START, Job, Parts, row_at

_END = 1 << 30  # follows the last slot of a list

Picked = tuple[int, int, int]  # where the hands are in the lists, how many, and the length of each one's rows


@inner
def list_hands(game: Game, lists: Numbers, job: Job, parts: Parts) -> int:
    """Give a slot to each hand that reaches the chunk, and one more to all the rest. Returns their number."""
    place, part, player = job
    group, count = game.groups[place, 1 - player], game.counts[1 - player]
    chunk, width = game.chunks[group["chunk"] + part], count + LANES - 1 & -LANES
    others, slots, rounds = lists[parts.others :], lists[parts.slots :], chunk["last_round"] - chunk["round"]
    reached = slots  # at first, a bit for each round
    for hand in range(count):
        reached[unsigned(hand)] = 0
    for run in range(group["run"], group["last_run"]):
        above = game.runs[run, 1 - player]["above_at"]
        for bit in range(rounds):
            reach = above + game.rounds[chunk["round"] + bit]["source"] * width
            for hand in range(count):
                reached[unsigned(hand)] |= (game.heap[unsigned(reach + hand)] > 0) << bit
    faced = 0
    for hand in range(count):
        others[unsigned(faced)] = hand
        faced += reached[unsigned(hand)] != 0
    others[faced] = 0
    for bit in range(rounds):
        at = lists[bit] = parts.picks + 2 * bit * parts.length
        for slot in range(faced):
            other = others[unsigned(slot)]
            lists[unsigned(at)], lists[unsigned(at + parts.length)] = slot, other
            at += reached[unsigned(other)] >> bit & 1
        lists[at] = _END
    for hand in range(count + 1):
        slots[unsigned(hand)] = faced
    for slot in range(faced):
        slots[unsigned(others[unsigned(slot)])] = slot
    return faced + 1


@inner
def descend_block(
    game: Game,
    saved: Packed,
    scratch: Singles,
    lists: Numbers,
    job: Job,
    parts: Parts,
    block: tuple[int, int],
    step: Step,
) -> None:
    """`block` is the first slot and the number of them."""
    place, part, player = job
    first, size = block
    other, heap, span = unsigned(1 - player), game.heap, parts.span
    group, hands = game.groups[unsigned(place), other], game.hands[other]
    chunk = game.chunks[unsigned(group["chunk"] + part)]
    endings = game.chunks[unsigned(game.groups[unsigned(place), unsigned(player)]["chunk"] + part)]["ending"]
    start, width = chunk["edge"] * game.counts[other] * LANES, game.counts[other] + LANES - 1 & -LANES
    rows = lists[parts.block :]  # by hand of the block
    for at in range(size):
        hand, live = unsigned(lists[unsigned(parts.others + first + at)]), group["live_at"]
        both = load(heap, live + hands[hand, 0] * LANES) * load(heap, live + hands[hand, 1] * LANES)
        store(scratch, parts.live + at * LANES, both)

    for bit in range(chunk["last_round"] - chunk["round"]):
        round_, pick, count = game.rounds[unsigned(chunk["round"] + bit)], lists[unsigned(bit)], 0
        stride = (round_["edges"] + 2) * LANES
        for at in range(BLOCK):
            rows[at] = parts.zeros
        while lists[unsigned(pick + count)] < first + size:
            rows[unsigned(lists[unsigned(pick + count)] - first)] = parts.rows + count * stride
            store(scratch, parts.rows + count * stride + START, splat(0))
            count += 1
        lists[unsigned(bit)] = pick + count
        picked = pick + parts.length, count, stride
        for index in range(group["run"], group["last_run"]):
            run = game.runs[unsigned(index), other]
            above, lanes = run["above_at"] + round_["source"] * width, load(heap, run["lanes_at"])
            for at in range(count):
                row = parts.rows + at * stride + START
                reach = splat(heap[unsigned(above + lists[unsigned(picked[0] + at)])]) * lanes
                alive = load(scratch, parts.live + (lists[unsigned(pick + at)] - first) * LANES)
                store(scratch, row, load(scratch, row) + reach * alive)
        for index in range(round_["node"], round_["last_node"] if count else 0):
            node = game.nodes[unsigned(index)]
            edge, apart = start + node["first"] * LANES, chunk["edges"] * LANES
            parent, child = row_at(chunk, round_, node["parent"]), row_at(chunk, round_, node["first"])
            spots = (
                group["regrets"] + edge,
                group["sums"] + edge,
                parts.rows + parent,
                parts.rows + child,
                apart,
            )
            if node["count"] == 2:  # a constant lets the loops unroll
                _descend_node(saved, scratch, lists, picked, spots, 2, step)
            elif node["count"] == 3:
                _descend_node(saved, scratch, lists, picked, spots, 3, step)
            else:
                _descend_node(saved, scratch, lists, picked, spots, node["count"], step)
            lock = game.numbers[unsigned(group["locks"] + index)] if group["locks"] else NONE
            for at in range(count if lock != NONE else 0):
                spots = 0, 0, parts.rows + at * stride + parent, parts.rows + at * stride + child, LANES
                shares = lock + lists[unsigned(picked[0] + at)] * (node["count"] + 1) * LANES
                lock_reach(heap, shares, scratch, spots, node["count"])
        for index in range(round_["ending"], round_["last_ending"]):
            ending = game.endings[unsigned(endings + index)]
            closing, folding = (
                row_at(chunk, round_, ending["other"]),
                row_at(chunk, round_, ending["other_fold"]),
            )
            from_other, from_fold = splat(ending["from_other"]), splat(ending["from_fold"])
            for at in range(size):
                to, row = at * span + index * LANES, rows[unsigned(at)]
                reach = load(scratch, row + closing)
                store(scratch, to, reach)
                mixed = reach * from_other + load(scratch, row + folding) * from_fold
                store(scratch, parts.by_slot + first * span + to, mixed)

    for at in range(size):
        hand = unsigned(lists[unsigned(parts.others + first + at)])
        for square in range(span // SQUARE):
            _hand_over(scratch, parts, (first + at, at, square), hands[hand, 0], hands[hand, 1])


@inner
def _descend_node(
    saved: Packed, scratch: Singles, lists: Numbers, picked: Picked, spots: Spots, count: int, step: Step
) -> None:
    """`spots` are those of hand 0 and of the first rows, and end with the distance between hands' regrets."""
    hands, size, stride = picked
    regrets, sums, parent, child, apart = spots
    for at in range(size):
        hand, ahead = lists[unsigned(hands + at)] * apart, lists[unsigned(hands + at + AHEAD)] * apart
        for action in range(count):
            prefetch(saved, sums + ahead + action * LANES)
            if not step[0]:
                prefetch(saved, regrets + ahead + action * LANES)
        own = regrets + hand, sums + hand, parent + at * stride, child + at * stride, LANES
        descend(saved, scratch, own, count, step)


@inner
def _hand_over(scratch: Singles, parts: Parts, where: tuple[int, int, int], first: int, second: int) -> None:
    """Add a square of one hand to the masses of its two cards, and turn it for the showdowns."""
    slot, in_block, square = where
    span, start = parts.span, square * SQUARE
    reaches, own = in_block * span + start, parts.by_slot + slot * span + start
    one, two = parts.by_card + first * span + start, parts.by_card + second * span + start
    tied = parts.factors + 2 * span // LANES + square * LANES
    for index in range(LANES):
        at = index * LANES
        mixed = load(scratch, own + at)
        store(scratch, one + at, load(scratch, one + at) + mixed)
        store(scratch, two + at, load(scratch, two + at) + mixed)
        store(scratch, own + at, mixed + load(scratch, reaches + at) * splat(scratch[unsigned(tied + index)]))
    transpose(
        scratch, reaches, LANES, scratch, parts.slabs + (square * parts.slab + slot) * LANES, parts.slab
    )
