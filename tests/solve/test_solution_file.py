import io
import json
import random
import tracemalloc
import zipfile

import numpy as np
import pytest

import tankfold as tf

SIZES = {"bet_pct": [40, 100], "raise_pct": [60]}
TURN = {"oop_range": "AA,KQs,76s:0.5,5h4h", "ip_range": "QQ,AKs,T9s", "board": "Ks7s2h9h", "pot": 100}
TURN |= {"stack": 700, "tree": {"turn": SIZES, "river": SIZES}}
FLOP = TURN | {"board": "Ks7s2s", "stack": 100}
FLOP["tree"] = {street: {"bet_pct": [30]} for street in ("flop", "turn", "river")}
LOCKED = TURN | {"rake_pct": 5, "locks": [{"line": "check, check, *", "strategy": {"check": "AA:0.5"}}]}


def solve(spot, iterations, **options):
    return tf.postflop(spot, target=0, max_iterations=iterations, threads=1, **options)


@pytest.fixture
def fixture(data):
    return data / "solver/turn-v1.tfs"


@pytest.mark.parametrize(
    ("spot", "bits"), [(TURN, 32), (TURN, 16), (LOCKED, 32), (FLOP, 16), (TURN | {"board": "Ks7s2h9h3c"}, 16)]
)
def test_a_resumed_solve_equals_an_uninterrupted_one(tmp_path, spot, bits):
    solve(spot, 5, bits=bits).save(tmp_path / "part")
    resumed = tf.Solution.load(tmp_path / "part", threads=1).solve(target=0, max_iterations=9)
    whole = solve(spot, 9, bits=bits)
    assert (resumed.ev, resumed.exploitability) == (whole.ev, whole.exploitability)
    resumed.save(tmp_path / "resumed")
    whole.save(tmp_path / "whole")
    assert (tmp_path / "resumed").read_bytes() == (tmp_path / "whole").read_bytes()


@pytest.mark.parametrize(("name", "ev"), [("turn-v1.tfs", 58.14434), ("turn-16-bit-v1.tfs", 58.13772)])
def test_version_1_files_still_open(data, name, ev):
    solution = tf.Solution.load(data / "solver" / name, threads=1)
    assert (solution.iterations, solution.spot["name"]) == (36, "Small turn")
    assert solution.ev[0] == pytest.approx(ev, abs=1e-3)
    assert 0.2 < solution.exploitability < 0.3
    assert solution.solve(target=0.1, max_iterations=100).exploitability <= 0.1


def test_the_arrays_are_in_the_documented_order(tmp_path):
    """Walks the tree through the public API, and reads the file with NumPy alone."""
    solution = solve(TURN | {"stack": 250}, 4)
    solution.save(tmp_path / "file")
    with np.load(tmp_path / "file") as file:
        header = json.loads(file["header.json"])
        sums = [[file[f"{street}-{who}-sums"] for who in ("oop", "ip")] for street in ("turn", "river")]
    starts = [""]
    for depth, card in enumerate(["", "3c"]):
        board, rows, endings = header["boards"][depth].index(card), [0, 0], []
        for start in starts:
            queue = [f"{start},{card}"]
            for line in queue:
                node = solution.at(line)
                queue += [f"{line},{action}" for action in node.actions]
                endings += [line] if node.player is None and not line.endswith("fold") else []
                if len(node.actions) > 1:
                    hand, figures = next(iter(node.hands().items()))
                    column = sums[depth][node.player][board, :, header["hands"][node.player].index(hand)]
                    stored = column[rows[node.player] :][: len(node.actions)]
                    assert stored / stored.sum() == pytest.approx(list(figures.strategy.values()), abs=1e-6)
                    rows[node.player] += len(node.actions)
        assert rows == [array.shape[1] for array in sums[depth]]
        starts = endings


def test_saving_and_loading_make_no_second_copy(tmp_path):
    solution = solve(TURN | {"oop_range": "40%", "ip_range": "30%"}, 1)
    tracemalloc.start()
    try:
        solution.save(tmp_path / "file")
        saving = tracemalloc.get_traced_memory()[1]
        tf.Solution.load(tmp_path / "file")
        loading = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert saving < 0.1 * solution.nbytes < loading < 1.2 * solution.nbytes


