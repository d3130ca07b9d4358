"""How each option of training changes the success rate, as in figures 4 to 7 of Mazurkiewicz's paper."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tankfold.base.errors import InputError
from tankfold.vision.network import Training, train
from tankfold.vision.teaching import NETWORKS, SIZE, Example, Lesson

VALUES: dict[str, tuple[float, ...]] = {
    "scale": (0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1),
    "learning_rate": (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.7),
    "momentum": (0, 0.2, 0.4, 0.6, 0.8, 0.9),
    "iterations": (5, 10, 25, 50, 100, 300, 1000),
}

Table = list[Example]


@dataclass(frozen=True)
class Point:
    option: str
    value: float
    right: dict[str, float]  # the share of test pictures for each network, and of whole `tables`
    milliseconds: float  # for the networks to read one table


def split(course: Iterable[Lesson]) -> tuple[list[Table], list[Table]]:
    """Tables to train on and to test on. Every third game is held out, as a game's frames share cards."""
    games = [(lesson.labels["game"], lesson.examples()) for lesson in course]
    held = list(dict.fromkeys(game for game, _ in games))[1::3]
    tables = [(game in held, table) for game, table in games]
    training, test = ([table for out, table in tables if table and out == side] for side in (False, True))
    if not training or not test:
        raise InputError("a sweep needs labelled cards from at least two screenshots of different games")
    return training, test


def sweep(
    training: list[Table], test: list[Table], base: Training, options: Sequence[str]
) -> Iterator[Point]:
    for option in options:
        for value in VALUES[option]:
            changed = replace(base, **{option: value})  # type: ignore[arg-type]
            yield Point(option, value, *_trial(training, test, changed))


def _trial(training: list[Table], test: list[Table], options: Training) -> tuple[dict[str, float], float]:
    right, whole, seconds = {}, np.ones(len(test), bool), 0.0
    for name in NETWORKS:
        taught = [each for table in training for each in table if each.network == name]
        asked = [(at, each) for at, table in enumerate(test) for each in table if each.network == name]
        if len({each.label for each in taught}) < 2 or not asked:
            continue
        hits, spent = _hits(taught, [each for _, each in asked], options)
        whole[[at for (at, _), hit in zip(asked, hits, strict=True) if not hit]] = False
        right[name], seconds = float(np.mean(hits)), seconds + spent
    if not right:
        raise InputError("the screenshots have too few different labels to train on")
    return right | {"tables": float(whole.mean())}, 1000 * seconds / len(test)


def _hits(taught: Table, asked: Table, options: Training) -> tuple[list[bool], float]:
    try:
        network = train([each.picture for each in taught], [each.label for each in taught], options, SIZE)
    except InputError:  # it diverged, which is a result
        return [False] * len(asked), 0
    start = time.perf_counter()
    guesses = network.classify([each.picture for each in asked])
    spent = time.perf_counter() - start
    return [guess.label == each.label for guess, each in zip(guesses, asked, strict=True)], spent
