import json
import threading
from pathlib import Path

import made_client
import numpy as np
import pytest
from PIL import Image

HANDS = [("AsKd", "QhJcTs9d8h", 30, 0), ("7c6s", "5d4h3c", 75, 1)]
WINDOW = [40, 30, *made_client.SIZE]
BOXES = {key: [x + 40, y + 30, w, h] for key, (x, y, w, h) in made_client.BOXES.items()}


@pytest.fixture(autouse=True)
def _short_lessons(monkeypatch):
    monkeypatch.setattr("tankfold.vision.teaching._EXAMPLES", 60)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shots")
    return [
        made_client.save(folder / f"{n}.png", *hand, at=(40 + 90 * n, 30)) for n, hand in enumerate(HANDS)
    ]


def added(api, file):
    return api.ok("POST", "/screenshots", content=file.read_bytes(), params={"name": file.name})["id"]


@pytest.fixture
def club(api, files):
    shots = [
        {"id": added(api, file), "hero": hero, "board": board, "dealer_seat": dealer}
        for file, (hero, board, _, dealer) in zip(files, HANDS, strict=True)
    ]
    return {"name": "club", "seats": 2, "window": WINDOW, "boxes": BOXES, "screenshots": shots}


@pytest.fixture
def plain(club):
    """With nothing to train, which is quick."""
    return club | {"screenshots": [{"id": club["screenshots"][0]["id"]}]}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "home/layouts"


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


def test_the_layout_is_that_of_the_command_line(api, cli, club, files, folder, tmp_path):
    result = api.result("/layouts", club)
    typed, boxes = tmp_path / "typed.toml", made_client.box_options(40, 30)
    cli.text("layout", "create", typed, *files, "--window=40,30,480,320", "--seats=2", *boxes)
    trained = cli.json("layout", "train", typed, folder / "club.screenshots", "--seed=1")
    assert (folder / "club.toml").read_text("utf-8").splitlines()[1:] == typed.read_text(
        "utf-8"
    ).splitlines()[1:]
    assert result["networks"] == [row | {"fits": True} for row in trained["networks"]]
    assert [row["examples"] for row in result["networks"]] == [12, 12, 4]

    opened = api.ok("POST", "/layouts/club/open", {})
    assert (opened["window"], {key: opened["boxes"][key] for key in BOXES}) == (WINDOW, BOXES)
    assert [(shot["board"], shot["dealer_seat"]) for shot in opened["screenshots"]] == [
        h[1::2] for h in HANDS
    ]

    api.result("/layouts", club | {"screenshots": [{"id": opened["screenshots"][0]["id"]}], "force": True})
    assert sorted(contents(folder)) == ["club.screenshots", "club.screenshots/01.png", "club.toml"]
    api.ok("DELETE", "/layouts/club")
    assert contents(folder) == {}


def test_options_are_kept_and_boxes_follow_another_screenshot(api, plain, files):
    options = {"colours": {"turn": "#123456"}, "pot_includes_bets": False}
    api.result("/layouts", plain | options | {"boxes": BOXES | {"turn": [50, 60, 9, 9]}})
    opened = api.ok("POST", "/layouts/club/open", {"screenshot": added(api, files[1])})
    assert {key: opened[key] for key in options} == options
    assert opened["boxes"]["turn"] == pytest.approx([140, 60, 9, 9], abs=1)
    first = api.ok("GET", "/layouts")["layouts"][0]
    assert (first["name"], first["shipped"], first["screenshots"]) == ("club", False, 1)


def test_the_colour_of_a_deck_is_learnt(api, cli, plain, files, tmp_path):
    pixels = np.array(Image.open(files[0]))
    pixels[(pixels == 255).all(axis=2)] = 255, 230, 170
    Image.fromarray(pixels).save(file := tmp_path / "cream.png")
    shots = [{"id": added(api, file), "hero": "AsKd"}]
    api.result("/layouts", plain | {"screenshots": shots, "boxes": {k: BOXES[k] for k in ("hero1", "hero2")}})
    assert cli.json("scan", file, "--layout=club")["tables"][0]["hero"] == "AsKd"


def test_nothing_is_replaced_unasked_or_by_a_run_that_stops(api, plain, folder, monkeypatch):
    from tankfold.vision import creating

    api.result("/layouts", plain)
    before = contents(folder)
    assert "already have" in api.refused("POST", "/layouts", plain)
    failed = api.ended(api.ok("POST", "/layouts", plain | {"force": True, "window": [800, 0, 480, 320]}))
    assert failed["error"] == "the window reaches beyond 0.png, which is 900 x 640"

    begun, cancelled, draft = threading.Event(), threading.Event(), creating.draft
    monkeypatch.setattr(creating, "draft", lambda *given: (begun.set(), cancelled.wait(60), draft(*given))[2])
    job = api.ok("POST", "/layouts", plain | {"force": True, "seats": 3})
    assert begun.wait(60)
    api.cancel(job)
    cancelled.set()
    assert api.ended(job)["state"] == "cancelled"
    assert contents(folder) == before


