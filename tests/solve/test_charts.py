import codecs
import pickle
import random
import runpy
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from random_hands import play_out, random_setup

from tankfold.base.errors import InputError
from tankfold.cards.combos import CLASS_NAMES
from tankfold.cards.ranges import Range
from tankfold.game.action import Action
from tankfold.game.setup import Setup
from tankfold.game.table import Table
from tankfold.solve.charts import Charts, load_charts
from tankfold.solve.charts.files import MAX_BYTES, MAX_FILES, bundled_files
from tankfold.solve.charts.ranking import percent
from tankfold.solve.charts.reader import require_no_clash
from tankfold.solve.charts.situations import BB, BTN, CO, HJ, LJ, SB, SITUATIONS, UTG, Node, can_arise

HEAD = "version 1\nseats 6\ndepth 100\n"


def node(position, situation="unopened", raiser=None, *, depth=100, antes=False, heads_up=False):
    return Node(heads_up, position, situation, False, raiser, depth, antes)


def width(*args, **terms):
    return percent(load_charts().find(node(*args, **terms)).strategy.plays)


def held(actions, seat, *, seats=6, depth=100, charts=None, blinds=(5, 10), **terms):
    """Actions are f, c, or the chips of a raise; the big blind is 10."""
    table = Table(Setup.standard([10 * depth] * seats, blinds, **terms))
    for word in actions.split():
        table.act({"f": Action("fold"), "c": Action("call")}.get(word) or Action("raise", int(word)))
    return (charts or load_charts()).range_of(table.setup, table.moves, seat)


@pytest.fixture
def mine(data):
    return data / "charts" / "mine-v1.txt"


@pytest.fixture
def load(tmp_path):
    def from_text(text):
        (tmp_path / "my.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_charts(tmp_path / "my.txt")

    return from_text


def test_the_script_writes_the_bundled_files(tmp_path):
    runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "build_charts.py"))["build"](tmp_path)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == bundled_files()


def test_bundled_charts_keep_the_best_hands_and_fold_the_worst():
    require_no_clash(load_charts().charts)
    for chart in load_charts().charts:
        raises, plays = (
            dict(zip(CLASS_NAMES, grid, strict=True))
            for grid in (chart.strategy.raises, chart.strategy.plays)
        )
        assert plays["AA"] == plays["KK"] == plays["AKs"] == 1, chart
        assert plays["AKo"] == 1 or chart.situation == "vs 4-bet cold", chart
        assert plays["QQ"] >= 0.6, chart
        assert raises["AA"] >= 0.8 or chart.all_in, chart
        assert plays["72o"] == 0 or chart.heads_up or chart.positions <= {SB, BB}, chart
        assert all(weight == 0 or weight >= 0.1 for grid in chart.strategy for weight in grid), chart


def test_every_ordinary_decision_has_a_chart_of_its_own_depth():
    for position, situation, raiser in product(range(9), SITUATIONS[:8], [None, *range(9)]):
        is_limp_raise = situation == "vs 3-bet" and (raiser or 0) < position and raiser != SB
        is_impossible = situation.endswith(("cold", "call")) and (
            raiser == UTG or position == UTG or (raiser, position) == (position - 1, position)
        )
        if can_arise(position, situation, raiser) and not (is_limp_raise or is_impossible):
            for depth, antes in product((15, 25, 40, 100), (False, True)):
                chart = load_charts().find(node(position, situation, raiser, depth=depth, antes=antes))
                assert chart, (position, situation, raiser)
                assert (chart.depth, chart.antes) == (depth, antes)


@pytest.mark.parametrize("depth", [15, 25, 40, 100])
def test_ranges_widen_with_position_antes_and_fewer_players(depth):
    opens = [width(position, depth=depth) for position in range(BB)]
    assert opens == sorted(opens)
    assert 8 < opens[UTG] < 13
    assert 37 < opens[BTN] < 48
    assert all(width(position, depth=depth, antes=True) > opens[position] for position in range(BB))
    assert width(SB, depth=depth, heads_up=True) > 80
    defences = [width(BB, "vs open", raiser, depth=depth) for raiser in (UTG, LJ, CO, BTN)]
    assert defences == sorted(defences)
    assert defences[-1] > 50 > 2 * width(SB, "vs open", BTN, depth=depth)


