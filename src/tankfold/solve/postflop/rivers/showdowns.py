"""One board's showdowns at sixteen endings, by the tables of `ranking`."""

from tankfold.base.jit import Singles, inner, unsigned
from tankfold.base.vector import LANES, Vector, load, prefetch, splat, store
from tankfold.solve.postflop.ranking import CUTS, ORDER, Shorts
from tankfold.solve.postflop.records import Game, Numbers
from tankfold.solve.postflop.rivers.scratch import Job, Parts

_LINE = 32  # numbers of a ranking in a cache line


@inner
def show_down(
    game: Game, scratch: Singles, lists: Numbers, job: Job, parts: Parts, square: int, lane: int
) -> None:
    """The values take the place of the reaches. They lack the tie with the opponent's very same hand."""
    place, _, player = job
    board, count, faced = place * LANES + lane, game.counts[player], game.counts[1 - player]
    order_at = (1 - player) * (ORDER + CUTS) * count
    cuts_at = player * (ORDER + CUTS) * faced + ORDER * count
    ranking, following = game.numbers[board], game.numbers[board + 1]
    order, cuts = game.rankings[ranking + order_at :], game.rankings[ranking + cuts_at :]
    for at in range(0, ORDER * faced, _LINE):
        prefetch(game.rankings, following + order_at + at)
    for at in range(0, CUTS * count, _LINE):
        prefetch(game.rankings, following + cuts_at + at)
    slab, sums = scratch[parts.slabs + (square * LANES + lane) * parts.slab :], scratch[parts.sums :]
    slots, whole = lists[parts.slots :], splat(0)
    store(sums, 0, whole)
    for entry in range(0, ORDER * faced, ORDER):
        reach = load(slab, slots[order[unsigned(entry)]] * LANES)
        whole = whole + reach
        store(sums, order[unsigned(entry + 1)], whole)
        store(sums, order[unsigned(entry + 3)], load(sums, order[unsigned(entry + 2)]) + reach)
        store(sums, order[unsigned(entry + 5)], load(sums, order[unsigned(entry + 4)]) + reach)
    factors = parts.factors + square * LANES
    per_beaten, per_tied = load(scratch, factors), load(scratch, factors + parts.span // LANES)
    for hand in range(count):
        beaten, tied = _unblocked(sums, cuts, CUTS * hand), _unblocked(sums, cuts, CUTS * hand + 3)
        store(slab, hand * LANES, beaten * per_beaten + tied * per_tied)


@inner
def _unblocked(sums: Singles, cuts: Shorts, at: int) -> Vector:
    return (
        load(sums, cuts[unsigned(at)])
        - load(sums, cuts[unsigned(at + 1)])
        - load(sums, cuts[unsigned(at + 2)])
    )