def test_names_that_differ_in_case_are_one_layout(api, plain, folder):
    api.result("/layouts", plain)
    assert "called club; spell it so" in api.refused(
        "POST", "/layouts", plain | {"name": "Club", "force": True}
    )
    for name in "Club", "club.toml", "..%5Cclub", "c*":
        assert "there is no layout" in api.refused("DELETE", f"/layouts/{name}")
    assert (folder / "club.toml").exists()


def test_replacing_and_deleting_spare_what_is_not_the_layouts(api, plain, folder):
    api.result("/layouts", plain)
    others = {
        "club.screenshots/mine.png": b"a picture",
        "club.screenshots/mine.json": b"its labels",
        "club-2.rank.npz": b"a network",
        "club.cards.png": b"cards that a copy of the layout uses",
        "copy.toml": b'file = "club.cards.png"',
    }
    for name, data in others.items():
        (folder / name).write_bytes(data)
    assert len(api.ok("POST", "/layouts/club/open", {})["screenshots"]) == 1
    api.result("/layouts", plain | {"force": True})
    api.ok("DELETE", "/layouts/club")
    assert contents(folder) == others | {"club.screenshots": False}

    (folder / "club.rank.npz").write_bytes(b"a network")
    (folder / "copy.toml").write_text("rank = 'club.rank.npz'")
    assert "copy uses club.rank.npz" in api.ended(api.ok("POST", "/layouts", plain))["error"]


def test_a_file_that_cannot_be_moved_leaves_the_layout_whole(api, plain, folder, monkeypatch):
    def held(source, place):
        if source == folder / "club.screenshots/01.png":
            raise PermissionError(13, "another program has it open")
        return replace(source, place)

    api.result("/layouts", plain)
    before, replace = contents(folder), Path.replace
    monkeypatch.setattr(Path, "replace", held)
    assert (
        "has it open" in api.ended(api.ok("POST", "/layouts", plain | {"force": True, "seats": 3}))["error"]
    )
    assert "has it open" in api.refused("DELETE", "/layouts/club")
    assert contents(folder) == before


def test_refusals(api, club, folder):
    def labelled(**labels):
        return {"screenshots": [club["screenshots"][0] | labels]}

    for change, reason in [
        ({"name": "PokerTH", "force": True}, "comes with Tankfold"),
        ({"name": "../club"}, "is not a name"),
        ({"name": "NUL"}, "a device on Windows"),
        ({"name": "com\u00b9"}, "a device on Windows"),
        ({"name": "club.toml"}, "is not a name"),
        (labelled(hero="As"), "0.png: 'As' cannot be the hero"),
        (labelled(hero="AsQh"), "Qh is labelled twice"),
        (labelled(dealer_seat=2), "no seat 2"),
    ]:
        assert reason in api.refused("POST", "/layouts", club | change)
    assert "cannot be deleted" in api.refused("DELETE", "/layouts/pokerth")
    assert "no screenshot was kept" in api.refused("POST", "/layouts/pokerth/open", {})
    assert not folder.exists()


def test_a_damaged_layout_is_listed_and_can_be_deleted(api, folder):
    folder.mkdir(parents=True)
    (folder / "bad.toml").write_text(json.dumps({"version": 1}))
    assert "is not a layout" in api.ok("GET", "/layouts")["layouts"][0]["problem"]
    api.ok("DELETE", "/layouts/bad")
    assert contents(folder) == {}


def test_windows_are_found_and_boxes_tried(api, club, tmp_path):
    Image.new("RGB", (600, 400)).save(blank := tmp_path / "blank.png")
    first, second = (shot["id"] for shot in club["screenshots"])
    search = {"screenshots": [first, added(api, blank), second], "window": WINDOW}
    windows = api.ok("POST", "/layouts/windows", search)["windows"]
    assert windows == [WINDOW, None, pytest.approx([130, 30, 480, 320], abs=1.5)]
    problem = api.ok("POST", "/layouts/windows", search | {"window": [600, 400, 200, 200]})["problem"]
    assert problem.startswith("0.png has too little fixed detail")
    trial = {"screenshot": first, "region": "hero2", "box": BOXES["hero2"]}
    assert api.ok("POST", "/layouts/try", trial) == {"text": "Kd", "colour": "#ffffff"}
    assert "outside" in api.refused("POST", "/layouts/try", trial | {"box": [890, 0, 20, 20]})