@pytest.mark.parametrize(
    ("stack", "band"), [(12, 15), (19, 15), (20, 25), (32, 40), (63, 40), (64, 100), (900, 100)]
)
def test_the_nearest_depth_is_by_ratio(stack, band):
    assert load_charts().find(node(BTN, depth=stack)).depth == band


def test_a_file_of_version_1_is_read(mine):
    charts = load_charts(mine)
    assert held("23", 0, charts=charts).hands == Range.parse("77+, ATs+, KQs, AQo+, A5s:0.5")
    raises, calls = map(Range.from_grid, charts.find(node(BTN, "vs open", HJ)).strategy)
    assert (raises, calls) == (Range.parse("QQ+, AK, JJ:0.25"), Range.parse("JJ:0.75, TT-77, AQs, KQs:0.5"))
    assert held("c", 0, seats=2, depth=30, charts=charts).hands == Range.parse("Qxs")


def test_own_charts_count_where_they_apply_and_the_bundled_ones_elsewhere(mine):
    find = load_charts(mine).find
    own = [node(LJ), node(LJ, antes=True), node(LJ, depth=70), node(SB, depth=25, heads_up=True)]
    assert not any(find(place).bundled for place in own)
    others = [node(UTG), node(HJ), node(LJ, depth=40), node(BTN, "vs open", CO)]
    others.append(node(SB, depth=30, heads_up=True, antes=True))
    assert all(find(place) == load_charts().find(place) for place in others)


def test_the_narrower_of_two_charts_counts(load):
    charts = load(HEAD + "[BB vs open from BTN]\ncall KK\n[any vs open]\ncall QQ")
    assert [charts.find(node(BB, "vs open", raiser)).line for raiser in (BTN, CO)] == [4, 6]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r").replace(" ", "\t"),
        lambda text: (
            text.replace("game", "café").replace("-", "\u2013").replace(" ", "\xa0").encode("cp1252")
        ),
        lambda text: text.upper(),
        lambda text: text.lower().replace("[", "[ ").replace("]", " ]").replace("raise ", "raise: "),
        lambda text: text.replace("vs ", "facing ").replace("unopened", "RFI").replace("100", "100bb"),
    ],
)
def test_files_read_alike_however_they_were_saved(mine, load, saved):
    assert load(saved(mine.read_text("utf-8"))).digest == load_charts(mine).digest


def test_the_digest_follows_the_content(mine, load):
    assert (
        load(mine.read_text("utf-8").replace("77+", "66+")).digest
        != load_charts(mine).digest
        != load_charts().digest
    )
    assert load_charts() is load_charts()
    assert pickle.loads(pickle.dumps(load_charts(mine))).digest == load_charts(mine).digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no chart"),
        ("[BTN unopened]", "line 1: a chart file starts with 'version 1'"),
        ("version 2", "line 1: .*version 1, not '2'"),
        ("version 1\n[BTN unopened]", "line 2: lines like 'seats 6'"),
        (HEAD + "seats 10", "line 4: seats .* '10'"),
        (HEAD + "depth 12,5", "line 4: depth .* '12,5'"),
        (HEAD + "antes maybe", "line 4: antes .* 'maybe'"),
        (HEAD + "raise AA", "line 4: expected a heading"),
        (HEAD + "[BTN unopened", "line 4: .* is not a heading"),
        (HEAD + "[MP unopened]", "line 4: no position 'MP'"),
        (HEAD + "[BTN vs 7-bet]", "line 4: unknown situation 'vs 7-bet'"),
        (HEAD + "[HJ vs open from BTN]", "line 4: .* cannot happen"),
        (HEAD + "[BB unopened]", "line 4: .* cannot happen"),
        (HEAD + "[BTN unopened]", "line 4: the chart has no range"),
        (HEAD + "[BTN unopened]\nAA", "line 5: expected 'raise' or 'call'"),
        (HEAD + "[BTN unopened]\nfold 72o", "line 5: leave out 'fold'"),
        (HEAD + "[BTN unopened]\nraise AA\n\n KK, AZs", "line 7: unknown range token 'AZs'"),
        (HEAD + "[BTN unopened]\nraise AA\ncal KK", "line 6: unknown range token 'cal'"),
        (HEAD + "[BTN unopened]\nraise AA:2", "line 5: the weight in 'AA:2'"),
        (HEAD + "[BTN unopened]\nraise AhKh", "line 5: a chart treats all suits alike"),
        (HEAD + "[BTN unopened]\nraise QQ+\ncall QQ:0.5", "line 4: QQ raises 100% and calls 50%"),
        (HEAD + "[BTN unopened]\nraise AA\n[btn rfi]\nraise KK", "line 6: .* same case .* line 4"),
        pytest.param(HEAD + "[BTN unopened]\nraise " + "AA," * 9000, "line 5: .* longer than", id="line"),
        pytest.param("#" * (MAX_BYTES + 1), "larger than the limit", id="file"),
    ],
)
def test_faults_are_named_with_file_and_line(load, text, message):
    with pytest.raises(InputError, match=rf"my\.txt.*{message}"):
        load(text)


