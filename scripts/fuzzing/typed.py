"""What people type, on a command line or into a file."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

import tankfold as tf
from fuzzing.target import DATA, Case, Target, corpus, files, own, require, require_finite, texts
from tankfold.arena.play_actions import typed_action
from tankfold.bots import chart
from tankfold.expert import checking
from tankfold.expert.strategy import load_strategy
from tankfold.solve.charts.book import load_charts
from tankfold.vision import labels, layout_file, tablemap
from tankfold.vision.locating import locate
from tankfold.vision.reader import Window
from tankfold.vision.tablemap_import import Conversion

_PACKAGE = Path(tf.__file__).parent
_SOLVER_BYTES = 20_000_000


def spot_lines() -> list[bytes]:
    return (DATA / "spots-v1.txt").read_bytes().splitlines()


@cache
def spots() -> list[tf.Spot]:
    deep = "JhJd | stacks 10000,10000,10000 | blinds 50/100"
    return [
        tf.Spot.parse(text) for text in (*map(bytes.decode, spot_lines()), deep, f"{deep} | actions r 230, f")
    ]


def _check_cards(case: Case) -> None:
    cards = tf.Cards.parse(case.text)
    require(tf.Cards.parse(str(cards)) == cards, "cards do not read back")
    tf.describe(tf.evaluate(cards))


def _check_range(case: Case) -> None:
    hands = tf.Range.parse(case.text)
    require_finite([hands.weights, hands.percent, hands.grid()])
    require(tf.Range.parse(str(hands)) == hands, "a range does not read back")
    require_finite(tf.equity("7h2c", hands, board="Ks7d2h9c3s", threads=1))


def _check_action(case: Case) -> str:
    outcome = ""
    for spot in spots():
        try:
            action = typed_action(spot, case.text)
        except tf.InputError as error:
            outcome = str(error)
        else:
            require(not action.to or action.to <= spot.setup.stacks[spot.seat], "an action exceeds the stack")
    return outcome


def _check_spot(case: Case) -> None:
    spot = tf.Spot.parse(case.text)
    try:
        again = tf.Spot.parse(str(spot))
    except tf.InputError as error:
        require(False, "a spot's own text is refused", error)
    require(again == spot, "a spot does not read back", spot)
    require_finite(spot.payouts)
    for advisor in ("expert", "chart", "simple"):
        with suppress(tf.InputError):
            require_finite(tf.advise(spot, advisor=advisor))


def _rules() -> list[bytes]:
    shipped = sorted(_PACKAGE.glob("expert/strategies/*.rgp"))
    parts = [path.read_bytes()[:3000].rpartition(b"\n\n")[0] for path in shipped]
    scheme, rules = (path.read_bytes() for path in own("rules/v1*"))
    return [*filter(None, parts), rules.replace(b"include v1-scheme.txt", scheme), b"include always-fold\n"]


def _check_rules(case: Case) -> None:
    checking.check_text(case.text)
    strategy = load_strategy(case.path)
    for spot in spots():
        verdict = strategy.decide(spot)
        list(verdict.proof()), list(map(list, verdict.near_misses())), strategy.warning
        if verdict.action:
            try:
                spot.table().act(verdict.action)
            except tf.InputError as error:
                require(False, "a rule gives an illegal action", error)


def _charts() -> list[bytes]:
    bundled = sorted(_PACKAGE.glob("solve/charts/bundled/*100bb.txt"))
    return files("charts/*")() + [path.read_bytes()[:3000].rpartition(b"\n[")[0] for path in bundled]


def _check_charts(case: Case) -> None:
    charts = load_charts(case.path)
    require_finite([(one.depth, one.strategy) for one in charts.charts if not one.bundled])
    for spot in spots():
        require_finite(chart.advise(spot, charts))


def _check_solver_spot(case: Case) -> None:
    check_solution(tf.Solution(case.path, memory=_SOLVER_BYTES, threads=1))


def check_solution(solution: tf.Solution) -> None:
    solution.solve(max_iterations=solution.iterations + 1)
    require_finite([solution.ev, solution.exploitability, solution.at().hands()])


@cache
def _solved() -> tf.Solution:
    return tf.postflop(DATA / "solver" / "turn.json", max_iterations=2, threads=1)


def _check_line(case: Case) -> None:
    require_finite(_solved().at(case.text).hands())


def _layouts() -> list[bytes]:
    return [path.read_bytes() for path in own("layouts/*.toml") + sorted(layout_file.SHIPPED.glob("*.toml"))]


def _check_layout(case: Case) -> None:
    layout = layout_file.parse(case.data.decode(errors="replace"), case.path)
    image = np.zeros((200, 300, 3), np.uint8)
    image[160:190, 100:200], image[20:120, 10:90], image[20:120, 210:290] = (255, 128, 0), 60, 60
    if placement := locate(image, layout):
        require_finite(Window(layout, placement).read(image, names=False))


def _table_maps() -> list[bytes]:
    """Without most of a real map's glyphs and hashes, which are passed over."""
    maps = [
        path.read_bytes().splitlines() for path in own("layouts/*.tm") + corpus("protocols/tablemaps/*.tm")
    ]
    return [b"\n".join(line for line in lines if not line.startswith((b"t", b"h", b"//"))) for lines in maps]


def _check_table_map(case: Case) -> None:
    made = Conversion(tablemap.read(case.path), case.path.with_suffix(".png"))
    layout_file.parse(made.draft.text(), case.path)


def _labels() -> list[bytes]:
    return files("layouts/labels-*.json")() + [
        path.read_bytes() for path in corpus("screenshots/*/*.json")[::20]
    ]


def _check_labels(case: Case) -> None:
    labels.file_of(case.path).write_bytes(case.data)
    found = labels.load(case.path)
    require_finite([found, [(outcome, outcome.verdict) for outcome in labels.compare(found, None)]])


_RANGES = (
    "QQ+,AKs,A5s:0.5",
    "JJ-99 AQo+, T9s-65s",
    "15%",
    "AhKh, 7c2d:25%",
    "random,!AA",
    "[50]KQ,A2s+[/50]",
)
_ACTIONS = ("f", "call 1500", "check", "r 600", "raise to 2.5bb", "bet 50% pot", "pot", "all-in", "b 4.5")
TARGETS = {
    "cards": Target(
        texts("AhKd7c2s9h", "10h Jd, Qs Kc Ah 2d 3c", "A\u2660 K\u2665 [2c 3d 4h]"), _check_cards
    ),
    "ranges": Target(texts(*_RANGES), _check_range),
    "actions": Target(texts(*_ACTIONS), _check_action),
    "spots": Target(spot_lines, _check_spot),
    "rules": Target(_rules, _check_rules),
    "charts": Target(_charts, _check_charts),
    "solver-spots": Target(
        files("solver/*.json", third_party="reference/postflop/river*"), _check_solver_spot
    ),
    "solver-lines": Target(texts("check, bet 50, call, 7h", "bet 50%, all-in", "x x 2d x"), _check_line),
    "layouts": Target(_layouts, _check_layout),
    "table-maps": Target(_table_maps, _check_table_map),
    "labels": Target(_labels, _check_labels),
}
