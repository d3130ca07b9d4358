"""What a few random plays tell about a game: whether it answers the same way twice, and how large it is."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, islice
from math import isclose
from random import Random
from statistics import fmean, median
from typing import Any

from tankfold.cfr.protocol import (
    CHANCE,
    ENDED,
    MAX_MOVES,
    Checked,
    GameError,
    Turn,
    comes_round,
    never_ends,
    shown_as,
)

_REPLAYS, _REPLAYED_MOVES, _SIDE_MOVES = 30, 1000, 3
_PROBE_MOVES = 100_000


def check_replays(game: Checked) -> None:
    """Finds chance drawn behind our back, states that share a list, and views that are never equal.

    Each would otherwise be solved without complaint, as another game than the one meant.
    """
    for moves, turns in islice(_random_plays(game, _REPLAYED_MOVES), _REPLAYS):
        done = 0
        try:
            state = game.start()
            for done, expected in enumerate(turns):
                _check_same(expected, game.turn(state), game.merges)
                for action in expected.actions[:_SIDE_MOVES]:
                    game.play(state, action)
                    _check_same(expected, game.turn(state), game.merges)
                state = game.play(state, moves[done]) if done < len(moves) else state
        except GameError as error:
            raise error.at(moves[:done]) from error.__cause__


def _check_same(first: Turn, again: Turn, merges: bool) -> None:
    """Without views, states and actions need not compare by value: positions then merely do not merge."""
    same_options = len(first.actions) == len(again.actions) and (
        merges or first.player < 0 or set(first.actions) == set(again.actions)
    )
    same_numbers = all(map(partial(isclose, abs_tol=1e-12), sorted(first.numbers), sorted(again.numbers)))
    for name, one, other, is_same in (
        ("player", _mover(first), _mover(again), first.player == again.player),
        ("view", first.view, again.view, merges or first.view == again.view),
        ("actions", first.actions, again.actions, same_options),
        ("chances or payoffs", first.numbers, again.numbers, same_numbers),
    ):
        if not is_same:
            raise GameError(
                f"the same moves gave the {name} {shown_as(one)} once and {shown_as(other)} another time. "
                "play must copy all that it changes, luck belongs in chances, and views and actions must "
                "compare by value"
            )


def _mover(turn: Turn) -> int | str | None:
    return None if turn.player == ENDED else CHANCE if turn.player < 0 else turn.player


def seems_too_large(game: Checked, limit: int) -> bool:
    """Whether it has far more moves than this. Either estimate is more often too low than too high."""
    sizes: list[float] = []
    seen: list[Counter[Any]] = []  # by depth
    plays = _random_plays(game, _PROBE_MOVES if game.merges else _PROBE_MOVES // 20)
    for _, turns in islice(plays, 2000 if game.merges else 300):
        sizes.append(_size([len(turn.actions) for turn in turns]))
        seen += [Counter() for _ in range(len(turns) - len(seen))]
        for counts, turn in zip(seen, turns if game.merges else (), strict=False):
            counts.update([turn.view] if turn.player >= 0 else [])
    # Where move orders merge, how rarely two plays meet tells how many positions there are.
    positions = sum(
        counts.total() ** 2 / (2 + sum(count * (count - 1) for count in counts.values())) for counts in seen
    )
    return _typical(sizes) > 1.5 * limit and (not game.merges or positions > limit / 2)


def own_moves(game: Checked) -> float:
    """About how many moves a player tries in the first iteration of sampling, for the one with the most."""
    plays = [turns for _, turns in islice(_random_plays(game, _PROBE_MOVES // 20), 200)]
    return max(
        _typical([_size([len(turn.actions) for turn in turns if turn.player == player]) for turns in plays])
        for player in range(game.players)
    )


def _size(widths: list[int]) -> float:
    """Knuth's estimate of a tree, from the widths along a random play."""
    return sum(accumulate(map(float, widths), lambda total, width: min(total * width, 1e30)))


def _typical(sizes: list[float]) -> float:
    return median(fmean(sizes[at::5]) for at in range(min(5, len(sizes))))


def _random_plays(game: Checked, most_moves: int) -> Iterator[tuple[list[Any], list[Turn]]]:
    """The moves of each, and the turns with the end."""
    rng = Random(0)
    while most_moves > 0:
        moves, met = list[Any](), set[Any]()
        try:
            turns = [game.turn(state := game.start())]
            while turns[-1].player != ENDED:
                if len(moves) == MAX_MOVES:
                    raise never_ends()
                if game.merges:
                    if state in met:
                        raise comes_round(state)
                    met.add(state)
                moves.append(rng.choice(turns[-1].actions))
                turns.append(game.turn(state := game.play(state, moves[-1])))
        except GameError as error:
            raise error.at(moves) from error.__cause__
        most_moves -= len(turns)
        yield moves, turns