def test_folders(tmp_path, mine):
    with pytest.raises(InputError, match="cannot read"):
        load_charts(tmp_path / "missing")
    (tmp_path / "notes.md").write_text("not a chart")
    with pytest.raises(InputError, match="holds no chart file"):
        load_charts(tmp_path)
    (tmp_path / "MINE.TXT").write_bytes(mine.read_bytes())
    assert load_charts(str(tmp_path)).digest == load_charts(mine).digest
    for number in range(MAX_FILES):
        (tmp_path / f"{number}.txt").touch()
    with pytest.raises(InputError, match="above the limit"):
        load_charts(tmp_path)


def test_a_range_is_the_product_of_its_charts():
    find = load_charts().find
    product = find(node(BTN)).strategy.raises * find(node(BTN, "vs 3-bet", BB)).strategy.calls
    hands, story, on_chart = held("f f f 23 f 100 c", 3)
    assert (story, on_chart) == ("BTN open, then call of a 3-bet (100 bb chart)", True)
    assert hands.grid() == pytest.approx(np.where(product < 0.05, 0, product), abs=1e-3)
    assert held("f f f 23 f 100 c c 200", 3).hands == hands  # the flop changes nothing


def test_lines_on_and_off_the_charts():
    assert held("f f f f c c", 5)[1:] == ("BB check (100 bb chart)", True)
    assert held("f f f f c c", 5).hands["7h2c"] > held("f f f f c c", 5).hands["AhAc"]
    assert held("f", 3) == (Range.parse("random"), "BTN has not acted: any two cards", True)
    assert held("149", 0, depth=15, ante=1)[1:] == ("UTG open all-in (15 bb, antes chart)", True)
    limp = held("c", 0)
    assert not limp.on_chart
    assert (limp.hands["7h6h"], limp.hands["AhAc"], limp.hands["7h2c"]) == (1, 0.25, 0)
    assert not held("1000", 0).on_chart
    assert not held("50", 1, blinds=(5, 10, 20)).on_chart
    assert not held("20", 0, limit="fixed-limit").on_chart
    limp_raise = held("c 40 f f f f 130", 0)
    assert not limp_raise.on_chart
    assert limp_raise.hands.percent < 10
    assert limp_raise.hands["AhAc"] > 0


def test_any_legal_line_gives_every_seat_a_usable_range():
    rng, on_chart = random.Random(1), 0
    for _ in range(600):
        seats = rng.choice([2, 3, 6, 9, rng.randint(2, 23)])
        deep = Setup.standard([rng.choice([150, 400, 1000, 5000]) for _ in range(seats)], (5, 10))
        table = play_out(rng, rng.choice([deep, random_setup(rng, seats)]))
        if table.moves and rng.random() < 0.3:
            played, table = table.moves, Table(table.setup)
            for move in played[: rng.randrange(len(played))]:
                table.replay(move)
            table.fold_out_of_turn(rng.choice([seat for seat in range(seats) if table.in_hand[seat]]))
        for seat in range(seats):
            found = load_charts().range_of(table.setup, table.moves, seat)
            weights = found.hands.weights
            assert len(found.hands) >= 24
            assert (weights.max(), weights[weights > 0].min() >= 0.05) == (1, True)
            assert np.allclose(Range.from_grid(found.hands.grid()).weights, weights)
            assert found.on_chart == ("off the charts" not in found.story)
            on_chart += found.on_chart
    assert on_chart > 500


def test_threads_share_a_set_of_charts():
    charts, lines = Charts(load_charts().charts), [("23 c f f 120 f c", seat) for seat in range(6)] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda line: held(*line, charts=charts), lines)) == [
            held(*line) for line in lines
        ]
