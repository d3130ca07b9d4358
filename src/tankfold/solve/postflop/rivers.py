"""A pass over one chunk of river betting on sixteen boards: nearly all of the solver's time.

The lanes are the boards, so each hand walks the betting by itself; the opponent's only where it has reach.
For the showdowns, squares of sixteen endings by sixteen boards are turned, so that the lanes are the endings
and each board can take the hands in its own order of strength.
"""

import numpy as np

from tankfold.base.jit import Singles, inner, unsigned
from tankfold.base.vector import LANES, Packed, load, prefetch, splat, store, total, transpose
from tankfold.solve.postflop.decisions import Step, ascend, descend, lock_reach, lock_value
from tankfold.solve.postflop.ranking import CUTS, ORDER
from tankfold.solve.postflop.records import NONE, Game, Numbers, Record

_SQUARE = LANES * LANES
_AHEAD = 3  # hands; how early their regrets are sent for
_LISTS = 3
_EVERY_ROUND = -1

# Where the parts of the scratch array start, and the length of one board's slab of turned squares.
Parts = tuple[int, int, int, int, int, int]
Job = tuple[int, int, int]  # group, chunk and player


def scratch_sizes(rows: int, endings: int, hands: int) -> tuple[int, int]:
    """The floats and the whole numbers that a thread needs."""
    squares, slab = -(-endings // LANES), (hands + 1 | 1) * LANES
    floats = _SQUARE * squares * (1 + 52 + hands + 1) + slab * (3 + squares * (LANES + 1)) + rows * LANES
    return floats, _LISTS * (hands + 1 + _AHEAD)


@inner
def play_rivers(game: Game, saved: Packed, scratch: Singles, lists: Numbers, job: Job, step: Step) -> None:
    group, part, player = job
    chunk = game.chunks[game.groups[group, player]["chunk"] + part]
    most = max(game.counts[0], game.counts[1])
    squares, slab, length = (chunk["endings"] + LANES - 1) // LANES, (most + 1 | 1) * LANES, most + 1 + _AHEAD
    by_card = _SQUARE * squares
    by_hand = by_card + 52 * _SQUARE * squares
    sums = by_hand + (most + 1) * _SQUARE * squares
    slabs = sums + 3 * slab
    parts = by_card, by_hand, sums, slabs, slab, slabs + squares * (LANES + 1) * slab

    others, other_rounds, slots = lists[:length], lists[length:], lists[2 * length :]
    faced = _list_hands(game, (group, part, 1 - player), others, other_rounds)
    for hand in range(game.counts[1 - player] + 1):
        slots[unsigned(hand)] = faced
    for slot in range(faced):
        slots[unsigned(others[unsigned(slot)])] = slot

    for at in range(0, by_hand, LANES):
        store(scratch, at, splat(0))
    for slot in range(faced + 1):  # the last slot stands for every hand that is not there
        ahead = others[unsigned(slot + _AHEAD)]
        _send_for(game, saved, (group, part, 1 - player), ahead, other_rounds[unsigned(ahead)], step, True)
        hand = others[unsigned(slot)]
        rounds = other_rounds[unsigned(hand)] if slot < faced else 0
        _descend_hand(game, saved, scratch, job, parts, (hand, rounds, slot), step)
    _finish_masses(scratch, parts, chunk["endings"])
    for square in range(squares):
        for lane in range(LANES):
            _show_down(game, scratch, job, parts, square, lane, slots)
    for hand in range(game.counts[player]):
        _send_for(game, saved, job, hand + _AHEAD, _EVERY_ROUND, step, False)
        same = slots[unsigned(game.hands[player, unsigned(hand), 2])]
        _ascend_hand(game, saved, scratch, job, parts, hand, same, step)


@inner
def _list_hands(game: Game, job: Job, hands: Numbers, rounds: Numbers) -> int:
    """List the hands that reach this chunk, and set a bit in `rounds` for each round that they reach."""
    place, part, player = job
    group, count = game.groups[place, player], game.counts[player]
    chunk, width = game.chunks[group["chunk"] + part], count + LANES - 1 & -LANES
    for hand in range(count):
        rounds[unsigned(hand)] = 0
    for run in range(group["run"], group["last_run"]):
        for bit in range(chunk["last_round"] - chunk["round"]):
            reach = game.runs[run, player]["above_at"] + game.rounds[chunk["round"] + bit]["source"] * width
            for hand in range(count):
                rounds[unsigned(hand)] |= (game.heap[unsigned(reach + hand)] > 0) << bit
    listed = 0
    for hand in range(count):
        hands[unsigned(listed)] = hand
        listed += rounds[unsigned(hand)] != 0
    for slot in range(listed, listed + 1 + _AHEAD):
        hands[unsigned(slot)] = 0
    return listed


@inner
def _send_for(game: Game, saved: Packed, job: Job, hand: int, rounds: int, step: Step, down: bool) -> None:
    place, part, player = job
    group = game.groups[unsigned(place), unsigned(player)]
    chunk = game.chunks[unsigned(group["chunk"] + part)]
    start, line = _start(game, chunk, player, hand), 64 // saved.itemsize
    source = group["sums"] if step[0] else group["regrets"]
    for bit in range(chunk["last_round"] - chunk["round"]):
        round_ = game.rounds[unsigned(chunk["round"] + bit)]
        edges = round_["edges"] * (rounds >> bit & 1)
        for at in range(0, edges * LANES, line):
            prefetch(saved, source + start + round_["edge"] * LANES + at)
            if down and step[4]:
                prefetch(saved, group["sums"] + start + round_["edge"] * LANES + at)


@inner
def _start(game: Game, chunk: Record, player: int, hand: int) -> int:
    """Where a hand's edges start within its group's regrets or sums."""
    return int((chunk["edge"] * game.counts[unsigned(player)] + hand * chunk["edges"]) * LANES)


@inner
def _descend_hand(
    game: Game, saved: Packed, scratch: Singles, job: Job, parts: Parts, who: tuple[int, int, int], step: Step
) -> None:
    """Follow one of the opponent's hands to the endings, and add it to their masses."""
    place, part, player = job
    by_card, by_hand, _, slabs, slab, rows = parts
    hand, reached, slot = who
    other, heap = unsigned(1 - player), game.heap
    group = game.groups[unsigned(place), other]
    chunk = game.chunks[unsigned(group["chunk"] + part)]
    endings = game.chunks[unsigned(game.groups[unsigned(place), unsigned(player)]["chunk"] + part)]["ending"]
    first, second = game.hands[other, unsigned(hand), 0], game.hands[other, unsigned(hand), 1]
    live = load(heap, group["live_at"] + first * LANES) * load(heap, group["live_at"] + second * LANES)
    start, width = _start(game, chunk, 1 - player, hand), game.counts[other] + LANES - 1 & -LANES
    first_at, second_at, hand_at = (
        by_card + first * by_card,
        by_card + second * by_card,
        by_hand + slot * by_card,
    )
    for number in range(chunk["round"], chunk["last_round"]):
        round_ = game.rounds[unsigned(number)]
        if not reached >> number - chunk["round"] & 1:
            for index in range(round_["ending"], round_["last_ending"]):
                store(scratch, index * LANES, splat(0))
                store(scratch, hand_at + index * LANES, splat(0))
            continue
        reach = splat(0)
        for index in range(group["run"], group["last_run"]):
            run = game.runs[unsigned(index), other]
            above = heap[unsigned(run["above_at"] + round_["source"] * width + hand)]
            reach = reach + splat(above) * load(heap, run["lanes_at"])
        store(scratch, rows + round_["root"] * LANES, reach * live)
        for index in range(round_["node"], round_["last_node"]):
            node = game.nodes[unsigned(index)]
            at, count = node["first"] * LANES, node["count"]
            regrets, sums = group["regrets"] + start + at, group["sums"] + start + at
            spots = regrets, sums, rows + node["parent"] * LANES, rows + at, LANES
            if count == 2:  # a constant lets the loops unroll
                descend(saved, scratch, spots, np.int64(2), step)  # type: ignore[arg-type]
            elif count == 3:
                descend(saved, scratch, spots, np.int64(3), step)  # type: ignore[arg-type]
            else:
                descend(saved, scratch, spots, count, step)
            lock = game.numbers[unsigned(group["locks"] + index)] if group["locks"] else NONE
            if lock != NONE:
                lock_reach(heap, lock + hand * (count + 1) * LANES, scratch, spots, count)
        for index in range(round_["ending"], round_["last_ending"]):
            ending, at = game.endings[unsigned(endings + index)], index * LANES
            closing = load(scratch, rows + ending["other"] * LANES)
            folding = load(scratch, rows + ending["other_fold"] * LANES)
            mixed = closing * splat(ending["from_other"]) + folding * splat(ending["from_fold"])
            store(scratch, at, closing)
            store(scratch, hand_at + at, mixed)
            store(scratch, first_at + at, load(scratch, first_at + at) + mixed)
            store(scratch, second_at + at, load(scratch, second_at + at) + mixed)
    for square in range(by_card // _SQUARE):
        turned = slabs + (square * (LANES + 1) + 1) * slab + slot * LANES
        transpose(scratch, square * _SQUARE, LANES, scratch, turned, slab)


@inner
def _finish_masses(scratch: Singles, parts: Parts, endings: int) -> None:
    """Leave half of the whole less each card's part, so that a hand's mass is the sum for its two cards."""
    by_card = parts[0]
    for at in range(by_card, by_card + endings * LANES, LANES):
        whole = splat(0)
        for card in range(52):
            whole = whole + load(scratch, at + card * by_card)
        for card in range(52):
            store(scratch, at + card * by_card, whole * splat(0.25) - load(scratch, at + card * by_card))


@inner
def _show_down(
    game: Game, scratch: Singles, job: Job, parts: Parts, square: int, lane: int, slots: Numbers
) -> None:
    """One board's showdowns at sixteen endings. The values go into the slab that the last board left."""
    place, part, player = job
    _, _, sums, slabs, slab, rows = parts
    ranking = game.numbers[place * LANES + lane]
    chunk = game.chunks[game.groups[place, player]["chunk"] + part]
    count, faced = game.counts[player], game.counts[1 - player]
    order = ranking + (1 - player) * (ORDER + CUTS) * count
    cuts = ranking + player * (ORDER + CUTS) * faced + ORDER * count
    values = slabs + (square * (LANES + 1) + lane) * slab
    reaches, table = values + slab, game.rankings
    if lane == 0:
        for at in range(LANES):
            ending = game.endings[chunk["ending"] + min(square * LANES + at, chunk["endings"] - 1)]
            scratch[rows + at], scratch[rows + LANES + at] = ending["per_beaten"], ending["per_tied"]
    per_beaten, per_tied, whole = load(scratch, rows), load(scratch, rows + LANES), splat(0)
    store(scratch, sums, whole)
    for at in range(faced):
        entry, row = order + ORDER * at, sums + (3 * at + 1) * LANES
        reach = load(scratch, reaches + slots[table[unsigned(entry)]] * LANES)
        whole = whole + reach
        store(scratch, row, whole)
        store(scratch, row + LANES, load(scratch, sums + table[unsigned(entry + 1)]) + reach)
        store(scratch, row + 2 * LANES, load(scratch, sums + table[unsigned(entry + 2)]) + reach)
    for hand in range(count):
        entry = cuts + CUTS * hand
        beaten = load(scratch, sums + table[unsigned(entry)]) - load(
            scratch, sums + table[unsigned(entry + 1)]
        )
        beaten = beaten - load(scratch, sums + table[unsigned(entry + 2)])
        tied = load(scratch, sums + table[unsigned(entry + 3)]) - load(
            scratch, sums + table[unsigned(entry + 4)]
        )
        tied = tied - load(scratch, sums + table[unsigned(entry + 5)])
        same = load(
            scratch, reaches + slots[unsigned(game.hands[unsigned(player), unsigned(hand), 2])] * LANES
        )
        store(scratch, values + hand * LANES, beaten * per_beaten + (tied + same) * per_tied)


@inner
def _ascend_hand(
    game: Game,
    saved: Packed,
    scratch: Singles,
    job: Job,
    parts: Parts,
    hand: int,
    same: int,
    step: Step,
) -> None:
    """Carry one own hand's values from the endings back to the start of each round."""
    place, part, player = job
    by_card, by_hand, _, slabs, slab, rows = parts
    own, heap = unsigned(player), game.heap
    group = game.groups[unsigned(place), own]
    chunk = game.chunks[unsigned(group["chunk"] + part)]
    first, second = game.hands[own, unsigned(hand), 0], game.hands[own, unsigned(hand), 1]
    live = load(heap, group["live_at"] + first * LANES) * load(heap, group["live_at"] + second * LANES)
    start, width = _start(game, chunk, player, hand), game.counts[own] + LANES - 1 & -LANES
    first_at, second_at, same_at = (
        by_card + first * by_card,
        by_card + second * by_card,
        by_hand + same * by_card,
    )
    for square in range(by_card // _SQUARE):
        transpose(
            scratch,
            slabs + square * (LANES + 1) * slab + hand * LANES,
            slab,
            scratch,
            square * _SQUARE,
            LANES,
        )
    for number in range(chunk["round"], chunk["last_round"]):
        round_ = game.rounds[unsigned(number)]
        store(scratch, rows + round_["root"] * LANES, splat(0))
        for index in range(round_["ending"], round_["last_ending"]):
            ending, at = game.endings[unsigned(chunk["ending"] + index)], index * LANES
            mass = load(scratch, first_at + at) + load(scratch, second_at + at) + load(scratch, same_at + at)
            store(scratch, rows + ending["own"] * LANES, load(scratch, at) + mass * splat(ending["to_own"]))
            store(scratch, rows + ending["own_fold"] * LANES, mass * splat(ending["to_fold"]))
        for index in range(round_["last_node"] - 1, round_["node"] - 1, -1):
            node = game.nodes[unsigned(index)]
            at, count, parent = node["first"] * LANES, node["count"], rows + node["parent"] * LANES
            spots = group["regrets"] + start + at, group["sums"] + start + at, parent, rows + at, LANES
            if count == 2:
                value = ascend(saved, scratch, spots, np.int64(2), step)  # type: ignore[arg-type]
            elif count == 3:
                value = ascend(saved, scratch, spots, np.int64(3), step)  # type: ignore[arg-type]
            else:
                value = ascend(saved, scratch, spots, count, step)
            lock = game.numbers[unsigned(group["locks"] + index)] if group["locks"] else NONE
            if lock != NONE:
                value = lock_value(heap, lock + hand * (count + 1) * LANES, scratch, spots, count, value)
            store(scratch, parent, load(scratch, parent) + value)
        value = load(scratch, rows + round_["root"] * LANES) * live
        for index in range(group["run"], group["last_run"]):
            run = game.runs[unsigned(index), own]
            heap[unsigned(run["result_at"] + round_["number"] * width + hand)] = total(
                value * load(heap, run["twins_at"])
            )
