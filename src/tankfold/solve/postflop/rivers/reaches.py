"""Following the opponent's hands through the river betting, to their reach at each ending."""

from tankfold.base.jit import Singles, inner, unsigned
from tankfold.base.vector import LANES, Packed, Vector, load, prefetch, splat, store, transpose
from tankfold.solve.postflop.decisions import Spots, Step, descend, lock_reach
from tankfold.solve.postflop.records import LEARN, NONE, Game, Numbers, Record
from tankfold.solve.postflop.rivers.scratch import (
    AHEAD,
    BLOCK,
    SQUARE,
    START,
    Block,
    Job,
    Parts,
    Place,
    row_at,
)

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
    block: Block,
    step: Step,
) -> None:
    place, part, player = job
    (first, size), other, heap = block, unsigned(1 - player), game.heap
    group, hands = game.groups[unsigned(place), other], game.hands[other]
    chunk = game.chunks[unsigned(group["chunk"] + part)]
    endings = game.chunks[unsigned(game.groups[unsigned(place), unsigned(player)]["chunk"] + part)]["ending"]
    start, width = chunk["edge"] * game.counts[other] * LANES, game.counts[other] + LANES - 1 & -LANES
    for at in range(size):
        hand, live = unsigned(lists[unsigned(parts.others + first + at)]), group["live_at"]
        both = load(heap, live + hands[hand, 0] * LANES) * load(heap, live + hands[hand, 1] * LANES)
        store(scratch, parts.live + at * LANES, both)
    for bit in range(chunk["last_round"] - chunk["round"]):
        round_ = game.rounds[unsigned(chunk["round"] + bit)]
        picked = _pick(scratch, lists, parts, block, bit, (round_["edges"] + 2) * LANES)
        for index in range(group["run"], group["last_run"]):
            run = game.runs[unsigned(index), other]
            above = run["above_at"] + round_["source"] * width
            _add_run(
                heap[unsigned(above) :], load(heap, run["lanes_at"]), scratch, lists, parts, first, picked
            )
        if picked[1]:
            _descend_round(
                game, saved, scratch, lists, (group, chunk, round_), (start, parts.rows), picked, step
            )
        for index in range(round_["ending"], round_["last_ending"]):
            ending = game.endings[unsigned(endings + index)]
            rows = row_at(chunk, round_, ending["other"]), row_at(chunk, round_, ending["other_fold"])
            _end(scratch, lists, parts, block, ending, rows, index)
    for at in range(size):
        hand = unsigned(lists[unsigned(parts.others + first + at)])
        for square in range(parts.span // SQUARE):
            _hand_over(scratch, parts, (first + at, at, square), hands[hand, 0], hands[hand, 1])


@inner
def _pick(scratch: Singles, lists: Numbers, parts: Parts, block: Block, bit: int, stride: int) -> Picked:
    """Give rows to the block's hands that reach a round, and note for every hand where its rows are."""
    (first, size), pick, count = block, lists[unsigned(bit)], 0
    for at in range(BLOCK):
        lists[unsigned(parts.block + at)] = parts.zeros
    while lists[unsigned(pick + count)] < first + size:
        lists[unsigned(parts.block + lists[unsigned(pick + count)] - first)] = parts.rows + count * stride
        store(scratch, parts.rows + count * stride + START, splat(0))
        count += 1
    lists[unsigned(bit)] = pick + count
    return pick + parts.length, count, stride


@inner
def _add_run(
    above: Singles, lanes: Vector, scratch: Singles, lists: Numbers, parts: Parts, first: int, picked: Picked
) -> None:
    """Bring the reach from one turn to the lanes that follow it."""
    hands, count, stride = picked
    for at in range(count):
        row, slot = parts.rows + at * stride + START, lists[unsigned(hands - parts.length + at)]
        reach = splat(above[unsigned(lists[unsigned(hands + at)])]) * lanes
        store(scratch, row, load(scratch, row) + reach * load(scratch, parts.live + (slot - first) * LANES))


@inner
def _descend_round(
    game: Game,
    saved: Packed,
    scratch: Singles,
    lists: Numbers,
    place: Place,
    starts: tuple[int, int],  # of the chunk within its group's regrets, and of the rows
    picked: Picked,
    step: Step,
) -> None:
    (group, chunk, round_), (start, rows), (hands, size, stride) = place, starts, picked
    for index in range(round_["node"], round_["last_node"]):
        node = game.nodes[unsigned(index)]
        edge, count = start + node["first"] * LANES, node["count"]
        parent, child = (
            rows + row_at(chunk, round_, node["parent"]),
            rows + row_at(chunk, round_, node["first"]),
        )
        spots = group["regrets"] + edge, group["sums"] + edge, parent, child, chunk["edges"] * LANES
        if count == 2:  # a constant lets the loops unroll
            _descend_node(saved, scratch, lists, picked, spots, 2, step)
        elif count == 3:
            _descend_node(saved, scratch, lists, picked, spots, 3, step)
        else:
            _descend_node(saved, scratch, lists, picked, spots, count, step)
        lock = game.numbers[unsigned(group["locks"] + index)] if group["locks"] else NONE
        for at in range(size if lock != NONE else 0):
            shares = lock + lists[unsigned(hands + at)] * (count + 1) * LANES
            lock_reach(
                game.heap, shares, scratch, (0, 0, parent + at * stride, child + at * stride, LANES), count
            )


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
            if step[0] == LEARN:
                prefetch(saved, regrets + ahead + action * LANES)
        own = regrets + hand, sums + hand, parent + at * stride, child + at * stride, LANES
        descend(saved, scratch, own, count, step)


@inner
def _end(
    scratch: Singles,
    lists: Numbers,
    parts: Parts,
    block: Block,
    ending: Record,
    rows: tuple[int, int],
    index: int,
) -> None:
    """Keep each hand's reach at an ending, and its part of the mass."""
    from_other, from_fold = splat(ending["from_other"]), splat(ending["from_fold"])
    for at in range(block[1]):
        to, own = at * parts.span + index * LANES, lists[unsigned(parts.block + at)]
        reach = load(scratch, own + rows[0])
        store(scratch, to, reach)
        mixed = reach * from_other + load(scratch, own + rows[1]) * from_fold
        store(scratch, parts.by_slot + block[0] * parts.span + to, mixed)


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
