import json
import shutil

import cv2
import pytest

import tankfold as tf


@pytest.fixture(scope="module")
def frames(corpus):
    labels = sorted((corpus / "screenshots/pokerth").glob("*.json"))
    return [json.loads(file.read_text("utf-8")) | {"file": file.with_suffix(".png")} for file in labels]


def blinds(label):
    return f"{label['small_blind']}/{label['big_blind']}"


def first(frames, **wanted):
    return next(label for label in frames if wanted.items() <= label.items())


def test_advice_on_a_screenshot(cli, frames):
    label = first(frames, street="flop", hero_to_act=True)
    command = ["advise", "--image", label["file"]]
    assert "add --blinds" in cli.error(*command)
    command += ["--blinds", blinds(label), "--advisor", "expert"]
    advice = cli.json(*command)
    spot = tf.Spot.parse(advice["spot"])
    assert (str(spot.hole), str(spot.board), spot.pot) == (label["hero"], label["board"], label["pot"])
    assert advice["actions"]
    assert advice["doubt"] == "the earlier betting is a guess"
    spot = tf.Spot.parse(cli.json(*command, "--set", "0.stack=77", "--set", "board=2c3c4c", "AdKd")["spot"])
    assert (str(spot.hole), str(spot.board), spot.stacks[spot.seat]) == ("AdKd", "2c3c4c", 77)


def test_it_says_when_it_is_not_the_heros_turn(cli, frames):
    assert "not your turn" in cli.error("advise", "--image", first(frames, hero_to_act=False)["file"])
    assert "go with --image" in cli.error("advise", "AhKd", "--set", "pot=3")
    assert "give your CARDS, or an --image" in cli.error("advise")


def test_labelled_images_are_scored(cli, frames, tmp_path):
    label = first(frames, street="preflop", hero_to_act=True)
    for name in ("a.png", "b.png"):
        shutil.copy(label["file"], tmp_path / name)
    (tmp_path / "a.json").write_text(json.dumps({"decision": "fold", "blinds": blinds(label)}))
    (tmp_path / "b.json").write_text("[]")
    (tmp_path / "more.txt").write_text(f"b.png | blinds {blinds(label)} | hero=AsAd => raise")
    result = cli.json("rules", "score", tmp_path, "--rules", "always-fold")
    assert result["strategies"][0]["correct"] == [1, 2]
    assert result["strategies"][0]["wrong"][0]["spot"].startswith("AsAd")
    assert "b.json is not a JSON object" in result["skipped"][0]["reason"]


@pytest.fixture(scope="module")
def one_hand(frames):
    """Two frames of a hand, on different streets after the flop."""
    turns = [label for label in frames if label["hero_to_act"] and label["board"]]
    return next(
        [early["file"], late["file"]]
        for early in turns
        for late in turns
        if (early["game"], early["hand"]) == (late["game"], late["hand"])
        and len(early["board"]) < len(late["board"])
    )


def test_frames_are_audited_in_the_order_of_their_numbers(cli, one_hand, tmp_path):
    assert cli.json("audit", *one_hand)["violations"] == []
    shutil.copy(one_hand[1], tmp_path / "shot9.png")
    shutil.copy(one_hand[0], tmp_path / "shot10.png")
    (tmp_path / "shot11.png").write_text("no image")
    result = cli.json("audit", tmp_path)
    assert (result["hands"], len(result["skipped"])) == (1, 1)
    assert [result["violations"][0][name] for name in ("rule", "line")] == ["board-changed", 2]


def test_a_video_is_audited(cli, one_hand, tmp_path):
    early, late = (cv2.imread(str(file)) for file in one_hand)
    video = cv2.VideoWriter(
        str(tmp_path / "table.avi"), cv2.VideoWriter.fourcc(*"FFV1"), 4, early.shape[1::-1]
    )
    for frame in [early, early, late, early, early, late, late, early, early]:  # a lone frame is in passing
        video.write(frame)
    video.release()
    result = cli.json("audit", tmp_path / "table.avi")
    assert {violation["line"] for violation in result["violations"]} == {9}
    (tmp_path / "broken.mp4").write_text("no video")
    assert "not a video" in cli.error("audit", tmp_path / "broken.mp4")
