"""A pass over one chunk of river betting on sixteen boards.

The lanes are the boards, so each hand walks the betting by itself; the opponent's only where it has reach.
For the showdowns, squares of sixteen endings by sixteen boards are turned, so that the lanes are the endings
and each board can take the hands in its own order of strength.
"""

from tankfold.base.jit import Singles, inner
from tankfold.base.vector import LANES, Packed, load, splat, store
from tankfold.solve.postflop.decisions import Step
from tankfold.solve.postflop.records import Game, Numbers, Record
from tankfold.solve.postflop.rivers.reaches import descend_block, list_hands
from tankfold.solve.postflop.rivers.scratch import BLOCK, SQUARE, Job, Parts, divide_in_kernel
from tankfold.solve.postflop.rivers.showdowns import show_down
from tankfold.solve.postflop.rivers.values import ascend_block


@inner
def play_rivers(game: Game, saved: Packed, scratch: Singles, lists: Numbers, job: Job, step: Step) -> None:
    group, part, player = job
    chunk = game.chunks[game.groups[group, player]["chunk"] + part]
    edges = game.chunks[game.groups[group, 1 - player]["chunk"] + part]["edges"]
    parts = divide_in_kernel(edges, chunk["endings"], max(game.counts[0], game.counts[1]))
    slots = list_hands(game, lists, job, parts)
    _prepare(game, scratch, chunk, parts)
    for first in range(0, slots, BLOCK):
        descend_block(game, saved, scratch, lists, job, parts, (first, min(BLOCK, slots - first)), step)
    _finish_masses(scratch, parts, chunk["endings"])
    for square in range(parts.span // SQUARE):
        for lane in range(LANES):
            show_down(game, scratch, lists, job, parts, square, lane)
    for first in range(0, game.counts[player], BLOCK):
        block = first, min(BLOCK, game.counts[player] - first)
        ascend_block(game, saved, scratch, lists, job, parts, block, step)


@inner
def _prepare(game: Game, scratch: Singles, chunk: Record, parts: Parts) -> None:
    for at in range(parts.by_card, parts.by_slot, LANES):
        store(scratch, at, splat(0))
    for at in range(parts.zeros, parts.rows, LANES):
        store(scratch, at, splat(0))
    endings = parts.span // LANES
    for hand in range(BLOCK):  # the lanes after the last ending are never written
        for index in range(chunk["endings"], endings):
            store(scratch, hand * parts.span + index * LANES, splat(0))
    for index in range(endings):
        ending, at = game.endings[chunk["ending"] + min(index, chunk["endings"] - 1)], parts.factors + index
        scratch[at], scratch[at + endings] = ending["per_beaten"], ending["per_tied"]
        scratch[at + 2 * endings] = ending["tied_down"]


@inner
def _finish_masses(scratch: Singles, parts: Parts, endings: int) -> None:
    """Leave half of the whole less each card's part, so that a hand's mass is the sum for its two cards."""
    for first in range(parts.by_card, parts.by_card + endings * LANES, LANES):
        whole, at = splat(0), first
        while at < parts.by_slot:
            whole, at = whole + load(scratch, at), at + parts.span
        while at > first:
            at -= parts.span
            store(scratch, at, whole * splat(0.25) - load(scratch, at))