def test_a_failed_save_keeps_the_old_file(tmp_path, fixture, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "file").write_text("old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(tf.InputError, match="No space left"):
        tf.Solution.load(fixture).save(path)
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["old"]


def rewritten(source, path, change, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(source) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in (members | change(members)).items():
            if content is not None:
                archive.writestr(name, content)
    return path


def header(**fields):
    return lambda members: {"header.json": json.dumps(json.loads(members["header.json"]) | fields)}


def array(change):
    def changed(members):
        np.save(stream := io.BytesIO(), change(np.load(io.BytesIO(members["river-ip-sums.npy"]))))
        return {"river-ip-sums.npy": stream.getvalue()}

    return changed


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (header(version=2), "format version '2'.*upgrade"),
        (header(format="other"), "not a solution file"),
        (header(iterations=-1), "damaged"),
        (header(bits="32"), "no usable 'bits'"),
        (header(bits=16), "does not have the shape"),
        (header(tree="0"), "'tree' does not fit"),
        (header(hands=[]), "'hands' does not fit"),
        (header(spot={}), "the spot lacks"),
        (header(padding=" " * 30_000_000), "limit of 30,000,000 bytes"),
        (lambda _: {"header.json": None}, "not a solution file"),
        (lambda _: {"header.json": "[" * 100_000}, "header.json cannot be read"),
        (lambda _: {"turn-ip-sums.npy": None}, "turn-ip-sums.npy is missing"),
        (lambda old: {"turn-ip-sums.npy": old["turn-ip-sums.npy"] + b"x"}, "too long"),
        (lambda old: {"turn-ip-sums.npy": old["turn-ip-sums.npy"][:-4]}, "cut off"),
        (array(lambda sums: sums * np.nan), "impossible numbers"),
        (array(lambda sums: -sums), "impossible numbers"),
        (array(lambda sums: sums.astype(object)), "does not have the shape"),
    ],
)
def test_files_that_are_refused(tmp_path, fixture, change, message):
    with pytest.raises(tf.InputError, match=f"cannot load .*bad.tfs: .*{message}"):
        tf.Solution.load(rewritten(fixture, tmp_path / "bad.tfs", change))


def test_a_file_may_be_deflated(tmp_path, fixture):
    packed = rewritten(fixture, tmp_path / "packed", dict, zipfile.ZIP_DEFLATED)
    assert tf.Solution.load(packed).ev == tf.Solution.load(fixture).ev


def test_other_files_and_too_little_memory(tmp_path, data, fixture):
    with pytest.raises(tf.InputError, match="not a solution file"):
        tf.Solution.load(data / "solver/turn.json")
    with pytest.raises(tf.InputError, match="cannot read"):
        tf.Solution.load(tmp_path / "absent")
    with pytest.raises(tf.InputError, match="the tree needs about"):
        tf.Solution.load(fixture, memory=100)


def test_a_flipped_bit_is_refused_or_harmless_and_a_cut_is_refused(tmp_path, fixture):
    whole, rng, path = fixture.read_bytes(), random.Random(1), tmp_path / "file"
    tf.Solution.load(fixture).save(tmp_path / "good")
    refused = 0
    for at in [*rng.sample(range(len(whole)), 40), *rng.sample(range(-700, 100), 80)]:
        flipped = bytearray(whole)
        flipped[at] ^= 1 << rng.randrange(8)
        path.write_bytes(flipped)
        try:
            tf.Solution.load(path).save(path)
        except tf.InputError:
            refused += 1
        else:
            assert path.read_bytes() == (tmp_path / "good").read_bytes()
    assert refused > 60
    for length in (10, 1000, len(whole) // 2, len(whole) - 1):
        path.write_bytes(whole[:length])
        with pytest.raises(tf.InputError, match="cut off"):
            tf.Solution.load(path)
