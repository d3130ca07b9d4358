import json
import shutil

import made_client
import pytest
from PIL import Image

# Ranks that no general recogniser could know.
SIGNS = {"J": "V", "Q": "D", "K": "R", "A": "1"}


@pytest.fixture(autouse=True)
def _own_layouts(tmp_path, monkeypatch):
    monkeypatch.setenv("TANKFOLD_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _short_lessons(monkeypatch):
    monkeypatch.setattr("tankfold.vision.teaching._EXAMPLES", 200)


@pytest.fixture(scope="module")
def shots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shots")
    hands = [("AsKd", "QhJcTs9d8h", 30, 0), ("7c6s", "5d4h3c2sAh", 75, 1), ("KcQs", "Jd2h9c", 120, 1)]
    return [
        made_client.save(folder / f"{at}.png", *hand, at=(40 + 90 * at, 30), signs=SIGNS)
        for at, hand in enumerate(hands)
    ]


@pytest.fixture
def created(cli, shots, tmp_path):
    """The layout `club`, made once and untrained in each test."""
    if not (made := shots[0].with_name("club.toml")).exists():
        options = "--window=40,30,480,320", "--seats=2", *made_client.box_options(40, 30)
        cli.text("layout", "create", made, *shots, *options)
    (tmp_path / "home/layouts").mkdir(parents=True)
    shutil.copy(made, tmp_path / "home/layouts")
    return cli.json("layout", "check", "club")


def read(cli, file):
    table = cli.json("scan", file)["tables"][0]
    return table["hero"], table["board"], table["pot"], table["dealer_seat"]


def test_a_new_client_is_found_and_read_before_any_training(cli, created, tmp_path):
    assert (created["size"], created["regions"]) == ([480, 320], 10)
    assert "club" in [row["name"] for row in cli.json("layout", "list")["layouts"] if row["automatic"]]
    new = made_client.save(tmp_path / "new.png", "Jh8c", "As3dKs", 1420, 0, at=(123, 77), scale=1.4)
    assert read(cli, new) == ("Jh8c", "As3dKs", 1420, None)


def test_training_teaches_strange_ranks_and_the_dealer(cli, created, shots, tmp_path):
    new = made_client.save(
        tmp_path / "new.jpg", "Qc7h", "KsAd4c", 900, 0, at=(9, 200), scale=1.2, signs=SIGNS
    )
    assert read(cli, new) == (None, None, 900, None)
    trained = cli.json("layout", "train", "club", *shots, "--scale=0.7", "--colours=black-white")["networks"]
    assert [(row["network"], row["examples"]) for row in trained] == [
        ("rank", 19),
        ("suit", 19),
        ("dealer", 6),
    ]
    assert read(cli, new) == ("Qc7h", "KsAd4c", 900, 0)


def test_a_rank_that_was_never_taught_is_not_taken_for_one_that_was(cli, created, tmp_path):
    taught = made_client.save(tmp_path / "taught.png", "8s5d", "", 30, 0)
    assert "3" in cli.json("layout", "train", "club", taught)["networks"][0]["unseen"]
    assert read(cli, made_client.save(tmp_path / "new.png", "3h6c", "9s8d5c", 5, 1))[:2] == ("3h6c", "9s8d5c")


def test_check_counts_the_fields_and_fails_on_a_wrong_one(cli, created, tmp_path):
    shot = made_client.save(tmp_path / "new.png", "Td2c", "", 40, 0)
    shot.with_suffix(".json").write_text('{"hero": "10D 2c", "pot": 41, "dealer_seat": 0}', "utf-16")
    result = cli.run("layout", "check", "club", shot, "--json")
    fields = json.loads(result.stdout)["fields"]
    assert result.exit_code == 1
    assert {key: max(row, key=row.get) for key, row in fields.items()} == {
        "hero": "right",
        "pot": "wrong",
        "dealer_seat": "unknown",
    }


def test_draw(cli, created, shots, tmp_path):
    window = cli.json("layout", "draw", "club", shots[1], "--grid")["window"]
    assert (window["x"], window["y"], 480 * window["scale"]) == pytest.approx((130, 30, 480), abs=1.5)
    with Image.open(tmp_path / "1-layout.png") as drawn, Image.open(shots[1]) as plain:
        assert drawn.getpixel((330, 320)) != plain.getpixel((330, 320))
    assert "--force" in cli.error("layout", "draw", "club", shots[1])


def test_sweep_tests_on_other_screenshots(cli, created, shots, tmp_path):
    result = cli.json("layout", "sweep", "club", *shots, "--only=scale", "--iterations=25")
    suits = [point["right"]["suit"] for point in result["points"]]
    assert (result["trained_on"], result["tested_on"]) == (2, 1)
    assert suits[0] < suits[-1] == 1
    assert (tmp_path / "sweeps.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", ["pokerstars", "partypoker", "pokerth"])
def test_a_copy_of_a_shipped_layout_is_whole(cli, name):
    copy, shipped = cli.json("layout", "create", "mine", "--like", name), cli.json("layout", "check", name)
    assert (copy["regions"], copy["notes"]) == (shipped["regions"], [])
    assert "--force" in cli.error("layout", "create", "mine", "--like", name)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("create ../x 0.png", "neither a name"),
        ("create x 0.png --box hero9=1,1,9,9", "not a region"),
        ("create x 0.png --box pot=1,1", "left,top,width,height"),
        ("create x 0.png --box pot=890,1,50,9", "outside the window"),
        ("create x 0.png --window 800,0,480,320", "reaches beyond"),
        ("create x 0.png --window 600,400,200,200", "too little fixed detail"),
        ("create x --like pokerth-danuxi", "only extends"),
        ("train pokerstars 0.png", "nothing to train"),
        ("train pokerstars 0.png --momentum 2", "momentum"),
        ("sweep pokerstars 0.png --only speed", "is not scale"),
        ("check nothing", "there is no layout"),
    ],
)
def test_bad_arguments(cli, tmp_path, arguments, message):
    made_client.save(tmp_path / "0.png", "AsKd", "", 30, 0, at=(40, 30))
    assert message in cli.error("layout", *arguments.split())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not JSON"),
        ("[]", "in braces"),
        ('{"hero": "AsK"}', "cannot be the hero"),
        ('{"pot": "9"}', "a number"),
        ('{"pot": NaN}', "a number"),
    ],
)
def test_bad_labels(cli, tmp_path, text, message):
    (tmp_path / "0.json").write_text(text)
    Image.new("RGB", (9, 9)).save(tmp_path / "0.png")
    assert message in cli.error("layout", "check", "pokerstars", "0.png")
